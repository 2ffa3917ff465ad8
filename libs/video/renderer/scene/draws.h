/* A frame's draws, by queue: where materials and geometry become the device's terms. */
#ifndef RENDERER_SCENE_DRAWS_H
#define RENDERER_SCENE_DRAWS_H

#include "renderer/material/material.h"
#include "renderer/scene/cpu_stage.h"
#include "renderer/scene/programs.h"
#include "renderer/settings.h"

/* What the draws of one camera share. It must stay where it is until the frame is submitted. */
typedef struct draw_view {
    gpu_view device;
    view_uniforms uniforms;
} draw_view;

/* How some geometry is shaded. */
typedef struct batch {
    const draw_view *view;
    const material *material;
    feature_set features; /* the geometry's, beside the material's own */
    queue queue;
    const gpu_texture *extra; /* the lightmap page, the poses or the frame */
} batch;

typedef ARRAY(gpu_draw) draw_array;

/* Set the first four members and zero the rest. */
typedef struct draw_list {
    gpu *device;
    const settings *settings;
    const graph_plan *plan;
    gpu_buffer *quad_indices; /* see quads.h */

    draw_array queues[QUEUE_COUNT];
    program_cache programs;
    cpu_stage cpu;
    bool failed; /* something could not be made, and `error` says what */
    q_error error;
} draw_list;

void draws_clear(draw_list *list);
/* Makes the batch's program ahead of need. Its textures need not be there. */
void draws_prepare(draw_list *list, const batch *shading);
void draws_add(draw_list *list, const batch *shading, const geometry *shape);
void draws_free(draw_list *list);

#endif
