/* Where a view is seen from, and what lies inside it. */
#ifndef RENDERER_SCENE_CAMERA_H
#define RENDERER_SCENE_CAMERA_H

#include "base/maths.h"
#include "quench/frame.h"

enum { FRUSTUM_SIDES = 4 };

typedef struct camera {
    q_vec3 eye;
    basis axes;
    float slope_x, slope_y;       /* of the frustum's sides */
    q_plane sides[FRUSTUM_SIDES]; /* facing in */
} camera;

/* Column-major. */
typedef struct camera_matrices {
    float view[16], projection[16], clip_from_world[16];
} camera_matrices;

camera camera_of(const q_view *view);
camera_matrices camera_project(const camera *from, float far_clip, bool depth_zero_to_one);
/* For 2D: x and y in pixels from the top left corner. */
camera_matrices camera_project_window(uint32_t width, uint32_t height);

static inline bool camera_sees_box(const camera *from, q_box box)
{
    const q_vec3 center = box_center(box), extent = box_extent(box);
    for (int i = 0; i < FRUSTUM_SIDES; i++)
        if (!(plane_distance(from->sides[i], center) +
                  extent_along(extent, from->sides[i].normal) >=
              0))
            return false;
    return true;
}

static inline float camera_depth(const camera *from, q_vec3 point)
{
    return v3_dot(v3_sub(point, from->eye), from->axes.forward);
}

#endif
