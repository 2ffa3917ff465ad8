/* All that an engine needs from the machine, put together. A program runs:
 *
 *     host *h = host_create(argc, argv, stdout, &error);
 *     ...register cvars and commands...
 *     host_queue_startup(h);
 *     while (host_is_running(h)) {
 *         const host_frame now = host_next_frame(h, timedemo);
 *         ...pass now.input.events to the console, or to keys_press and keys_release...
 *         shell_run(h->shell);
 *         ...advance the game by now.seconds...
 *         if (video_begin_frame(h->video, &size))
 *             video_render(h->video, ...);
 *     }
 *     status = host_finish(h);
 *     ...destroy the game...
 *     host_destroy(h);
 */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "host/clock.h"
#include "host/input.h"
#include "host/video.h"

typedef struct host {
    arguments arguments;
    logger *log;
    cvar_table *cvars;
    shell *shell;
    keys *keys;
    files *files;
    assets *assets;
    video *video;
    input *input;
    bool offscreen;
} host;

typedef struct host_frame {
    double seconds; /* real time since the last frame began, however long */
    input_state input;
} host_frame;

/* Opens no window, so it also serves tests. Borrows argv. Console text goes to `stream`, which may
 * be NULL. Adds developer, host_maxfps, exec, stuffcmds and quit, and applies each +set. */
host *host_create(int argc, const char *const *argv, FILE *stream, q_error *error);
void host_destroy(host *h);

/* Queues quake.rc, and the command line's +commands if that does not. */
void host_queue_startup(host *h);
/* False after `quit`, a closed window or a signal to end, or when no renderer will start. */
bool host_is_running(const host *h);
/* Sleeps as host_maxfps asks, unless `unlimited`, and polls for input. */
host_frame host_next_frame(host *h, bool unlimited);
/* Writes config.cfg if that is due, and returns the program's exit status. */
int host_finish(host *h);

#endif
