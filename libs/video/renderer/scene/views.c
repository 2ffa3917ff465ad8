#include "renderer/scene/views.h"

#include <string.h>

enum { FOG_UNITS = 64, SKY_SECONDS = 16 };
static const float weapon_depth = 0.3f;

static draw_view finish(gpu *device, draw_view made, const camera_matrices *matrices)
{
    memcpy(made.uniforms.clip_from_world, matrices->clip_from_world,
           sizeof matrices->clip_from_world);
    memcpy(made.device.fixed.view, matrices->view, sizeof matrices->view);
    memcpy(made.device.fixed.projection, matrices->projection, sizeof matrices->projection);
    made.device.depth_far = 1;
    memcpy(gpu_ring(device, GPU_UNIFORMS, sizeof made.uniforms, &made.device.uniforms),
           &made.uniforms, sizeof made.uniforms);
    return made;
}

static bool fits(q_rect area, const q_frame *frame)
{
    return area.x >= 0 && area.y >= 0 && area.width > 0 && area.height > 0 &&
           (int64_t)area.x + area.width <= frame->width &&
           (int64_t)area.y + area.height <= frame->height;
}

draw_view views_of_camera(const loader *with, const q_frame *frame, const q_view *view,
                          const camera *from, float sky_fog)
{
    const float density = MAX(view->fog.density, 0) / FOG_UNITS;
    const q_vec3 fog = v3_min(v3_max(view->fog.color, v3(0, 0, 0)), v3(1, 1, 1));
    const draw_view made = {
        .device = {.viewport = fits(view->viewport, frame) ? view->viewport : (q_rect){0},
                   .fixed = {.fog_density = density, .fog_color = {fog.x, fog.y, fog.z, 1}}},
        .uniforms = {.eye = {from->eye.x, from->eye.y, from->eye.z},
                     .fog_color = {fog.x, fog.y, fog.z},
                     .fog_density = density,
                     .sky_fog = density > 0 ? CLAMP(sky_fog, 0, 1) : 0,
                     .sky_scroll = (float)fmod(frame->time / SKY_SECONDS, 1),
                     .warp_phase = (float)fmod(frame->time, 2 * M_PI)},
    };
    const camera_matrices matrices = camera_project(
        from, with->settings->far_clip, gpu_capabilities(with->device)->depth_zero_to_one);
    return finish(with->device, made, &matrices);
}

draw_view views_of_weapon(draw_view of_camera)
{
    of_camera.device.depth_far = weapon_depth;
    return of_camera;
}

draw_view views_of_window(const loader *with, const q_frame *frame)
{
    const draw_view made = {
        .device.viewport = {0, 0, (int32_t)frame->width, (int32_t)frame->height},
        .uniforms = {.gamma = with->settings->gamma, .contrast = with->settings->contrast},
    };
    const camera_matrices matrices = camera_project_window(frame->width, frame->height);
    return finish(with->device, made, &matrices);
}
