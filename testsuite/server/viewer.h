/* A bare client, which signs on, sends moves and notes what it is told. */
#ifndef TESTSUITE_VIEWER_H
#define TESTSUITE_VIEWER_H

#include "base/arena.h"
#include "nq/link.h"
#include "nq/protocol.h"

enum { VIEWER_ENTITIES = 4096, VIEWER_STYLE_SIZE = 64 };

typedef struct viewer_input {
    q_vec3 aim;
    int forward, side, up;
    uint8_t buttons, impulse;
} viewer_input;

/* Forgotten at each new level. */
typedef struct viewer_level {
    nq_protocol protocol;
    uint32_t signon, own_entity, model_count, static_count;
    const char *title, *models[NQ_MAX_MODELS];
    nq_entity_state baselines[VIEWER_ENTITIES], entities[VIEWER_ENTITIES], last_static;
    bool in_view[VIEWER_ENTITIES];
    char styles[NQ_MAX_STYLES][VIEWER_STYLE_SIZE];
    int32_t stats[NQ_MAX_STATS];
    uint32_t items;
    bool on_ground, in_water, paused;
    float time;
} viewer_level;

typedef struct viewer {
    nq_link *link;
    viewer_input input;
    viewer_level level;
    const char *names[NQ_MAX_PLAYERS];
    int colors[NQ_MAX_PLAYERS], frags[NQ_MAX_PLAYERS];
    uint32_t received[SVC_UPDATE]; /* how many of each kind */
    size_t largest_reliable;
    writer heard; /* printed, centred and stuffed text */
    bool closed;
    arena memory;
} viewer;

/* Takes the link. */
viewer *viewer_create(nq_link *link);
void viewer_destroy(viewer *client);
void viewer_command(viewer *client, const char *text);
void viewer_send_move(viewer *client);
void viewer_receive(viewer *client);

q_vec3 viewer_origin(const viewer *client);
/* The first entity in view with this model, or NULL. */
const nq_entity_state *viewer_find(const viewer *client, const char *model);

#endif
