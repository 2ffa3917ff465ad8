/* What changes from frame to frame: the ring, the objects, the window and the device itself. */
#include <SDL.h>

#include "testsuite/device/plain_gl.h"
#include "testsuite/device/rig.h"

static q_rgba numbered_color(int32_t number, int32_t frame)
{
    return rgb(number % SIDE * 8, number / SIDE * 8, frame * 30);
}

TEST(the_ring_grows_and_is_used_again)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const gpu_pipeline *flat = rig_flat(r, (gpu_state){0});
    const int32_t counts[] = {1, SIDE * SIDE, 3, 200, SIDE * SIDE, 1, SIDE * SIDE, SIDE * SIDE};
    for (int32_t frame = 0; frame < (int32_t)COUNT_OF(counts); frame++) {
        for (int32_t i = 0; i < counts[frame]; i++)
            rig_rect(r, flat, pixel(i % SIDE, i / SIDE), 0, numbered_color(i, frame));
        gpu_slice unused;
        gpu_ring(r->device, GPU_VERTICES, (size_t)frame << 16, &unused);

        q_error error;
        const bool look = frame % 3 == 1;
        CHECK_THAT(rig_try(r, NULL, look, &error), "%s", error.text);
        for (int32_t i = 0; look && i < counts[frame]; i++)
            CHECK_PIXELS(r, pixel(i % SIDE, i / SIDE), numbered_color(i, frame));
    }
    rig_close(r);
}

/* Each new object tends to get the name and the address of the last. */
TEST(objects_are_destroyed_while_their_frame_is_in_flight)
{
    rig *r = rig_open(NEEDS_NOTHING);
    gpu_pipeline_desc desc = rig_plain(r, false);
    desc.layout.attributes[GPU_FIXED_POSITION].type = GPU_FLOAT2;
    const gpu_pipeline *other_layout = rig_pipeline(r, desc);
    for (int32_t frame = 0; frame < 9; frame++) {
        const q_rgba color = numbered_color(100, frame);
        vertex corners[4];
        rig_corners(corners, pixel(frame, 0), 0, WHITE);

        q_error error;
        gpu_buffer *buffer = gpu_buffer_create(
            r->device, GPU_VERTICES, (q_bytes){(const uint8_t *)corners, sizeof corners}, &error);
        REQUIRE_THAT(buffer, "%s", error.text);
        gpu_draw *draw = rig_rect(r, rig_pipeline(r, rig_plain(r, true)), WHOLE, 0, RED);
        draw->textures[0] = rig_solid(r, color);
        draw->streams[0] = (gpu_slice){buffer, 0};
        rig_rect(r, other_layout, BOTTOM_LEFT, 0, RED);

        const bool look = frame % 3 == 2;
        CHECK_THAT(rig_try(r, NULL, look, &error), "%s", error.text);
        gpu_buffer_destroy(r->device, buffer);
        gpu_texture_destroy(r->device, r->textures.items[--r->textures.count]);
        gpu_pipeline_destroy(r->device, r->pipelines.items[--r->pipelines.count]);
        rig_solid(r, BLUE);
        gpu_texture_destroy(r->device, r->textures.items[--r->textures.count]);
        if (look) {
            CHECK_PIXELS(r, pixel(frame, 0), color);
            CHECK_PIXELS(r, pixel(frame - 1, 0), BLACK);
        }
    }
    rig_close(r);
}

TEST(a_second_device_inherits_no_state)
{
    rig *r = rig_open(NEEDS_NOTHING);
    gpu_pipeline_desc desc = rig_plain(r, true);
    desc.state = (gpu_state){GPU_BLEND_ADD, .depth_test = true, .depth_write = true, .cull = true};
    desc.fixed.alpha_test = 0.5f;
    r->pass.clear_color = (q_color){0, 0, 1, 1};
    rig_rect(r, rig_pipeline(r, desc), WHOLE, 0, WHITE)->textures[0] = rig_solid(r, RED);
    rig_show(r);
    CHECK_PIXELS(r, WHOLE, rgb(255, 0, 255));

    rig_restart(r);
    const q_rect backwards = {HALF, 0, -HALF, HALF};
    rig_rect(r, rig_flat(r, (gpu_state){0}), backwards, 0.5f, (q_rgba){0, 255, 0, 0});
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, GREEN);
    CHECK_PIXELS(r, TOP_RIGHT, BLACK);
    rig_close(r);
}

TEST(a_context_that_is_too_old_is_refused)
{
    if (!device_under_test.plain_gl)
        test_skip("its version is the driver's own");
    rig *r = rig_open(NEEDS_NOTHING);
    q_error error;
    claim_gl_version("1.4");
    CHECK(!gpu_create(device_under_test.create, &r->host, &error));
    CHECK_CONTAINS(error.text, device_under_test.plain_gl);
    CHECK_CONTAINS(error.text, "has 1.4");
    rig_close(r);
}

/* A window system may refuse. */
static bool resize(rig *r, uint32_t width, uint32_t height)
{
    r->width = width;
    r->height = height;
    if (!r->window)
        return true;
    if (!window_set_mode(r->window, (window_mode){.width = width, .height = height}))
        return false;
    SDL_PumpEvents();
    const pixel_size size = window_pixel_size(r->window);
    return size.width == width && size.height == height;
}

TEST(the_window_changes_size)
{
    rig *r = rig_open(NEEDS_DISPLAY);
    const gpu_pipeline *solid = rig_flat(r, (gpu_state){.depth_test = true, .depth_write = true});
    const q_rect sizes[] = {{0, 0, 200, 150}, {0, 0, 122, 302}, {0, 0, 320, 200}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const q_rect size = sizes[i];
        if (!resize(r, size.width, size.height)) {
            rig_close(r);
            test_skip("the window keeps its size");
        }
        r->vsync = i == 1;
        rig_show(r); /* a GL driver may learn of the size only at a swap */
        rig_rect(r, solid, TOP_RIGHT, 0.2f, RED);
        rig_rect(r, solid, WHOLE, 0.5f, GREEN);
        rig_show(r);
        CHECK_PIXELS(r, (q_rect){size.width / 2, 0, size.width / 2, size.height / 2}, RED);
        CHECK_PIXELS(r, (q_rect){0, size.height / 2, size.width, size.height / 2}, GREEN);
    }
    rig_close(r);
}
