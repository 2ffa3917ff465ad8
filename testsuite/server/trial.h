/* A host, a server and its clients over the scratch folder. Each trial ends the one before. */
#ifndef TESTSUITE_TRIAL_H
#define TESTSUITE_TRIAL_H

#include "base/maths.h"
#include "nq/server/server.h"
#include "testsuite/host/scratch.h"
#include "testsuite/server/viewer.h"
#include "testsuite/support/test.h"

/* A hall whose floor is at 0, with the start at its middle facing +x. */
#define HALL "room -512 -512 0 512 512 256 wall\nentity info_player_start 0 0 24\n"
#define STANDING 24.03125 /* the height of a player's origin over a floor */

enum { TRIAL_CLIENTS = 3 };

typedef struct trial {
    host *host;
    server *server;
    viewer *client; /* the first to join */
    viewer *clients[TRIAL_CLIENTS];
    double frame_rate;
    bool failed; /* the server has reported `error` */
    q_error error;
} trial;

/* With no progs.dat, and no map yet. */
trial *trial_begin(void);
/* With the tests' own QuakeC as progs.dat. */
trial *trial_begin_probe(void);
trial *trial_begin_on(const char *base_folder);
/* The compiled QuakeC of the tests; it lasts until the next trial. */
q_bytes trial_probe_code(void);

/* From the map builder's text, in which a line may also be an entity made of one box:
 * brush CLASS X Y Z X Y Z KEY=VALUE... */
void trial_add_map(const char *name, const char *text);
void trial_add_model(const char *name);
/* Starts a map, and signs a client on. */
void trial_start(trial *t, const char *map);
/* Adds the map "test" and starts it. */
void trial_play(trial *t, const char *map_text);
viewer *trial_join(trial *t);

/* Runs frames, with the commands that the game queues. */
void trial_run(trial *t, double seconds);
void trial_set(trial *t, const char *name, const char *value);
/* Sends the first client's command, and lets the server answer. */
void trial_command(trial *t, const char *text);
/* Puts the first client on foot at a place, looking along +x. */
void trial_place(trial *t, float x, float y, float z);
void trial_walk(trial *t, double seconds);
/* All that the server has logged. */
const char *trial_log(void);
/* The text that the first client has got since the last call. */
const char *trial_heard(trial *t);

#endif
