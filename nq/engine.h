/* quench-nq: the client, joined to a local server or to a demo. */
#ifndef NQ_ENGINE_H
#define NQ_ENGINE_H

#include "nq/playback.h"
#include "nq/server/server.h"

typedef struct engine {
    host *host;
    client *client;
    server *server;
    session *session;  /* NULL when disconnected */
    playback playback; /* its demo is open while one plays */
    ARRAY(char *) playlist;
    size_t next_demo;
    bool started;    /* the first frame's commands have run */
    bool user_chose; /* asked for a map or a demo, which the playlist must not replace */
    float frame_seconds;
    player_identity identity;
    const cvar *cl_startdemos, *host_framerate, *host_timescale;
} engine;

/* Borrows the host. */
engine *engine_create(host *h);
/* Accepts NULL. */
void engine_destroy(engine *game);

/* All of a frame but the drawing. False if there is nothing new to draw, as in mid sign-on. */
bool engine_update(engine *game, const host_frame *now);
/* Runs frames until the host stops. */
void engine_run(engine *game);

/* These end what was running if they get as far as starting, and log why if they fail. */
void engine_start_map(engine *game, const char *name);
void engine_play_demo(engine *game, const char *name, bool timed);
void engine_play_next_demo(engine *game);
/* Joins the local server afresh. */
void engine_connect(engine *game);
/* Signs on to the level that the local server has just changed to. */
void engine_follow_server(engine *game);
/* Also stops the local server. */
void engine_disconnect(engine *game);

static inline bool engine_plays_demo(const engine *game)
{
    return game->playback.demo.name != NULL;
}

void engine_clear_playlist(engine *game);
/* commands.c */
void engine_add_commands(engine *game);

#endif
