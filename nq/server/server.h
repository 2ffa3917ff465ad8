/* The game server: QuakeC, physics and the server's half of the protocol.
 *
 * It adds its own cvars (skill, sv_gravity and the like) but no console commands. The program
 * offers map, changelevel and restart, the last two open to ORIGIN_GAME since QuakeC queues them
 * on the shell. A client sends the rest with CLC_COMMAND: prespawn, spawn, begin, name, color, say,
 * say_team, kill, pause, god, noclip, fly, notarget, give and setpos. */
#ifndef NQ_SERVER_SERVER_H
#define NQ_SERVER_SERVER_H

#include "host/host.h"
#include "nq/link.h"

enum { SERVER_TICK_RATE = 72 };

typedef struct server server;

/* Borrows the host, which must outlive it. */
server *server_create(host *h);
/* Accepts NULL. */
void server_destroy(server *sv);

/* Begins a new game on maps/NAME.bsp, with no clients. These three leave a running game alone if
 * the map or the game code cannot be loaded; after a fault in QuakeC none runs. */
bool server_start(server *sv, const char *map, q_error *error);
/* Players keep what they carry. Clients stay connected: each is sent the stuffed text "reconnect"
 * and a new SVC_SERVER_INFO, and signs on again. */
bool server_change_level(server *sv, const char *map, q_error *error);
/* The same for the running map, with what the players had when they entered it. */
bool server_restart(server *sv, q_error *error);
/* Ends the game, if there is one. Clients get SVC_DISCONNECT, and their links close. */
void server_stop(server *sv);
/* The name that the running map was started by, or NULL if none runs. */
const char *server_map(const server *sv);

/* The client's end of a new connection, for the caller to destroy; SVC_SERVER_INFO waits in it.
 * NULL if no map runs or there is no room. */
nq_link *server_connect_local(server *sv, q_error *error);

/* Call it once a frame, after the client has sent its move. It answers clients at once, and runs
 * the ticks that have come due, if any; after a stall, no more than a tenth of a second's worth.
 * A client may send a move in every frame: a button or impulse between ticks is not lost.
 * False if QuakeC has faulted, which stops the game. With no map it does nothing. */
bool server_advance(server *sv, double seconds, q_error *error);
/* Holds a single-player game still without telling the client, as an open console does. */
void server_pause(server *sv, bool paused);
/* The game's clock, with the part of a tick that has not been run yet. A local client moves evenly
 * if it draws the moment one tick before this. */
double server_time(const server *sv);

#endif
