/* A window with its GL context or the means to a Vulkan surface. It needs no other part of the
 * host. */
#ifndef HOST_WINDOW_H
#define HOST_WINDOW_H

#include "quench/plugin.h"

typedef struct window window;

/* What the q_host of a window points at. `owner` is for the members that the caller fills in. */
struct q_host_context {
    window *window;
    void *owner;
};

typedef struct window_mode {
    uint32_t width, height; /* in the desktop's units; a fullscreen window has the desktop's size */
    bool fullscreen;
} window_mode;

typedef struct window_spec {
    q_window_kind kind;
    window_mode mode;
    bool offscreen; /* needs no display: EGL for GL, and no surface at all for Vulkan */
    bool debug;     /* a debug context, and q_host.debug */
    void *owner;
} window_spec;

typedef struct pixel_size {
    uint32_t width, height;
} pixel_size;

/* Makes the GL context current, and sets the host's `context`, `debug`, and GL and Vulkan members;
 * it leaves the others alone. All windows that are open at once must agree on `offscreen`. */
window *window_open(const window_spec *spec, q_host *services, q_error *error);
/* Destroy the renderer first. Accepts NULL. */
void window_close(window *win);

/* False if it cannot be done in place, as with an offscreen GL window: open another. */
bool window_set_mode(window *win, window_mode mode);
/* These are as of the last time that SDL's events were pumped: the user may resize a window. */
window_mode window_current_mode(const window *win);
pixel_size window_pixel_size(const window *win);
bool window_is_minimized(const window *win);

#endif
