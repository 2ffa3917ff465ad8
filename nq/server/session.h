/* Connected clients, who outlast a level. */
#ifndef NQ_SERVER_SESSION_H
#define NQ_SERVER_SESSION_H

#include "nq/link.h"
#include "nq/server/physics.h"

enum { SESSION_NAME_SIZE = 16 };

typedef enum session_stage {
    STAGE_VACANT,
    STAGE_GREETED, /* it has been told of the level */
    STAGE_PRIMED,  /* and sent the signon data */
    STAGE_SPAWNED, /* its entity is in the game */
    STAGE_PLAYING,
} session_stage;

typedef struct session {
    nq_link *link;
    session_stage stage;
    uint32_t slot;
    char name[SESSION_NAME_SIZE];
    uint8_t colors; /* the shirt's in the high half */
    int32_t frags;  /* as last announced */
    float parms[GAME_PARMS];
    player_wish wish;
    uint8_t held, pressed; /* nq_buttons: now, and at any time since the last tick */
    bool needs_update;     /* even if no tick has run */
    writer reliable;
} session;

typedef struct roster {
    session sessions[NQ_MAX_PLAYERS];
    uint32_t count; /* of slots, vacant or not */
    bool paused;    /* by one of the players */
} roster;

/* Loops over the slots that are taken. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot take them
#define ROSTER_EACH(client, players)                                                               \
    for (session *client = (players)->sessions; client < (players)->sessions + (players)->count;   \
         client++)                                                                                 \
        if (client->stage != STAGE_VACANT)
// NOLINTEND(bugprone-macro-parentheses)

/* The slot, perhaps vacant, that an entity belongs to; or NULL. */
static inline session *roster_of_entity(roster *players, qc_entity number)
{
    return number >= 1 && number <= players->count ? &players->sessions[number - 1] : NULL;
}

static inline entity *session_entity(const level *lv, const session *client)
{
    return &lv->entities[client->slot + 1];
}

/* Takes the link, and greets the client. NULL if there is no room, and the link is not taken. */
session *session_admit(level *lv, nq_link *link);
/* Tells the game, the client and the other clients, and frees the slot. */
void session_drop(level *lv, session *client);
/* Acts on all that the client has sent; it may be dropped. */
void session_receive(level *lv, session *client);
/* Shows the game the client's buttons, before a tick. */
void session_apply_buttons(const level *lv, session *client);
/* Sends what waits in `reliable`. */
void session_flush(session *client);
/* Asks the game what the player takes to the next level. */
void session_keep_parms(level *lv, session *client);

/* The text of a CLC_COMMAND. */
void session_command(level *lv, session *client, const char *text);
/* False if the line names no cheat. */
bool session_cheat(level *lv, session *client, const command *line);

#endif
