/* Rectangles that are made anew each frame: sprites, particles and 2D. */
#ifndef RENDERER_SCENE_QUADS_H
#define RENDERER_SCENE_QUADS_H

#include "renderer/scene/draws.h"

enum { QUAD_FEATURES = FEATURE_MESH | FEATURE_PAINTED | FEATURE_TINT };

typedef struct quad {
    q_vec3 corner;       /* the top left one, seen from the front */
    q_vec3 across, down; /* its sides */
    float u0, v0, u1, v1;
    q_rgba color;
} quad;

/* Fills the ring, and draws what it holds when it is full or finished. */
typedef struct quad_writer {
    draw_list *draws;
    batch shading;
    size_t expected; /* quads still to come */
    gpu_slice slice;
    mesh_vertex *first, *next, *end;
} quad_writer;

/* The index buffer that draw_list.quad_indices must hold. */
gpu_buffer *quads_create_indices(gpu *device, q_error *error);

/* At most `count` quads may be added. */
quad_writer quads_begin(draw_list *draws, batch shading, size_t count);
void quads_make_room(quad_writer *out);
void quads_finish(quad_writer *out);

static inline void quads_add(quad_writer *out, const quad *added)
{
    if (out->next == out->end)
        quads_make_room(out);
    const q_vec3 top_right = v3_add(added->corner, added->across);
    *out->next++ = (mesh_vertex){added->corner, {added->u0, added->v0}, .color = added->color};
    *out->next++ = (mesh_vertex){top_right, {added->u1, added->v0}, .color = added->color};
    *out->next++ = (mesh_vertex){
        v3_add(top_right, added->down), {added->u1, added->v1}, .color = added->color};
    *out->next++ = (mesh_vertex){
        v3_add(added->corner, added->down), {added->u0, added->v1}, .color = added->color};
}

#endif
