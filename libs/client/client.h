/* All of a Quake client that knows no protocol. In each frame an engine calls
 * client_begin_frame, runs the shell, brings the scene up to date, and calls client_draw. */
#ifndef CLIENT_CLIENT_H
#define CLIENT_CLIENT_H

#include "client/console.h"
#include "client/controls.h"
#include "client/hud.h"
#include "client/scene.h"

typedef struct client {
    host *host;
    client_settings settings;
    scene scene;
    controls controls;
    console console;
    hud hud;
    canvas canvas;
    q_frame frame;
} client;

/* Borrows the host, and adds the client's cvars and commands to it. */
client *client_create(host *h);
/* Accepts NULL. */
void client_destroy(client *cl);

/* Ages the last frame's effects, and passes keys to the console or to their bindings. */
void client_begin_frame(client *cl, const host_frame *now);
/* The scene if it has a map, and otherwise the console. `seconds` is the time since the last
 * frame for all that does not follow the game's clock. The frame lasts until the scene changes. */
const q_frame *client_build_frame(client *cl, pixel_size window, float seconds);
/* Builds the frame and has it rendered. */
void client_draw(client *cl, float seconds);

#endif
