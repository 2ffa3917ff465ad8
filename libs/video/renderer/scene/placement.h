/* Where an entity puts its model. */
#ifndef RENDERER_SCENE_PLACEMENT_H
#define RENDERER_SCENE_PLACEMENT_H

#include "quench/frame.h"
#include "renderer/shadergen/inputs.h"

/* A model's +X is forward and its +Y is left. */
static inline transform placement_of(q_vec3 origin, basis axes, float scale)
{
    transform made;
    for (int i = 0; i < 3; i++) {
        made.rows[i].axis = v3_scale(v3(axes.forward.v[i], -axes.right.v[i], axes.up.v[i]), scale);
        made.rows[i].offset = origin.v[i];
    }
    return made;
}

static inline q_vec3 placement_turn(const transform *by, q_vec3 direction)
{
    return v3(v3_dot(by->rows[0].axis, direction), v3_dot(by->rows[1].axis, direction),
              v3_dot(by->rows[2].axis, direction));
}

static inline q_box placement_box(const transform *by, q_box box)
{
    const q_vec3 center = transform_point(by, box_center(box)), half = box_extent(box);
    const q_vec3 extent =
        v3(extent_along(half, by->rows[0].axis), extent_along(half, by->rows[1].axis),
           extent_along(half, by->rows[2].axis));
    return (q_box){v3_sub(center, extent), v3_add(center, extent)};
}

/* From the world back to the model, for a transform from placement_of. */
static inline q_vec3 placement_undo(const transform *by, q_vec3 point)
{
    q_vec3 local = {0};
    for (int i = 0; i < 3; i++)
        local = v3_step(local, by->rows[i].axis, point.v[i] - by->rows[i].offset);
    return v3_scale(local, 1 / v3_dot(by->rows[0].axis, by->rows[0].axis));
}

/* Scaling about the eye moves nothing on screen, and settles which of two flush surfaces shows.
 * This much is some steps of a 24-bit depth buffer out to 8192 units. */
#define DEPTH_NUDGE (1.0f / 4096)

static inline void placement_nudge(transform *by, q_vec3 eye, float away)
{
    for (int i = 0; i < 3; i++) {
        by->rows[i].axis = v3_scale(by->rows[i].axis, 1 + away);
        by->rows[i].offset += (by->rows[i].offset - eye.v[i]) * away;
    }
}

#endif
