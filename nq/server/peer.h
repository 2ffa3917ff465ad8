/* Connected clients, who outlast a level. */
#ifndef NQ_SERVER_PEER_H
#define NQ_SERVER_PEER_H

#include "nq/link.h"
#include "nq/server/physics.h"

enum { PEER_NAME_SIZE = 16 };

typedef enum peer_stage {
    STAGE_VACANT,
    STAGE_GREETED, /* it has been told of the level */
    STAGE_PRIMED,  /* and sent the signon data */
    STAGE_SPAWNED, /* its entity is in the game */
    STAGE_PLAYING,
} peer_stage;

typedef struct peer {
    nq_link *link;
    peer_stage stage;
    uint32_t slot;
    char name[PEER_NAME_SIZE];
    uint8_t colors; /* the shirt's in the high half */
    int32_t frags;  /* as last announced */
    float parms[GAME_PARMS];
    player_wish wish;
    uint8_t held, pressed; /* nq_buttons: now, and at any time since the last tick */
    bool needs_update;     /* even if no tick has run */
    writer reliable;
} peer;

typedef struct roster {
    peer peers[NQ_MAX_PLAYERS];
    uint32_t count; /* of slots, vacant or not */
    bool paused;    /* by one of the players */
} roster;

/* Loops over the slots that are taken. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot take them
#define ROSTER_EACH(client, players)                                                               \
    for (peer *client = (players)->peers; client < (players)->peers + (players)->count; client++)  \
        if (client->stage != STAGE_VACANT)
// NOLINTEND(bugprone-macro-parentheses)

/* The slot, perhaps vacant, that an entity belongs to; or NULL. */
static inline peer *roster_of_entity(roster *players, qc_entity number)
{
    return number >= 1 && number <= players->count ? &players->peers[number - 1] : NULL;
}

static inline entity *peer_entity(const level *lv, const peer *client)
{
    return &lv->entities[client->slot + 1];
}

/* Takes the link, and greets the client. NULL if there is no room, and the link is not taken. */
peer *peer_admit(level *lv, nq_link *link);
/* Tells the game, the client and the other clients, and frees the slot. */
void peer_drop(level *lv, peer *client);
/* Acts on all that the client has sent; it may be dropped. */
void peer_receive(level *lv, peer *client);
/* Shows the game the client's buttons, before a tick. */
void peer_apply_buttons(const level *lv, peer *client);
/* Sends what waits in `reliable`. */
void peer_flush(peer *client);
/* Asks the game what the player takes to the next level. */
void peer_keep_parms(level *lv, peer *client);

/* The text of a CLC_COMMAND. */
void peer_command(level *lv, peer *client, const char *text);
/* False if the line names no cheat. */
bool peer_cheat(level *lv, peer *client, const command *line);

#endif
