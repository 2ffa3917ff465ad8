/* The window and the renderer module, kept in step with the vid_ cvars.
 *
 * Nothing opens before the first frame, so that the configs have had their say. */
#ifndef HOST_VIDEO_H
#define HOST_VIDEO_H

#include "host/assets.h"
#include "host/shell.h"
#include "host/window.h"

typedef struct video video;

typedef struct video_spec {
    logger *log;
    cvar_table *cvars;
    shell *shell;
    files *files;
    assets *assets;
    bool offscreen;
} video_spec;

/* Adds the vid_ cvars, the module's settings, vid_restart and screenshot. */
video *video_create(const video_spec *spec);
void video_destroy(video *vid);

/* Applies changed cvars, which may replace the renderer, and gives the size of the next frame.
 * False if there is nothing to draw on: the window is minimised, or video has failed. */
bool video_begin_frame(video *vid, pixel_size *size);
/* Only after video_begin_frame has returned true. */
void video_render(video *vid, const q_frame *frame);

/* No module could be started; the reasons have been logged. */
bool video_has_failed(const video *vid);
/* Whether the last video_begin_frame found nothing to draw on. */
bool video_is_hidden(const video *vid);
/* Of the last frame; zeros with no renderer. */
q_statistics video_statistics(const video *vid);
void video_toggle_fullscreen(video *vid);

#endif
