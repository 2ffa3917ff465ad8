/* The client's half of the NetQuake protocol, for one connection or demo. */
#ifndef NQ_SESSION_H
#define NQ_SESSION_H

#include "client/client.h"
#include "nq/link.h"
#include "nq/protocol.h"

typedef struct player_identity {
    cvar *name;
    cvar *colors; /* the top's palette row times 16, plus the bottom's */
} player_identity;

/* What the server has said of the present level. */
typedef struct session_level {
    nq_protocol protocol;
    uint32_t signon; /* the last stage reached, up to NQ_SIGNON_DONE */
    uint32_t player_count;
    uint8_t colors[NQ_MAX_PLAYERS];
    double time;          /* of the latest snapshot */
    float gap;            /* since the one before, as far as that is interpolated */
    q_vec3 velocities[2]; /* in the one before, and in the latest */
} session_level;

typedef struct session {
    client *client;
    player_identity identity;
    nq_link *link; /* NULL in a demo, which sends nothing */
    bool stepwise; /* each snapshot is shown as it is, in a frame of its own */
    bool ended;    /* the server has said goodbye */
    bool stuffed;  /* and has sent commands that have not run yet */
    session_level level;
    ARRAY(const client_model *) models; /* by index; NULL for 0 and for one that is missing */
    ARRAY(nq_entity_state) baselines;   /* by entity number */
    writer out;
} session;

/* Takes the link, which may be NULL. */
session *session_create(client *cl, player_identity identity, nq_link *link);
/* Says goodbye, and clears the scene. Accepts NULL. */
void session_destroy(session *s);

static inline bool session_is_signed_on(const session *s)
{
    return s->level.signon == NQ_SIGNON_DONE;
}

/* Acts on one message. After a failure, destroy the session. */
bool session_parse(session *s, q_bytes message, q_error *error);
/* Shows the game time nearest to `time` that lies between the last two snapshots. */
void session_show(session *s, double time);

/* A console command, for the server to run. */
void session_send_command(session *s, const char *format, ...) PRINTF_LIKE(2);
void session_send_name(session *s);
void session_send_colors(session *s);
void session_send_move(session *s, const player_move *move);

#endif
