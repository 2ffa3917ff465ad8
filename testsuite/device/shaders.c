/* What only a device with shaders does. */
#include <string.h>

#include "testsuite/device/rig.h"

TEST(each_view_has_its_own_uniforms)
{
    rig *r = rig_open(NEEDS_SHADERS);
    const gpu_pipeline *flat = rig_flat(r, (gpu_state){0});
    gpu_view views[SIDE * 4]; /* more than the first ring buffer holds */
    for (int32_t i = 0; i < (int32_t)COUNT_OF(views); i++) {
        views[i] = rig_view(r, WHOLE, (q_color){(float)i * 2 / 255, 0, 1, 1});
        rig_rect(r, flat, pixel(i % SIDE, i / SIDE), 0, WHITE)->view = &views[i];
    }
    rig_show(r);
    for (int32_t i = 0; i < (int32_t)COUNT_OF(views); i++)
        CHECK_PIXELS(r, pixel(i % SIDE, i / SIDE), rgb(i * 2, 0, 255));
    rig_close(r);
}

TEST(instances_read_their_own_attributes)
{
    typedef struct instance {
        float x, y;
        q_rgba color;
    } instance;
    rig *r = rig_open(NEEDS_SHADERS);
    gpu_pipeline_desc desc = rig_shaders(r,
                                         "layout(location = 8) in vec2 shift;\n"
                                         "layout(location = 9) in vec4 paint;\n"
                                         "void main() {\n"
                                         "    place(position + vec3(shift, 0));\n"
                                         "    shade *= paint;\n"
                                         "}",
                                         NULL);
    desc.layout.streams[1] = (gpu_stream){sizeof(instance), .per_instance = true};
    desc.layout.attributes[8] = (gpu_attribute){GPU_FLOAT2, 1, offsetof(instance, x)};
    desc.layout.attributes[9] = (gpu_attribute){GPU_UNORM8X4, 1, offsetof(instance, color)};
    const gpu_pipeline *instanced = rig_pipeline(r, desc);

    const instance instances[] = {{0, 0, RED}, {1, 0, GREEN}, {0, -1, BLUE}, {1, -1, WHITE}};
    gpu_draw *draw = rig_rect(r, instanced, TOP_LEFT, 0, WHITE);
    gpu_slice slice = draw->streams[1] = rig_ring(r, GPU_VERTICES, instances, sizeof instances);
    draw->instance_count = 2;
    slice.offset += 2 * sizeof(instance);
    rig_rect(r, instanced, TOP_LEFT, 0, WHITE)->streams[1] = slice;
    rig_rect(r, instanced, pixel(0, 0), 0, WHITE)->streams[1] =
        rig_ring(r, GPU_VERTICES, &instances[3], sizeof(instance));
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, RED);
    CHECK_PIXELS(r, TOP_RIGHT, GREEN);
    CHECK_PIXELS(r, BOTTOM_LEFT, BLUE);
    CHECK_PIXELS(r, pixel(HALF, HALF), WHITE);
    CHECK_PIXELS(r, pixel(SIDE - 1, SIDE - 1), BLACK);
    rig_close(r);
}

/* The vertex index counts from the stream's offset, wherever in the ring that is. */
TEST(vertices_fetch_integers_and_layers_by_their_index)
{
    rig *r = rig_open(NEEDS_SHADERS);
    gpu_pipeline_desc desc =
        rig_shaders(r,
                    "SAMPLER(0) usampler2D texture0;\n"
                    "SAMPLER(1) sampler2DArray texture1;\n"
                    "void main() {\n"
                    "    uvec2 words = texelFetch(texture0, ivec2(VERTEX_INDEX, 0), 0).xy;\n"
                    "    place(position);\n"
                    "    shade = texelFetch(texture1, ivec3(0, 0, words.x >> 30), 0);\n"
                    "    shade.r = float(words.y & 255u) / 255.0;\n"
                    "}",
                    NULL);
    desc.texture_count = 2;
    const gpu_pipeline *fetching = rig_pipeline(r, desc);

    const uint32_t words[4][2] = {
        {2U << 30, ~127U}, {2U << 30, ~127U}, {2U << 30, ~127U}, {2U << 30, ~127U}};
    const gpu_texture *integers = rig_texture(
        r, (gpu_texture_desc){.format = GPU_FORMAT_RG32UI, .width = 4, .height = 1}, words);
    gpu_texture *layers =
        rig_texture(r, (gpu_texture_desc){.width = 1, .height = 1, .layers = 3}, &GREEN);
    gpu_texture_upload(r->device, layers,
                       &(gpu_upload){.layer = 2, .rect = pixel(0, 0), .texels = &BLUE});
    const q_rect places[] = {TOP_LEFT, BOTTOM_RIGHT};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        gpu_draw *draw = rig_rect(r, fetching, places[i], 0, WHITE);
        draw->textures[0] = integers;
        draw->textures[1] = layers;
    }
    rig_show(r);
    CHECK_PIXELS(r, TOP_LEFT, rgb(128, 0, 255));
    CHECK_PIXELS(r, BOTTOM_RIGHT, rgb(128, 0, 255));
    rig_close(r);
}

