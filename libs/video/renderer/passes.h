/* Running the chosen pipeline: its targets, and a frame's queues as the device's passes. */
#ifndef RENDERER_PASSES_H
#define RENDERER_PASSES_H

#include "renderer/scene/draws.h"
#include "renderer/scene/textures.h"

typedef struct pass_target {
    gpu_texture *color, *depth;
} pass_target;

/* A zeroed one must be configured before it is used. */
typedef struct pass_runner {
    graph graph;
    graph_plan plan;
    pass_target targets[GRAPH_MAX_TARGETS];
    q_color clear_color;
    bool map_colors; /* for a device that corrects colours by table instead of by a pass */
    uint8_t color_map[256];
    draw_array draws;
} pass_runner;

/* Falls back to the classic pipeline, with a warning, if the chosen one is not to be had. */
bool passes_configure(pass_runner *runner, const loader *with, q_error *error);
/* Sets the passes of `frame`, and submits it. `window` is the view that covers the window. */
bool passes_submit(pass_runner *runner, draw_list *list, const draw_view *window, gpu_frame frame,
                   q_error *error);
void passes_free(pass_runner *runner, gpu *device);

#endif
