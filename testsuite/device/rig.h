/* A device with debugging on, and the means to draw rectangles with it and look at the pixels.
 * A message from the driver, or a call that fails, fails the case. */
#ifndef TESTSUITE_DEVICE_RIG_H
#define TESTSUITE_DEVICE_RIG_H

#include "base/array.h"
#include "host/window.h"
#include "renderer/device/null.h"
#include "testsuite/support/test.h"

enum { SIDE = 32, HALF = SIDE / 2 }; /* of the window, in pixels */

typedef struct rig_target {
    gpu_backend_create *create;
    q_window_kind window;
    /* If not NULL: Mesa is held to this version, and every extension but KHR_debug is hidden. */
    const char *plain_gl;
    bool shown; /* every case gets a real window, or is skipped */
} rig_target;

/* Each test program defines it. */
extern const rig_target device_under_test;

typedef enum rig_needs {
    NEEDS_NOTHING,
    NEEDS_SHADERS,
    NEEDS_FIXED_FUNCTION,
    NEEDS_DISPLAY, /* a real window, if there is a display */
} rig_needs;

typedef struct vertex {
    float x, y, z; /* z runs from 0, nearest, to 1 */
    q_rgba color;
    float u, v;
} vertex;

typedef struct rig {
    q_host host;
    window *window; /* NULL for the null device, which has no pixels to check */
    null_device recording;
    gpu *device;
    const gpu_caps *caps;
    bool driver_may_speak;
    size_t driver_messages;

    /* The next frame. `view` is the whole window, and leaves positions as they are. */
    uint32_t width, height;
    bool vsync;
    gpu_view view;
    gpu_pass pass;
    ARRAY(gpu_draw) draws;
    q_rgba *pixels;

    ARRAY(gpu_texture *) textures;
    ARRAY(gpu_pipeline *) pipelines;
} rig;

static const q_rgba BLACK = {0, 0, 0, 255}, WHITE = {255, 255, 255, 255}, RED = {255, 0, 0, 255},
                    GREEN = {0, 255, 0, 255}, BLUE = {0, 0, 255, 255};
static const q_rect WHOLE = {0, 0, SIDE, SIDE}, TOP_LEFT = {0, 0, HALF, HALF},
                    TOP_RIGHT = {HALF, 0, HALF, HALF}, BOTTOM_LEFT = {0, HALF, HALF, HALF},
                    BOTTOM_RIGHT = {HALF, HALF, HALF, HALF};

/* Skips the case if there is no driver, or it is not of the kind that is needed. */
rig *rig_open(rig_needs needs);
/* Destroys the device and what the rig made with it, and makes another on the same window. */
void rig_restart(rig *r);
void rig_close(rig *r);

/* For a `vertex`: draws its colour, times texture 0 if it is textured. */
gpu_pipeline_desc rig_plain(const rig *r, bool textured);
/* With plain's layout, and these after a preamble. The vertex shader has `position`, `color` and
 * `uv`, writes `shade` and `coordinate`, and calls place(); the other writes `result`. Both have
 * SAMPLER(n), VERTEX_INDEX and the View's `tint`. NULL is a plain stage. The text lasts until the
 * next call. */
gpu_pipeline_desc rig_shaders(const rig *r, const char *vertex_main, const char *fragment_main);

/* The rig destroys what these make. */
gpu_pipeline *rig_pipeline(rig *r, gpu_pipeline_desc desc);
gpu_pipeline *rig_flat(rig *r, gpu_state state);
/* Any texels fill the first level of the first layer. */
gpu_texture *rig_texture(rig *r, gpu_texture_desc desc, const void *texels);
gpu_texture *rig_solid(rig *r, q_rgba color);

/* The corners of a rectangle of a SIDE x SIDE viewport, clockwise from the top left, with
 * coordinates from 0 to 1. */
void rig_corners(vertex corners[4], q_rect rect, float z, q_rgba color);
gpu_slice rig_ring(rig *r, gpu_usage usage, const void *data, size_t size);
/* A view like the rig's, with uniforms of its own for this frame. */
gpu_view rig_view(rig *r, q_rect viewport, q_color tint);
/* These add a draw to the next frame, and give it to be changed until another is added. */
gpu_draw *rig_quad(rig *r, const gpu_pipeline *pipeline, const vertex corners[4]);
gpu_draw *rig_rect(rig *r, const gpu_pipeline *pipeline, q_rect rect, float z, q_rgba color);

/* Submits the draws, and starts the next frame. */
bool rig_try(rig *r, const gpu_pass *before, bool capture, q_error *error);
/* The same, but it must succeed; it captures the pixels. */
void rig_show(rig *r);

/* Every pixel of the rectangle, within the rounding of a few steps of 8 bits. */
#define CHECK_PIXELS(r, ...) rig_check_pixels(r, __VA_ARGS__, __FILE__, __LINE__)
void rig_check_pixels(const rig *r, q_rect rect, q_rgba color, const char *file, int line);

static inline q_rgba rgb(uint8_t r, uint8_t g, uint8_t b)
{
    return (q_rgba){r, g, b, 255};
}

static inline q_rect pixel(int32_t x, int32_t y)
{
    return (q_rect){x, y, 1, 1};
}

#endif
