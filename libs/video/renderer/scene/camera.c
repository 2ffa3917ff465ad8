#include "renderer/scene/camera.h"

#include <cglm/cglm.h>
#include <string.h>

/* Whatever the field of view, the near plane stays inside the player's body. */
static const float near_clip = 4, body_radius = 12;

static void set_side(camera *made, size_t side, q_vec3 outward, float slope)
{
    const q_vec3 normal = v3_normalize(v3_sub(v3_scale(made->axes.forward, slope), outward));
    lanes_set(&made->sides.normals, side, normal);
    lanes_set(&made->sides.absolute_normals, side, v3_max(normal, v3_scale(normal, -1)));
    made->sides.dists[side] = v3_dot(normal, made->eye);
}

camera camera_of(const q_view *view)
{
    camera made = {
        .eye = view->origin,
        .axes = basis_from_angles(view->angles),
        .slope_x = tanf(radians(CLAMP(view->fov_x, 1, 179) / 2)),
        .slope_y = tanf(radians(CLAMP(view->fov_y, 1, 179) / 2)),
    };
    set_side(&made, 0, made.axes.right, made.slope_x);
    set_side(&made, 1, v3_scale(made.axes.right, -1), made.slope_x);
    set_side(&made, 2, made.axes.up, made.slope_y);
    set_side(&made, 3, v3_scale(made.axes.up, -1), made.slope_y);
    return made;
}

static camera_matrices combine(mat4 view, mat4 projection)
{
    camera_matrices made;
    mat4 both;
    glm_mat4_mul(projection, view, both);
    memcpy(made.view, view, sizeof made.view);
    memcpy(made.projection, projection, sizeof made.projection);
    memcpy(made.clip_from_world, both, sizeof made.clip_from_world);
    return made;
}

camera_matrices camera_project(const camera *from, float far_clip, bool depth_zero_to_one)
{
    const q_vec3 rows[] = {from->axes.right, from->axes.up, v3_scale(from->axes.forward, -1)};
    mat4 view = GLM_MAT4_IDENTITY_INIT, projection;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            view[column][row] = rows[row].v[column];
        view[3][row] = -v3_dot(rows[row], from->eye);
    }

    const float near = MIN(near_clip, body_radius / v3_length(v3(from->slope_x, from->slope_y, 1)));
    const float right = near * from->slope_x, top = near * from->slope_y;
    glm_frustum(-right, right, -top, top, near, MAX(far_clip, 2 * near), projection);
    if (!depth_zero_to_one)
        for (int column = 0; column < 4; column++)
            projection[column][2] = 2 * projection[column][2] - projection[column][3];
    return combine(view, projection);
}

camera_matrices camera_project_window(uint32_t width, uint32_t height)
{
    mat4 view = GLM_MAT4_IDENTITY_INIT, projection;
    glm_ortho(0, (float)width, (float)height, 0, -1, 1, projection);
    return combine(view, projection);
}
