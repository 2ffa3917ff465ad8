/* What only fixed function does. */
#include "testsuite/device/rig.h"

static gpu_equation equation(gpu_combine combine, gpu_source a, gpu_source b)
{
    return (gpu_equation){.combine = combine, .a = a, .b = b};
}

/* Draws one pixel of the top row with two textures. */
static void draw_combined(rig *r, int32_t x, gpu_fixed_function fixed, q_rgba color)
{
    gpu_pipeline_desc desc = rig_plain(r, false);
    desc.layout.attributes[GPU_FIXED_UV0 + 1] = desc.layout.attributes[GPU_FIXED_UV0];
    desc.state.blend = GPU_BLEND_ALPHA;
    desc.texture_count = 2;
    desc.fixed = fixed;
    gpu_draw *draw = rig_rect(r, rig_pipeline(r, desc), pixel(x, 0), 0, color);
    draw->textures[0] = rig_solid(r, rgb(200, 100, 40));
    draw->textures[1] = rig_solid(r, (q_rgba){32, 64, 128, 64});
}

TEST(combiners_follow_their_equations)
{
    rig *r = rig_open(NEEDS_FIXED_FUNCTION);
    gpu_fixed_function fixed = {.combiner_count = 2};
    gpu_combiner *first = &fixed.combiners[0], *second = &fixed.combiners[1];
    draw_combined(r, 0, fixed, GREEN);

    first->color = equation(GPU_COMBINE_MODULATE, GPU_SOURCE_TEXTURE1, GPU_SOURCE_TEXTURE0);
    first->color.doublings = 2;
    draw_combined(r, 1, fixed, GREEN);

    second->color = equation(GPU_COMBINE_ADD, GPU_SOURCE_PREVIOUS, GPU_SOURCE_VERTEX);
    draw_combined(r, 2, fixed, rgb(0, 0, 100));

    second->color = equation(GPU_COMBINE_MIX, GPU_SOURCE_CONSTANT, GPU_SOURCE_TEXTURE0);
    second->color.c = GPU_SOURCE_TEXTURE1;
    second->constant = (q_color){0, 0, 1, 0.5f};
    draw_combined(r, 3, fixed, GREEN);

    second->color = equation(GPU_COMBINE_REPLACE, GPU_SOURCE_VERTEX, GPU_SOURCE_PREVIOUS);
    second->alpha = equation(GPU_COMBINE_ADD, GPU_SOURCE_CONSTANT, GPU_SOURCE_TEXTURE1);
    draw_combined(r, 4, fixed, GREEN);
    rig_rect(r, rig_flat(r, (gpu_state){0}), pixel(5, 0), 0, RED);
    rig_show(r);
    const q_rgba expected[] = {
        GREEN, rgb(100, 100, 80), rgb(100, 100, 180), rgb(150, 75, 94), rgb(0, 191, 0), RED};
    for (int32_t x = 0; x < (int32_t)COUNT_OF(expected); x++)
        CHECK_PIXELS(r, pixel(x, 0), expected[x]);
    rig_close(r);
}

TEST(a_combiner_needs_no_texture_and_a_vertex_no_color)
{
    rig *r = rig_open(NEEDS_FIXED_FUNCTION);
    gpu_pipeline_desc desc = rig_plain(r, false);
    desc.layout.attributes[GPU_FIXED_COLOR].type = GPU_ATTRIBUTE_UNUSED;
    desc.fixed.combiner_count = r->caps->max_combiners;
    desc.fixed.combiners[r->caps->max_combiners - 1] = (gpu_combiner){
        .color = equation(GPU_COMBINE_MODULATE, GPU_SOURCE_PREVIOUS, GPU_SOURCE_CONSTANT),
        .constant = {1, 0.5f, 0.25f, 1}};
    rig_rect(r, rig_flat(r, (gpu_state){0}), TOP_LEFT, 0, BLUE);
    rig_rect(r, rig_pipeline(r, desc), TOP_RIGHT, 0, BLUE);
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, BLUE);
    CHECK_PIXELS(r, TOP_RIGHT, rgb(255, 128, 64));
    rig_close(r);
}

