/* Geometry, views and the state of pipelines. */
#include "testsuite/device/rig.h"

static const q_color UNTINTED = {1, 1, 1, 1};
static const gpu_state SOLID = {.depth_test = true, .depth_write = true};

TEST(a_pass_starts_by_clearing)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const gpu_pipeline *solid = rig_flat(r, SOLID);
    const gpu_pipeline *tested = rig_flat(r, (gpu_state){.depth_test = true});
    r->pass.clear_color = (q_color){1, 0.5f, 0, 0};
    rig_rect(r, solid, TOP_LEFT, 0.1f, RED);
    rig_rect(r, tested, TOP_RIGHT, 0.1f, RED);
    rig_show(r);
    CHECK_PIXELS(r, BOTTOM_LEFT, rgb(255, 128, 0));

    r->pass.clear_color = (q_color){0};
    rig_rect(r, solid, TOP_LEFT, 0.9f, GREEN);
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, GREEN);
    CHECK_PIXELS(r, TOP_RIGHT, BLACK);
    rig_close(r);
}

TEST(up_is_up_and_clockwise_is_the_front)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const gpu_pipeline *culled = rig_flat(r, (gpu_state){.cull = true});
    rig_rect(r, culled, TOP_LEFT, 0, RED);
    rig_rect(r, culled, (q_rect){SIDE, 0, -HALF, HALF}, 0, GREEN);
    rig_rect(r, rig_flat(r, (gpu_state){0}), (q_rect){SIDE, HALF, -HALF, HALF}, 0, BLUE);
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, RED);
    CHECK_PIXELS(r, TOP_RIGHT, BLACK);
    CHECK_PIXELS(r, BOTTOM_LEFT, BLACK);
    CHECK_PIXELS(r, BOTTOM_RIGHT, BLUE);
    rig_close(r);
}

TEST(viewports_count_from_the_top_left_and_clip)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const gpu_pipeline *flat = rig_flat(r, (gpu_state){0});
    const gpu_view upper = rig_view(r, TOP_RIGHT, UNTINTED);
    const gpu_view lower = rig_view(r, BOTTOM_LEFT, UNTINTED);
    rig_rect(r, flat, (q_rect){-SIDE, -SIDE, 3 * SIDE, 3 * SIDE}, 0, RED)->view = &upper;
    rig_rect(r, flat, TOP_LEFT, 0, GREEN)->view = &lower;
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, BLACK);
    CHECK_PIXELS(r, TOP_RIGHT, RED);
    CHECK_PIXELS(r, BOTTOM_RIGHT, BLACK);
    CHECK_PIXELS(r, (q_rect){0, HALF, HALF / 2, HALF / 2}, GREEN);
    CHECK_PIXELS(r, pixel(HALF / 2, HALF + HALF / 2), BLACK);
    rig_close(r);
}

TEST(depth_is_tested_and_written_separately)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const gpu_pipeline *solid = rig_flat(r, SOLID);
    rig_rect(r, solid, WHOLE, 0.5f, RED);
    rig_rect(r, solid, WHOLE, 0.6f, WHITE);
    rig_rect(r, solid, TOP_LEFT, 0.5f, GREEN);

    rig_rect(r, rig_flat(r, (gpu_state){.depth_test = true}), TOP_RIGHT, 0.1f, WHITE);
    rig_rect(r, solid, TOP_RIGHT, 0.3f, BLUE);

    rig_rect(r, rig_flat(r, (gpu_state){.depth_write = true}), BOTTOM_LEFT, 0.9f, WHITE);
    rig_rect(r, solid, BOTTOM_LEFT, 0.8f, GREEN);

    rig_rect(r, rig_flat(r, (gpu_state){0}), pixel(HALF, HALF), 0.9f, BLUE);
    rig_rect(r, solid, BOTTOM_RIGHT, 0.8f, WHITE);
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, GREEN);
    CHECK_PIXELS(r, TOP_RIGHT, BLUE);
    CHECK_PIXELS(r, BOTTOM_LEFT, GREEN);
    CHECK_PIXELS(r, pixel(HALF, HALF), BLUE);
    CHECK_PIXELS(r, pixel(SIDE - 1, SIDE - 1), RED);
    rig_close(r);
}

