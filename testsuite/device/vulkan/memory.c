/* Sharing out device memory, and staging uploads through a fixed amount of it. */
#include <string.h>

#include "base/maths.h"
#include "renderer/vulkan/queue.h"
#include "testsuite/device/rig.h"
#include "testsuite/device/vulkan/spy.h"

static rig *open_spied(void)
{
    spy = (spy_state){0};
    return rig_open(NEEDS_NOTHING);
}

static void close_spied(rig *r)
{
    rig_close(r);
    CHECK_EQUAL(spy.allocations, 0);
}

static void destroy_textures(rig *r)
{
    ARRAY_EACH (texture, &r->textures)
        gpu_texture_destroy(r->device, *texture);
    r->textures.count = 0;
}

static bool any_room(const bool *used, size_t total, size_t size, size_t alignment)
{
    for (size_t start = 0; start + size <= total; start += alignment)
        if (!memchr(used + start, true, size))
            return true;
    return false;
}

TEST(spans_agree_with_a_map_of_every_byte)
{
    enum { TOTAL = 1000, SLOTS = 40 };
    bool used[TOTAL] = {0};
    span held[SLOTS] = {0};
    span_set set = {0};
    spans_give(&set, (span){0, TOTAL});
    rng random = {1};
    for (int step = 0; step < 5000; step++) {
        span *slot = &held[rng_next(&random) % SLOTS];
        const size_t size = 1 + rng_next(&random) % 90, alignment = 1 << rng_next(&random) % 6;
        if (slot->size) {
            memset(used + slot->start, false, slot->size);
            spans_give(&set, *slot);
            *slot = (span){0};
        } else if (spans_take(&set, size, alignment, slot)) {
            REQUIRE(slot->start + slot->size <= TOTAL);
            CHECK(slot->size >= size && slot->size < size + alignment);
            CHECK_EQUAL((slot->start + slot->size - size) % alignment, 0);
            CHECK(!memchr(used + slot->start, true, slot->size));
            memset(used + slot->start, true, slot->size);
        } else {
            CHECK(!any_room(used, TOTAL, size, alignment));
        }
    }
    for (size_t i = 0; i < SLOTS; i++)
        if (held[i].size)
            spans_give(&set, held[i]);
    CHECK(set.count == 1 && set.items[0].start == 0 && set.items[0].size == TOTAL);
    array_free(&set);
}

TEST(a_thousand_textures_share_one_allocation)
{
    rig *r = open_spied();
    const gpu_pipeline *textured = rig_pipeline(r, rig_plain(r, true));
    const uint32_t before = spy.allocations;
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        rig_solid(r, rgb(i % SIDE * 8, i / SIDE * 8, 0));
    CHECK_EQUAL(spy.allocations, before + 1);

    for (int32_t i = 0; i < SIDE; i++)
        rig_rect(r, textured, pixel(i, 0), 0, WHITE)->textures[0] = r->textures.items[i * SIDE + i];
    rig_show(r);
    for (int32_t i = 0; i < SIDE; i++)
        CHECK_PIXELS(r, pixel(i, 0), rgb(i * 8, i * 8, 0));
    close_spied(r);
}

TEST(a_new_map_takes_the_memory_of_the_last)
{
    rig *r = open_spied();
    rig_show(r);
    VkDeviceSize first_peak = 0;
    for (uint32_t map = 0; map < 4; map++) {
        const uint32_t height = 1024 >> map % 2;
        for (uint32_t rows = 0; rows < 12 * 1024; rows += height)
            rig_texture(r, (gpu_texture_desc){.width = 1024, .height = height}, NULL);
        if (map % 2 == 0)
            rig_show(r);
        destroy_textures(r);
        first_peak = map == 0 ? spy.peak_bytes : first_peak;
    }
    CHECK_EQUAL(spy.peak_bytes, first_peak);
    close_spied(r);
}

TEST(each_kind_of_data_gets_its_kind_of_memory)
{
    rig *r = open_spied();
    rig_show(r);
    CHECK_EQUAL(spy.bytes[SPY_MEMORY_PLAIN], 0);
    CHECK(spy.bytes[SPY_MEMORY_LOCAL] > 0);
    CHECK_EQUAL(spy.bytes[SPY_MEMORY_HOST], GPU_FRAMES_IN_FLIGHT * VULKAN_STAGING_BYTES);
    CHECK(spy.bytes[SPY_MEMORY_CACHED] > 0);
    CHECK(spy.bytes[SPY_MEMORY_LOCAL_MAPPED] > 0);
    close_spied(r);
}

