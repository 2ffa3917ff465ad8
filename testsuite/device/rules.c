/* A broken rule of gpu.h is an error that says where. */
#include "testsuite/device/rig.h"

#define CHECK_TEXTURE_REFUSED(r, words, ...)                                                       \
    do {                                                                                           \
        const gpu_texture_desc desc = {.width = 4, .height = 4, __VA_ARGS__};                      \
        q_error error = {""};                                                                      \
        CHECK(!gpu_texture_create((r)->device, &desc, &error));                                    \
        CHECK_CONTAINS(error.text, words);                                                         \
    } while (0)

/* The change is to `desc`, a valid pipeline with one texture. */
#define CHECK_PIPELINE_REFUSED(r, words, change)                                                   \
    do {                                                                                           \
        gpu_pipeline_desc desc = rig_plain(r, true);                                               \
        q_error error = {""};                                                                      \
        (change);                                                                                  \
        CHECK(!gpu_pipeline_create((r)->device, &desc, &error));                                   \
        CHECK_CONTAINS(error.text, words);                                                         \
    } while (0)

/* The change is to `draw`, a valid one with one texture, or to the rig's frame. */
#define CHECK_FRAME_REFUSED(r, words, change)                                                      \
    do {                                                                                           \
        gpu_draw *draw = rig_rect(r, rig_pipeline(r, rig_plain(r, true)), WHOLE, 0, WHITE);        \
        draw->textures[0] = rig_solid(r, RED);                                                     \
        (change);                                                                                  \
        CHECK_CONTAINS(refusal(r, NULL).text, words);                                              \
    } while (0)

static q_error refusal(rig *r, const gpu_pass *before)
{
    q_error error = {""};
    CHECK(!rig_try(r, before, false, &error));
    r->pass = (gpu_pass){.label = "window"};
    return error;
}

static gpu_texture *target(rig *r, gpu_format format, uint32_t side)
{
    return rig_texture(r, (gpu_texture_desc){.format = format, .width = side, .height = side},
                       NULL);
}