TEST(every_texture_reaches_its_sampler)
{
    rig *r = rig_open(NEEDS_SHADERS);
    gpu_pipeline_desc desc = rig_shaders(r, NULL,
                                         "SAMPLER(0) sampler2D texture0;\n"
                                         "SAMPLER(1) sampler2D texture1;\n"
                                         "SAMPLER(2) sampler2D texture2;\n"
                                         "SAMPLER(3) sampler2DArray texture3;\n"
                                         "void main() {\n"
                                         "    result = vec4(texture(texture0, coordinate).r,\n"
                                         "                  texture(texture1, coordinate).r,\n"
                                         "                  texture(texture2, coordinate).r, 1)\n"
                                         "        * texture(texture3, vec3(coordinate, 0)).r;\n"
                                         "}");
    desc.texture_count = GPU_MAX_TEXTURES;
    const gpu_pipeline *mixing = rig_pipeline(r, desc);
    const gpu_texture *shades[] = {rig_solid(r, rgb(50, 0, 0)), rig_solid(r, rgb(100, 0, 0)),
                                   rig_solid(r, rgb(200, 0, 0))};
    const gpu_texture *one_layer =
        rig_texture(r, (gpu_texture_desc){.width = 1, .height = 1, .layers = 1}, &RED);
    for (int32_t turn = 0; turn < 3; turn++) {
        gpu_draw *draw = rig_rect(r, mixing, pixel(turn, 0), 0, WHITE);
        for (int32_t unit = 0; unit < 3; unit++)
            draw->textures[unit] = shades[(unit + turn) % 3];
        draw->textures[3] = one_layer;
    }
    rig_show(r);
    CHECK_PIXELS(r, pixel(0, 0), rgb(50, 100, 200));
    CHECK_PIXELS(r, pixel(1, 0), rgb(100, 200, 50));
    CHECK_PIXELS(r, pixel(2, 0), rgb(200, 50, 100));
    rig_close(r);
}

TEST(a_later_pass_reads_a_target)
{
    rig *r = rig_open(NEEDS_SHADERS);
    gpu_pipeline_desc desc =
        rig_shaders(r, NULL,
                    "SAMPLER(0) sampler2D texture0;\n"
                    "void main() {\n"
                    "    result = texelFetch(texture0, ivec2(gl_FragCoord.xy), 0).gbra;\n"
                    "}");
    desc.texture_count = 1;
    const gpu_pipeline *rotating = rig_pipeline(r, desc);
    const gpu_pipeline *solid =
        rig_flat(r, (gpu_state){.depth_test = true, .depth_write = true, .cull = true});

    for (int frame = 0; frame < 4; frame++) {
        gpu_pass scene = {.label = "scene", .clear_color = {0, 0, 1, 1}};
        if (frame % 2 == 0) {
            gpu_texture_desc target = {.format = GPU_FORMAT_COLOR, .width = SIDE, .height = SIDE};
            rig_texture(r, target, NULL);
            target.format = GPU_FORMAT_DEPTH;
            rig_texture(r, target, NULL);
        }
        scene.color = r->textures.items[r->textures.count - 2];
        scene.depth = r->textures.items[r->textures.count - 1];

        const gpu_view upper = rig_view(r, (q_rect){0, 0, SIDE, HALF}, (q_color){1, 1, 1, 1});
        rig_rect(r, solid, (q_rect){0, 0, HALF, SIDE}, 0.1f * frame, RED)->view = &upper;
        rig_rect(r, solid, WHOLE, 0.5f, GREEN)->view = &upper;
        const gpu_draw draws[] = {r->draws.items[0], r->draws.items[1]};
        scene.draws = draws;
        scene.draw_count = COUNT_OF(draws);
        r->draws.count = 0;
        rig_rect(r, rotating, WHOLE, 0, WHITE)->textures[0] = scene.color;

        q_error error;
        CHECK_THAT(rig_try(r, &scene, true, &error), "%s", error.text);
        CHECK_PIXELS(r, TOP_LEFT, BLUE);
        CHECK_PIXELS(r, TOP_RIGHT, RED);
        CHECK_PIXELS(r, BOTTOM_LEFT, GREEN);
    }
    rig_close(r);
}

TEST(a_bad_shader_is_named_with_the_compilers_words)
{
    if (device_under_test.create == null_backend_create)
        test_skip("it compiles nothing");
    rig *r = rig_open(NEEDS_SHADERS);
    const gpu_pipeline *flat = rig_flat(r, (gpu_state){0});
    gpu_pipeline_desc desc = rig_shaders(r, NULL, "void main() { result = no_such_name; }");
    desc.label = "broken";

    q_error error;
    r->driver_may_speak = true;
    CHECK(!gpu_pipeline_create(r->device, &desc, &error));
    r->driver_may_speak = false;
    CHECK_CONTAINS(error.text, "pipeline broken");
    CHECK_CONTAINS(error.text, "no_such_name");
    CHECK(!strchr(error.text, '\n'));
    if (device_under_test.window == Q_WINDOW_GL_CORE && strstr(r->caps->name, "Mesa"))
        CHECK_THAT(r->driver_messages > 0, "the driver's messages do not reach the host");

    rig_rect(r, flat, WHOLE, 0, GREEN);
    rig_show(r);
    CHECK_PIXELS(r, WHOLE, GREEN);
    rig_close(r);
}