TEST(full_video_memory_spills_and_then_is_an_error)
{
    spy = (spy_state){.full = {[SPY_MEMORY_LOCAL] = true, [SPY_MEMORY_LOCAL_MAPPED] = true}};
    rig *r = rig_open(NEEDS_NOTHING);
    spy.full[SPY_MEMORY_CACHED] = true;
    const gpu_texture *green = rig_solid(r, GREEN);
    CHECK(spy.bytes[SPY_MEMORY_PLAIN] > 0);

    spy.full[SPY_MEMORY_PLAIN] = true;
    q_error error;
    const gpu_texture_desc huge = {.label = "huge", .width = 4096, .height = 4096};
    CHECK(!gpu_texture_create(r->device, &huge, &error));
    CHECK_CONTAINS(error.text, "huge: Vulkan cannot allocate memory: out of video memory");

    rig_rect(r, rig_pipeline(r, rig_plain(r, true)), WHOLE, 0, WHITE)->textures[0] = green;
    rig_show(r);
    CHECK_PIXELS(r, WHOLE, GREEN);
    close_spied(r);
}

TEST(uploads_may_be_larger_than_all_staging_memory)
{
    enum { WIDTH = 1000, ROW = 1024, BAND = 64, HEIGHT = BAND * SIDE };
    enum { FIRST_CORNER = 2 * VULKAN_STAGING_BYTES / sizeof(vertex) - 1 };
    rig *r = open_spied();
    const VkDeviceSize staging = spy.bytes[SPY_MEMORY_HOST];
    REQUIRE(sizeof(q_rgba) * WIDTH * HEIGHT > staging);

    q_rgba *texels = mem_new(q_rgba, ROW * HEIGHT);
    for (int32_t i = 0; i < ROW * HEIGHT; i++)
        texels[i] = i % ROW < WIDTH ? rgb(i / ROW / BAND * 8, 0, 0) : BLUE;
    gpu_texture *texture =
        rig_texture(r, (gpu_texture_desc){.width = WIDTH, .height = HEIGHT}, NULL);
    gpu_texture_upload(
        r->device, texture,
        &(gpu_upload){.rect = {0, 0, WIDTH, HEIGHT}, .texels = texels, .row_length = ROW});
    free(texels);

    vertex *vertices = mem_new(vertex, FIRST_CORNER + 4);
    rig_corners(vertices + FIRST_CORNER, WHOLE, 0, WHITE);
    q_error error;
    const q_bytes bytes = {(const uint8_t *)vertices, (FIRST_CORNER + 4) * sizeof(vertex)};
    gpu_buffer *buffer = gpu_buffer_create(r->device, GPU_VERTICES, bytes, &error);
    free(vertices);
    REQUIRE_THAT(buffer, "%s", error.text);

    gpu_draw *draw = rig_rect(r, rig_pipeline(r, rig_plain(r, true)), pixel(0, 0), 0, BLACK);
    draw->textures[0] = texture;
    draw->streams[0] = (gpu_slice){buffer, FIRST_CORNER * sizeof(vertex)};
    rig_show(r);
    for (int32_t y = 0; y < SIDE; y++)
        CHECK_PIXELS(r, (q_rect){0, y, SIDE, 1}, rgb(y * 8, 0, 0));
    CHECK_EQUAL(spy.bytes[SPY_MEMORY_HOST], staging);
    gpu_buffer_destroy(r->device, buffer);
    close_spied(r);
}

/* Without the barriers between them, the validation layer speaks. */
TEST(of_two_uploads_to_a_texel_the_later_wins)
{
    rig *r = open_spied();
    gpu_texture *texture = rig_texture(r, (gpu_texture_desc){.width = SIDE, .height = SIDE}, NULL);
    const q_rgba colors[] = {RED, BLUE, GREEN};
    const int32_t counts[] = {1, SIDE * HALF, SIDE * HALF};
    for (size_t round = 0; round < COUNT_OF(colors); round++)
        for (int32_t i = 0; i < counts[round]; i++)
            gpu_texture_upload(
                r->device, texture,
                &(gpu_upload){.rect = pixel(i % SIDE, i / SIDE), .texels = &colors[round]});
    rig_rect(r, rig_pipeline(r, rig_plain(r, true)), WHOLE, 0, WHITE)->textures[0] = texture;
    rig_show(r);
    CHECK_PIXELS(r, (q_rect){0, 0, SIDE, HALF}, GREEN);
    close_spied(r);
}
