/* Where a view is seen from, and what lies inside it. */
#ifndef RENDERER_SCENE_CAMERA_H
#define RENDERER_SCENE_CAMERA_H

#include "base/lanes.h"
#include "base/maths.h"
#include "quench/frame.h"

/* The four planes through the eye, facing in. */
typedef struct frustum {
    vec3_lanes normals, absolute_normals;
    lanes dists;
} frustum;

typedef struct camera {
    q_vec3 eye;
    basis axes;
    float slope_x, slope_y; /* of the frustum's sides */
    frustum sides;
} camera;

/* Column-major. */
typedef struct camera_matrices {
    float view[16], projection[16], clip_from_world[16];
} camera_matrices;

camera camera_of(const q_view *view);
camera_matrices camera_project(const camera *from, float far_clip, bool depth_zero_to_one);
/* For 2D: x and y in pixels from the top left corner. */
camera_matrices camera_project_window(uint32_t width, uint32_t height);

static inline bool camera_equal(const camera *a, const camera *b)
{
    return v3_equal(a->eye, b->eye) && v3_equal(a->axes.forward, b->axes.forward) &&
           v3_equal(a->axes.up, b->axes.up) && a->slope_x == b->slope_x && a->slope_y == b->slope_y;
}

static inline bool camera_sees(const camera *from, q_vec3 center, q_vec3 extent)
{
    const frustum *sides = &from->sides;
    return lanes_all(lanes_dot(&sides->normals, center) +
                         lanes_dot(&sides->absolute_normals, extent) >=
                     sides->dists);
}

static inline bool camera_sees_box(const camera *from, q_box box)
{
    return camera_sees(from, box_center(box), box_extent(box));
}

static inline float camera_depth(const camera *from, q_vec3 point)
{
    return v3_dot(v3_sub(point, from->eye), from->axes.forward);
}

#endif