TEST(a_view_uses_its_part_of_the_depth_range)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const gpu_pipeline *solid = rig_flat(r, SOLID);
    gpu_view front = r->view, back = r->view;
    front.depth_far = 0.3f;
    back.depth_near = 0.7f;
    rig_rect(r, solid, WHOLE, 0.5f, RED);
    rig_rect(r, solid, TOP_LEFT, 0.9f, GREEN)->view = &front;
    rig_rect(r, solid, TOP_RIGHT, 0.1f, GREEN)->view = &back;
    rig_rect(r, solid, BOTTOM_LEFT, -0.1f, GREEN);
    rig_rect(r, solid, BOTTOM_RIGHT, 0.05f, BLUE);
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, GREEN);
    CHECK_PIXELS(r, TOP_RIGHT, RED);
    CHECK_PIXELS(r, BOTTOM_LEFT, RED);
    CHECK_PIXELS(r, BOTTOM_RIGHT, BLUE);
    rig_close(r);
}

TEST(blends)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const q_rgba source = {200, 0, 100, 64};
    r->pass.clear_color = (q_color){0, 0.8f, 0.4f, 1};
    rig_rect(r, rig_flat(r, (gpu_state){.blend = GPU_BLEND_ALPHA}), TOP_LEFT, 0, source);
    rig_rect(r, rig_flat(r, (gpu_state){.blend = GPU_BLEND_ADD}), TOP_RIGHT, 0, source);
    rig_rect(r, rig_flat(r, (gpu_state){0}), BOTTOM_LEFT, 0, source);
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, rgb(50, 153, 101));
    CHECK_PIXELS(r, TOP_RIGHT, rgb(50, 204, 127));
    CHECK_PIXELS(r, BOTTOM_LEFT, rgb(200, 0, 100));
    rig_close(r);
}

TEST(static_buffers_are_read_at_any_offset)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const gpu_pipeline *flat = rig_flat(r, (gpu_state){0});
    struct {
        vertex first[4], second[4];
        uint32_t gap;
        vertex third[4];
    } data = {0};
    rig_corners(data.first, TOP_LEFT, 0, RED);
    rig_corners(data.second, TOP_RIGHT, 0, GREEN);
    rig_corners(data.third, BOTTOM_LEFT, 0, BLUE);
    const uint32_t list[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};

    q_error error;
    gpu_buffer *vertices = gpu_buffer_create(
        r->device, GPU_VERTICES, (q_bytes){(const uint8_t *)&data, sizeof data}, &error);
    gpu_buffer *indices = gpu_buffer_create(r->device, GPU_INDICES,
                                            (q_bytes){(const uint8_t *)list, sizeof list}, &error);
    REQUIRE_THAT(vertices && indices, "%s", error.text);
    const uint32_t offsets[][2] = {{0, 0}, {0, sizeof list / 2}, {sizeof data - sizeof data.third}};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        gpu_draw *draw = rig_rect(r, flat, WHOLE, 0, WHITE);
        draw->streams[0] = (gpu_slice){vertices, offsets[i][0]};
        draw->indices = (gpu_slice){indices, offsets[i][1]};
    }
    rig_rect(r, flat, BOTTOM_RIGHT, 0, WHITE);
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, RED);
    CHECK_PIXELS(r, TOP_RIGHT, GREEN);
    CHECK_PIXELS(r, BOTTOM_LEFT, BLUE);
    CHECK_PIXELS(r, BOTTOM_RIGHT, WHITE);
    gpu_buffer_destroy(r->device, vertices);
    gpu_buffer_destroy(r->device, indices);
    rig_close(r);
}

TEST(two_streams_move_independently)
{
    rig *r = rig_open(NEEDS_NOTHING);
    gpu_pipeline_desc desc = rig_plain(r, false);
    desc.layout.streams[1].stride = sizeof(q_color);
    desc.layout.attributes[GPU_FIXED_COLOR] = (gpu_attribute){GPU_FLOAT4, 1, 0};
    const gpu_pipeline *split = rig_pipeline(r, desc);
    q_color colors[8];
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        colors[i] = (q_color){i < 4, i >= 4, 0, 1};
    gpu_slice slice = rig_ring(r, GPU_VERTICES, colors, sizeof colors);

    rig_rect(r, split, TOP_LEFT, 0, WHITE)->streams[1] = slice;
    rig_rect(r, rig_flat(r, (gpu_state){0}), BOTTOM_LEFT, 0, BLUE);
    slice.offset += sizeof colors / 2;
    rig_rect(r, split, TOP_RIGHT, 0, WHITE)->streams[1] = slice;
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, RED);
    CHECK_PIXELS(r, TOP_RIGHT, GREEN);
    CHECK_PIXELS(r, BOTTOM_LEFT, BLUE);
    rig_close(r);
}