TEST(each_texture_has_its_own_coordinates)
{
    rig *r = rig_open(NEEDS_FIXED_FUNCTION);
    gpu_pipeline_desc desc = rig_plain(r, true);
    desc.layout.attributes[GPU_FIXED_UV0 + 1] = (gpu_attribute){GPU_FLOAT1, 0, offsetof(vertex, v)};
    desc.texture_count = desc.fixed.combiner_count = 2;
    desc.fixed.combiners[1].color =
        equation(GPU_COMBINE_ADD, GPU_SOURCE_PREVIOUS, GPU_SOURCE_TEXTURE1);
    const gpu_texture_desc strip = {.width = 2, .height = 1};
    gpu_draw *draw = rig_rect(r, rig_pipeline(r, desc), WHOLE, 0, WHITE);
    draw->textures[0] = rig_texture(r, strip, (const q_rgba[]){BLACK, RED});
    draw->textures[1] = rig_texture(r, strip, (const q_rgba[]){BLACK, GREEN});
    rig_show(r);
    CHECK_PIXELS(r, TOP_RIGHT, RED);
    CHECK_PIXELS(r, BOTTOM_LEFT, GREEN);
    rig_close(r);
}

TEST(the_alpha_test_drops_what_is_fainter)
{
    rig *r = rig_open(NEEDS_FIXED_FUNCTION);
    gpu_pipeline_desc desc = rig_plain(r, false);
    desc.fixed.alpha_test = 0.5f;
    const gpu_pipeline *half = rig_pipeline(r, desc);
    desc.fixed.alpha_test = 1;
    rig_rect(r, half, TOP_LEFT, 0, (q_rgba){255, 0, 0, 120});
    rig_rect(r, half, TOP_RIGHT, 0, (q_rgba){255, 0, 0, 135});
    rig_rect(r, rig_pipeline(r, desc), BOTTOM_LEFT, 0, (q_rgba){255, 0, 0, 135});
    rig_rect(r, rig_flat(r, (gpu_state){0}), BOTTOM_RIGHT, 0, (q_rgba){255, 0, 0, 0});
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, BLACK);
    CHECK_PIXELS(r, TOP_RIGHT, RED);
    CHECK_PIXELS(r, BOTTOM_LEFT, BLACK);
    CHECK_PIXELS(r, BOTTOM_RIGHT, RED);
    rig_close(r);
}

TEST(fog_follows_the_depth_after_the_view_matrix)
{
    rig *r = rig_open(NEEDS_FIXED_FUNCTION);
    gpu_pipeline_desc desc = rig_plain(r, false);
    desc.fixed.fog = true;
    const gpu_pipeline *fogged = rig_pipeline(r, desc);
    gpu_view foggy = r->view;
    foggy.fixed.view[14] = -100;
    foggy.fixed.projection[10] = foggy.fixed.projection[14] = 0;
    foggy.fixed.fog_density = 0.005f;
    foggy.fixed.fog_color = (q_color){0, 0, 1, 1};
    rig_rect(r, fogged, TOP_LEFT, 0, RED)->view = &foggy;
    rig_rect(r, fogged, TOP_RIGHT, -100, RED)->view = &foggy;
    rig_rect(r, fogged, BOTTOM_LEFT, 0.5f, RED);
    rig_rect(r, rig_flat(r, (gpu_state){0}), BOTTOM_RIGHT, 0, RED)->view = &foggy;
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, rgb(199, 0, 56));
    CHECK_PIXELS(r, TOP_RIGHT, rgb(94, 0, 161));
    CHECK_PIXELS(r, BOTTOM_LEFT, RED);
    CHECK_PIXELS(r, BOTTOM_RIGHT, RED);
    rig_close(r);
}

TEST(the_color_map_changes_every_pixel_and_nothing_else)
{
    rig *r = rig_open(NEEDS_FIXED_FUNCTION);
    gpu_pipeline_desc desc = rig_plain(r, true);
    desc.state = (gpu_state){.blend = GPU_BLEND_ADD, .depth_test = true, .depth_write = true};
    desc.fixed.alpha_test = 0.5f;
    const gpu_pipeline *textured = rig_pipeline(r, desc);

    uint8_t map[256];
    const uint8_t masks[] = {255, 85, 0};
    for (size_t frame = 0; frame < COUNT_OF(masks); frame++) {
        const uint8_t mask = masks[frame];
        for (size_t i = 0; i < COUNT_OF(map); i++)
            map[i] = (uint8_t)(i ^ mask);
        r->pass.color_map = mask ? map : NULL;
        const gpu_view corner = rig_view(r, TOP_LEFT, (q_color){1, 1, 1, 1});
        gpu_draw *draw = rig_rect(r, textured, WHOLE, 0, WHITE);
        draw->textures[0] = rig_solid(r, rgb(10, 100, 255));
        draw->view = &corner;
        rig_show(r);
        CHECK_PIXELS(r, TOP_LEFT, rgb(10 ^ mask, 100 ^ mask, 255 ^ mask));
        CHECK_PIXELS(r, BOTTOM_RIGHT, rgb(mask, mask, mask));
    }
    rig_close(r);
}
