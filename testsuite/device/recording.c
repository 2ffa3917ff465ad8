/* The device's own work, seen through the null back end. */
#include <string.h>

#include "renderer/device/backend.h"
#include "testsuite/device/rig.h"

TEST(the_record_holds_what_each_draw_used)
{
    rig *r = rig_open(NEEDS_SHADERS);
    char label[] = "checkers";
    const gpu_texture_desc desc = {
        .label = label, .width = 4, .height = 4, .layers = 2, .levels = 2};
    gpu_texture *texture = rig_texture(r, desc, NULL);
    label[0] = '\0';
    gpu_texture_upload(r->device, texture,
                       &(gpu_upload){.level = 1, .layer = 1, .rect = pixel(1, 1), .texels = &RED});
    const gpu_pipeline *textured = rig_pipeline(r, rig_plain(r, true));
    const gpu_view tinted = rig_view(r, TOP_RIGHT, (q_color){0.25f, 0, 0, 1});
    rig_rect(r, textured, WHOLE, 0, RED)->textures[0] = texture;
    gpu_draw *second = rig_rect(r, textured, WHOLE, 0.5f, GREEN);
    second->textures[0] = texture;
    second->view = &tinted;
    rig_show(r);

    REQUIRE(r->recording.frame.pass_count == 1 && r->recording.frame.passes->draw_count == 2);
    const gpu_draw *draw = &r->recording.frame.passes->draws[1];
    CHECK_TEXT(r->recording.frame.passes->label, "window");
    CHECK_EQUAL(draw->view->viewport.x, HALF);
    CHECK_EQUAL(((const float *)null_uniforms(draw))[16], 0.25);
    CHECK_EQUAL(null_indices(draw)[5], 3);
    CHECK_EQUAL(((const vertex *)null_element(draw, 0, 3))->z, 0.5);
    CHECK_EQUAL(((const q_rgba *)null_attribute(draw, GPU_FIXED_COLOR, 2))->g, 255);
    CHECK_TEXT(null_texture_label(draw->textures[0]), "checkers");
    CHECK_EQUAL(((const q_rgba *)null_texels(texture, 1, 1))[3].r, 255);
    CHECK_EQUAL(((const q_rgba *)null_texels(texture, 1, 0))[3].r, 0);
    CHECK_CONTAINS(null_pipeline_desc(draw->pipeline)->fragment_shader, "texture0");
    CHECK(!draw->pipeline->desc.fragment_shader && !texture->desc.label);
    CHECK(r->recording.live_textures == 1 && r->recording.live_pipelines == 1);

    rig_restart(r);
    CHECK(r->recording.live_textures == 0 && r->recording.live_pipelines == 0);
    CHECK_EQUAL(r->recording.pipelines_created, 1);
    rig_close(r);
}

TEST(statistics_are_of_the_last_submit)
{
    rig *r = rig_open(NEEDS_SHADERS);
    const gpu_pipeline *flat = rig_flat(r, (gpu_state){0});
    rig_show(r);
    const uint64_t of_the_view = gpu_statistics(r->device).uploaded_bytes;

    rig_solid(r, RED);
    rig_rect(r, flat, WHOLE, 0, RED)->instance_count = 5;
    rig_show(r);
    const q_statistics work = gpu_statistics(r->device);
    CHECK(work.passes == 1 && work.draws == 1 && work.triangles == 10);
    CHECK_EQUAL(work.uploaded_bytes - of_the_view,
                sizeof RED + 4 * sizeof(vertex) + 6 * sizeof(uint32_t));
    rig_close(r);
}

TEST(ring_memory_is_aligned_and_settles)
{
    rig *r = rig_open(NEEDS_SHADERS);
    size_t settled = 0;
    for (int frame = 0; frame < 5 * GPU_FRAMES_IN_FLIGHT; frame++) {
        for (size_t size = 1; size < 3000; size += 37) {
            const gpu_usage usage = size % GPU_USAGE_COUNT;
            gpu_slice slice;
            void *memory = memset(gpu_ring(r->device, usage, size, &slice), 1, size);
            CHECK(memory == slice.buffer->mapped + slice.offset && (uintptr_t)memory % 16 == 0);
            CHECK(usage != GPU_UNIFORMS ||
                  (slice.offset % GPU_UNIFORM_ALIGNMENT == 0 &&
                   slice.offset + GPU_MAX_UNIFORM_BYTES <= slice.buffer->size));
        }
        rig_show(r);
        if (frame == 2 * GPU_FRAMES_IN_FLIGHT)
            settled = r->recording.ring_buffers_created;
    }
    CHECK_EQUAL(r->recording.ring_buffers_created, settled);
    rig_close(r);
}

TEST(frames_in_flight_share_no_ring_memory)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const void *memory[GPU_FRAMES_IN_FLIGHT + 1];
    for (size_t frame = 0; frame < COUNT_OF(memory); frame++) {
        gpu_slice slice;
        memory[frame] = gpu_ring(r->device, GPU_INDICES, 4, &slice);
        for (size_t earlier = 0; earlier < frame; earlier++)
            CHECK((memory[earlier] == memory[frame]) == (frame - earlier == GPU_FRAMES_IN_FLIGHT));
        rig_show(r);
    }
    rig_close(r);
}

TEST(a_ring_that_cannot_grow_fails_one_submit)
{
    enum { LARGEST = 1 << 16 };
    rig *r = rig_open(NEEDS_NOTHING);
    r->recording.largest_buffer = LARGEST;
    gpu_slice slice;
    memset(gpu_ring(r->device, GPU_VERTICES, LARGEST + 1, &slice), 1, LARGEST + 1);

    q_error error;
    CHECK(!rig_try(r, NULL, false, &error));
    CHECK_CONTAINS(error.text, "no memory");
    CHECK_EQUAL(r->recording.submits, 0);
    rig_show(r);
    CHECK_EQUAL(r->recording.submits, 1);
    rig_close(r);
}

TEST(limits_hold_without_debugging)
{
    null_device recording = {.caps = null_caps(GPU_LANGUAGE_NONE)};
    recording.caps.max_combiners = 2;
    q_host host = null_host(&recording);
    host.debug = false;
    q_error error;
    gpu *device = gpu_create(null_backend_create, &host, &error);
    REQUIRE(device);
    CHECK(!gpu_texture_create(device, &(gpu_texture_desc){.width = 1}, &error));
    CHECK_CONTAINS(error.text, "its size is 1x0");
    CHECK(!gpu_texture_create(device, &(gpu_texture_desc){.width = 1, .height = 1, .layers = 1},
                              &error));
    CHECK_CONTAINS(error.text, "layers");
    CHECK(!gpu_pipeline_create(device, &(gpu_pipeline_desc){.fixed.combiner_count = 3}, &error));
    CHECK_CONTAINS(error.text, "3 combiners");
    CHECK(!gpu_buffer_create(device, GPU_VERTICES, (q_bytes){0}, &error));
    gpu_destroy(device);
}
