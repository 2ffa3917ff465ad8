/* Uploads and samplers. */
#include "testsuite/device/rig.h"

static gpu_texture *four_colors(rig *r, gpu_sampler sampler)
{
    return rig_texture(r, (gpu_texture_desc){.width = 2, .height = 2, .sampler = sampler},
                       (const q_rgba[]){RED, GREEN, BLUE, WHITE});
}

/* With coordinates from 0 to `repeats`. */
static void draw_texture(rig *r, const gpu_pipeline *pipeline, const gpu_texture *texture,
                         q_rect rect, float repeats)
{
    vertex corners[4];
    rig_corners(corners, rect, 0, WHITE);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        corners[i].u *= repeats;
        corners[i].v *= repeats;
    }
    rig_quad(r, pipeline, corners)->textures[0] = texture;
}

TEST(the_first_row_is_at_v_0)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const gpu_pipeline *textured = rig_pipeline(r, rig_plain(r, true));
    draw_texture(r, textured, four_colors(r, (gpu_sampler){0}), WHOLE, 1);
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, RED);
    CHECK_PIXELS(r, TOP_RIGHT, GREEN);
    CHECK_PIXELS(r, BOTTOM_LEFT, BLUE);
    CHECK_PIXELS(r, BOTTOM_RIGHT, WHITE);
    rig_close(r);
}

TEST(samplers_wrap_filter_and_change)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const gpu_pipeline *textured = rig_pipeline(r, rig_plain(r, true));
    gpu_texture *texture = four_colors(r, (gpu_sampler){0});
    draw_texture(r, textured, texture, TOP_LEFT, 2);
    draw_texture(r, textured, four_colors(r, (gpu_sampler){.clamp = true}), TOP_RIGHT, 2);
    rig_show(r);
    CHECK_PIXELS(r, pixel(HALF / 2, HALF / 2), RED);
    CHECK_PIXELS(r, pixel(HALF + HALF / 2, HALF / 2), WHITE);

    draw_texture(r, textured, texture, WHOLE, 1);
    gpu_texture_set_sampler(r->device, texture, (gpu_sampler){.filter = GPU_LINEAR, .clamp = true});
    rig_show(r);
    CHECK_PIXELS(r, pixel(0, 0), RED);
    CHECK_PIXELS(r, pixel(HALF - 1, 0), rgb(135, 120, 0));
    rig_close(r);
}

TEST(mip_levels_are_chosen_and_blended)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const gpu_pipeline *textured = rig_pipeline(r, rig_plain(r, true));
    const q_rgba colors[] = {RED, GREEN, BLUE};
    gpu_texture *texture = rig_texture(
        r, (gpu_texture_desc){.width = HALF, .height = HALF, .levels = COUNT_OF(colors)}, NULL);
    for (uint32_t level = 0; level < COUNT_OF(colors); level++) {
        q_rgba texels[HALF * HALF];
        for (size_t i = 0; i < COUNT_OF(texels); i++)
            texels[i] = colors[level];
        const q_rect all = {0, 0, HALF >> level, HALF >> level};
        gpu_texture_upload(r->device, texture,
                           &(gpu_upload){.level = level, .rect = all, .texels = texels});
    }
    draw_texture(r, textured, texture, TOP_LEFT, 4);
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, RED);

    gpu_texture_set_sampler(r->device, texture, (gpu_sampler){.mip_filter = GPU_MIP_NEAREST});
    draw_texture(r, textured, texture, TOP_LEFT, 1);
    draw_texture(r, textured, texture, TOP_RIGHT, 2);
    draw_texture(r, textured, texture, BOTTOM_LEFT, 16);
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, RED);
    CHECK_PIXELS(r, TOP_RIGHT, GREEN);
    CHECK_PIXELS(r, BOTTOM_LEFT, BLUE);

    gpu_texture_set_sampler(r->device, texture, (gpu_sampler){.mip_filter = GPU_MIP_LINEAR});
    draw_texture(r, textured, texture, TOP_LEFT, 1.414f);
    rig_show(r);
    const q_rgba mixed = r->pixels[0];
    CHECK(!r->window || (mixed.r > 64 && mixed.g > 64 && mixed.b == 0));
    rig_close(r);
}

TEST(anisotropy_is_held_to_what_the_device_has)
{
    rig *r = rig_open(NEEDS_NOTHING);
    gpu_texture *texture = rig_solid(r, GREEN);
    const gpu_sampler sampler = {GPU_LINEAR, GPU_MIP_LINEAR, .anisotropy = 1000};
    gpu_texture_set_sampler(r->device, texture, sampler);
    CHECK_EQUAL(texture->desc.sampler.anisotropy, r->caps->max_anisotropy);
    draw_texture(r, rig_pipeline(r, rig_plain(r, true)), texture, WHOLE, 1);
    rig_show(r);
    CHECK_PIXELS(r, WHOLE, GREEN);
    rig_close(r);
}

TEST(part_of_a_texture_changes_between_frames)
{
    rig *r = rig_open(NEEDS_NOTHING);
    const gpu_pipeline *textured = rig_pipeline(r, rig_plain(r, true));
    gpu_texture *texture = four_colors(r, (gpu_sampler){0});
    const gpu_texture *other = rig_solid(r, BLUE);
    for (uint8_t frame = 1; frame <= 8; frame++) {
        q_rgba rows[] = {rgb(frame * 30, 0, 0), WHITE, WHITE, rgb(0, frame * 30, 0)};
        draw_texture(r, textured, texture, WHOLE, 1);
        draw_texture(r, textured, other, BOTTOM_LEFT, 1);
        gpu_texture_upload(r->device, texture,
                           &(gpu_upload){.rect = {1, 0, 1, 2}, .texels = rows, .row_length = 3});
        rows[0] = rows[3] = BLACK;

        q_error error;
        const bool look = frame % 4 == 0;
        CHECK_THAT(rig_try(r, NULL, look, &error), "%s", error.text);
        if (!look)
            continue;
        CHECK_PIXELS(r, TOP_LEFT, RED);
        CHECK_PIXELS(r, TOP_RIGHT, rgb(frame * 30, 0, 0));
        CHECK_PIXELS(r, BOTTOM_LEFT, BLUE);
        CHECK_PIXELS(r, BOTTOM_RIGHT, rgb(0, frame * 30, 0));
    }
    rig_close(r);
}

TEST(sizes_follow_the_caps)
{
    rig *r = rig_open(NEEDS_NOTHING);
    q_error error;
    gpu_texture_desc desc = {.label = "wide", .width = r->caps->max_texture_size * 2, .height = 1};
    CHECK(!gpu_texture_create(r->device, &desc, &error));
    CHECK_CONTAINS(error.text, "texture wide: its size");

    desc.width = 3;
    if (r->caps->any_texture_size) {
        const gpu_texture *texture = rig_texture(r, desc, (const q_rgba[]){RED, GREEN, BLUE});
        draw_texture(r, rig_pipeline(r, rig_plain(r, true)), texture, WHOLE, 1);
        rig_show(r);
        CHECK_PIXELS(r, pixel(HALF, HALF), GREEN);
        CHECK_PIXELS(r, pixel(SIDE - 1, 0), BLUE);
    } else {
        CHECK(!gpu_texture_create(r->device, &desc, &error));
        CHECK_CONTAINS(error.text, "powers of two");
    }
    rig_close(r);
}