TEST(textures_and_uploads)
{
    rig *r = rig_open(NEEDS_SHADERS);
    CHECK_TEXTURE_REFUSED(r, "texture sky: 4 levels", .label = "sky", .levels = 4);
    CHECK_TEXTURE_REFUSED(r, "a target has no", .format = GPU_FORMAT_COLOR, .levels = 2);
    CHECK_TEXTURE_REFUSED(r, "filtered", .format = GPU_FORMAT_RG32UI, .sampler.filter = GPU_LINEAR);

    gpu_texture *texture = rig_texture(r, (gpu_texture_desc){.width = 2, .height = 2}, NULL);
    const struct {
        gpu_texture *texture;
        gpu_upload upload;
        const char *words;
    } cases[] = {
        {texture, {.rect = {1, 1, 2, 1}, .texels = &RED}, "outside level 0"},
        {texture, {.rect = {0, 0, 1, 1}, .texels = &RED, .level = 1}, "no level 1"},
        {texture, {.rect = {0, 0, 1, 1}, .texels = &RED, .layer = 1}, "in layer 1"},
        {texture, {.rect = {0, 0, 2, 1}, .texels = &RED, .row_length = 1}, "too short"},
        {target(r, GPU_FORMAT_COLOR, 1), {.rect = {0, 0, 1, 1}, .texels = &RED}, "a target"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gpu_texture_upload(r->device, cases[i].texture, &cases[i].upload);
        CHECK_CONTAINS(refusal(r, NULL).text, cases[i].words);
    }
    rig_close(r);
}

TEST(pipelines)
{
    rig *r = rig_open(NEEDS_SHADERS);
    CHECK_PIPELINE_REFUSED(r, "pipeline test: a shader is missing", desc.vertex_shader = NULL);
    CHECK_PIPELINE_REFUSED(r, "5 textures", desc.texture_count = GPU_MAX_TEXTURES + 1);
    CHECK_PIPELINE_REFUSED(r, "stride of stream 0", desc.layout.streams[0].stride += 2);
    CHECK_PIPELINE_REFUSED(r, "attribute 2", desc.layout.attributes[2].type = GPU_FLOAT3);
    CHECK_PIPELINE_REFUSED(r, "attribute 1", desc.layout.attributes[1].stream = 1);
    rig_close(r);
}

TEST(fixed_function)
{
    rig *r = rig_open(NEEDS_FIXED_FUNCTION);
    CHECK_TEXTURE_REFUSED(r, "only plain", .format = GPU_FORMAT_COLOR);
    CHECK_PIPELINE_REFUSED(r, "no instances", desc.layout.streams[0].per_instance = true);
    CHECK_PIPELINE_REFUSED(r, "0 combiners", desc.fixed.combiner_count = 0);
    CHECK_PIPELINE_REFUSED(r, "combiner 0", desc.fixed.combiners[0].alpha.b = GPU_SOURCE_TEXTURE1);
    CHECK_PIPELINE_REFUSED(r, "combiner 0", desc.fixed.combiners[0].color.doublings = 3);
    CHECK_PIPELINE_REFUSED(r, "a position", desc.layout.attributes[0].type = GPU_UNORM8X4);
    CHECK_PIPELINE_REFUSED(r, "texture 1", desc.texture_count = desc.fixed.combiner_count = 2);
    CHECK_FRAME_REFUSED(r, "no instances", draw->instance_count = 2);
    rig_close(r);
}

TEST(draws)
{
    rig *r = rig_open(NEEDS_SHADERS);
    CHECK_FRAME_REFUSED(r, "pass window: draw 0: it has no view", draw->view = NULL);
    CHECK_FRAME_REFUSED(r, "viewport", r->view.viewport.x = 1);
    CHECK_FRAME_REFUSED(r, "depth range", r->view.depth_far = 2);
    CHECK_FRAME_REFUSED(r, "uniforms: offset 16", r->view.uniforms.offset = 16);
    CHECK_FRAME_REFUSED(r, "whole triangles", draw->index_count = 4);
    CHECK_FRAME_REFUSED(r, "indices: 36 bytes", draw->index_count = 9);
    CHECK_FRAME_REFUSED(r, "another usage", draw->indices = draw->streams[0]);
    CHECK_FRAME_REFUSED(r, "index 3 is beyond", draw->streams[0].offset += sizeof(vertex));
    CHECK_FRAME_REFUSED(r, "texture 0: it is missing", draw->textures[0] = NULL);
    CHECK_FRAME_REFUSED(r, "sampled", draw->textures[0] = target(r, GPU_FORMAT_DEPTH, 1));
    CHECK_FRAME_REFUSED(r, "pipeline is missing or destroyed",
                        gpu_pipeline_destroy(r->device, r->pipelines.items[--r->pipelines.count]));

    const gpu_slice stale = rig_rect(r, rig_flat(r, (gpu_state){0}), WHOLE, 0, RED)->streams[0];
    rig_show(r);
    CHECK_FRAME_REFUSED(r, "this frame's ring", draw->streams[0] = stale);
    rig_close(r);
}

TEST(passes)
{
    static const uint8_t map[256];
    rig *r = rig_open(NEEDS_SHADERS);
    const gpu_texture *color = target(r, GPU_FORMAT_COLOR, SIDE);
    const gpu_texture *small_depth = target(r, GPU_FORMAT_DEPTH, HALF);
    CHECK_FRAME_REFUSED(r, "no colour map", r->pass.color_map = map);
    CHECK_FRAME_REFUSED(r, "the last pass", r->pass.color = color);
    CHECK_CONTAINS(refusal(r, &(gpu_pass){0}).text, "the last pass");
    CHECK_CONTAINS(refusal(r, &(gpu_pass){.color = small_depth}).text, "colour target");
    CHECK_CONTAINS(refusal(r, &(gpu_pass){.color = color, .depth = small_depth}).text,
                   "depth target");

    gpu_pass pass = {.color = color, .draw_count = 1};
    gpu_draw *draw = rig_rect(r, rig_pipeline(r, rig_plain(r, true)), WHOLE, 0, WHITE);
    draw->textures[0] = color;
    pass.draws = draw;
    CHECK_CONTAINS(refusal(r, &pass).text, "own target");
    pass.draws = rig_rect(r, rig_flat(r, (gpu_state){.depth_test = true}), WHOLE, 0, WHITE);
    CHECK_CONTAINS(refusal(r, &pass).text, "the pass has none");
    rig_close(r);
}
