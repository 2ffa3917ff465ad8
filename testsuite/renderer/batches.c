/* What the renderer asks of a device, as the null device records it. */
#include <string.h>

#include "renderer/device/null.h"
#include "renderer/renderer.h"
#include "renderer/shadergen/inputs.h"
#include "testsuite/renderer/studio.h"

RENDERER_MODULE("null", Q_WINDOW_VULKAN, null_backend_create)

static null_device device;
static gpu_caps next_caps;

const q_module *studio_connect(q_host *host)
{
    device = (null_device){.caps = next_caps};
    *host = null_host(&device);
    return quench_module(Q_ABI_VERSION);
}

static studio *open_with(gpu_caps caps)
{
    next_caps = caps;
    return studio_open();
}

static studio *open_shaders(void)
{
    return open_with(null_caps(GPU_LANGUAGE_GLSL_330));
}

static bool has_feature(const gpu_draw *draw, const char *name)
{
    return strstr(null_pipeline_desc(draw->pipeline)->label, name);
}

static bool uses(const gpu_draw *draw, const char *label)
{
    for (uint32_t i = 0; i < draw->pipeline->desc.texture_count; i++)
        if (strcmp(null_texture_label(draw->textures[i]), label) == 0)
            return true;
    return false;
}

static size_t count_draws(const char *texture)
{
    size_t count = 0;
    for (size_t i = 0; i < device.frame.passes[0].draw_count; i++)
        count += uses(&device.frame.passes[0].draws[i], texture);
    return count;
}

static const gpu_draw *draw_of(const char *texture)
{
    REQUIRE_THAT(count_draws(texture), "nothing is drawn with %s", texture);
    const gpu_draw *draw = device.frame.passes[0].draws;
    while (!uses(draw, texture))
        draw++;
    return draw;
}

static const gpu_texture *image_of(const gpu_draw *draw, const char *label)
{
    return draw->textures[strcmp(null_texture_label(draw->textures[0]), label) != 0];
}

#define ENTITY(brushes) "\n{\n\"classname\" \"func_wall\"\n" brushes "\n}"
#define ALL_KINDS                                                                                  \
    "room -64 -128 -64 128 128 64 grey top=sky1\nbox 32 -128 -64 128 -16 -32 *lava\n"              \
    "box 32 16 -64 128 128 -32 *water\nbox 120 0 0 128 32 32 lamp" ENTITY(                         \
        "box 64 0 0 65 16 16 {fence\nbox 64 -32 0 65 -16 16 {neon")                                \
        ENTITY("box 90 0 0 91 8 8 red")

TEST(another_abi_version_is_refused)
{
    CHECK(!quench_module(Q_ABI_VERSION + 1));
}

TEST(queues_are_drawn_in_order_in_one_pass)
{
    studio *set = open_shaders();
    const q_model *map = studio_world(set, ALL_KINDS, 128);
    studio_place(set, map, 2, v3(0, 0, 0))->colormod.a = 0.5f;
    studio_place(set, map, 1, v3(0, 0, 0));
    studio_set(set, "r_wateralpha", "0.5");
    studio_set(set, "r_lavaalpha", "1");
    studio_render(set);
    CHECK_EQUAL(device.frame.pass_count, 1);
    CHECK(draw_of("grey") < draw_of("{fence") && draw_of("{fence") < draw_of("*lava"));
    CHECK(draw_of("*lava") < draw_of("sky1") && draw_of("sky1") < draw_of("*water"));
    CHECK(draw_of("sky1") < draw_of("red"));
    CHECK(draw_of("*lava")->pipeline->desc.state.depth_write &&
          !draw_of("*lava")->pipeline->desc.state.blend);

    /* One translucent path, with a warp and without. */
    const gpu_draw *water = draw_of("*water"), *glass = draw_of("red");
    CHECK(has_feature(water, "warp") && !has_feature(glass, "warp"));
    CHECK(water->pipeline->desc.state.blend && !water->pipeline->desc.state.depth_write);
    CHECK(glass->pipeline->desc.state.blend && !glass->pipeline->desc.state.depth_write);
    studio_close();
    CHECK(!device.live_buffers && !device.live_textures && !device.live_pipelines);
}

TEST(only_what_glows_pays_for_emission)
{
    studio *set = open_shaders();
    studio_place(set, studio_world(set, ALL_KINDS, 128), 1, v3(0, 0, 0));
    studio_render(set);
    for (const char *const *name = (const char *const[]){"grey", "lamp", "{fence", NULL}; *name;
         name++) {
        CHECK_EQUAL(image_of(draw_of(*name), *name)->desc.layers, 0);
        CHECK_EQUAL(draw_of(*name)->pipeline->desc.texture_count, 2);
        CHECK(!has_feature(draw_of(*name), "emission"));
    }
    CHECK(has_feature(draw_of("lamp"), "glow_mask") && !has_feature(draw_of("grey"), "glow_mask"));
    CHECK(has_feature(draw_of("{neon"), "emission"));
    CHECK_EQUAL(image_of(draw_of("{neon"), "{neon")->desc.layers, 2);
}

TEST(brush_entities_are_split_by_texture_and_instanced)
{
    studio *set = open_shaders();
    const q_model *map =
        studio_world(set, HALL "grey" ENTITY("box 0 0 0 8 8 8 red\nbox 0 16 0 8 24 8 blue"), 128);
    for (int i = 0; i < 20; i++)
        studio_place(set, map, 1, v3(64, 2 * i, 0))->colormod.g = (float)i / 32;
    studio_place(set, map, 1, v3(-40, 0, 0));
    studio_set(set, "gl_zfix", "0");
    studio_render(set);
    CHECK(count_draws("red") == 1 && count_draws("blue") == 1);
    const gpu_draw *red = draw_of("red");
    REQUIRE(red->instance_count == 20 && red->index_count == 36);
    for (uint32_t i = 0; i < 20; i++) {
        const instance *placed = null_element(red, 1, i);
        CHECK_EQUAL(placed->world_from_model.rows[1].offset, 64 * placed->color.g);
    }
}

TEST(mdls_are_instanced_by_skin_whatever_their_poses)
{
    studio *set = open_shaders();
    const q_model *square = studio_load_mdl(set, studio_mdl(set, (uint8_t[]){RED, BLUE}, 2));
    for (uint32_t i = 0; i < 30; i++) {
        q_entity *entity = studio_place(set, square, 0, v3(400 - 10 * (float)i, 0, 0));
        entity->frame = i % 3;
        entity->skin = i % 2;
    }
    studio_render(set);
    CHECK_EQUAL(count_draws("square.mdl"), 2);
    CHECK_EQUAL(draw_of("square.mdl")->instance_count, 15);
    CHECK_EQUAL(set->module->statistics(set->renderer).triangles, 60);
}

TEST(what_the_map_hides_is_not_drawn)
{
    studio *set = open_shaders();
    studio_world(set, "room -64 -64 -64 128 64 64 grey\nroom 256 -64 -64 512 64 64 red", 128);
    studio_place(set, studio_load_mdl(set, studio_mdl(set, (uint8_t[]){RED}, 1)), 0, v3(300, 0, 0));
    studio_render(set);
    CHECK(count_draws("grey") && !count_draws("red") && !count_draws("square.mdl"));
    studio_set(set, "r_novis", "1");
    studio_render(set);
    CHECK(count_draws("red"));
    studio_set(set, "r_novis", "0");
    set->view.origin.x = 270;
    studio_render(set);
    CHECK(!count_draws("grey") && count_draws("red") && count_draws("square.mdl"));
}

TEST(a_steady_frame_makes_nothing_and_uploads_no_light)
{
    for (gpu_language language = GPU_LANGUAGE_NONE; language <= GPU_LANGUAGE_GLSL_VULKAN;
         language++) {
        studio *set = open_with(null_caps(language));
        const q_model *map = studio_world(set, ALL_KINDS, 128);
        const q_model *models[] = {studio_load_mdl(set, studio_mdl(set, (uint8_t[]){RED}, 1)),
                                   studio_load_sprite(set, studio_sprite(set, Q_SPRITE_PARALLEL))};
        set->view.angles.v[YAW] = 180;
        studio_render(set);
        const null_device before = device;

        set->view.angles.v[YAW] = 0;
        set->view.tint.a = 0.5f;
        set->particles[set->frame.particle_count++] = (q_particle){v3(20, 0, 0), {1, 2, 3, 255}};
        for (uint32_t i = 0; i < 8; i++)
            studio_place(set, i < 4 ? map : models[i / 2 % 2], 1 + i / 2, v3(i < 4 ? 0 : 64, 0, 0))
                ->colormod.a = i % 2 ? 1 : 0.5f;
        studio_render(set);
        CHECK_EQUAL(device.pipelines_created, before.pipelines_created);
        CHECK_EQUAL(device.textures_created, before.textures_created);
        CHECK_EQUAL(device.buffers_created, before.buffers_created);
        CHECK_EQUAL(device.uploads, before.uploads);
    }
}

TEST(a_style_change_uploads_only_its_faces_in_view)
{
    studio *set = open_shaders();
    const char *text =
        HALL "grey\nentity light 120 0 0 light=40 style=5\n"
             "room 256 -64 -64 384 64 64 grey\nentity light 376 0 0 light=40 style=6";
    studio_show(set, studio_compile(&set->pool, (mapbuild_input){.text = text}));
    studio_render(set);
    const size_t uploads = device.uploads;
    set->styles[6] = 0.5f;
    studio_render(set);
    CHECK_EQUAL(device.uploads, uploads);
    set->view.origin.x = 270;
    studio_render(set);
    CHECK(device.uploads > uploads && device.uploads <= uploads + 4);
}

TEST(colour_correction_costs_a_pass_only_when_it_is_on)
{
    studio *set = open_shaders();
    studio_world(set, HALL "grey", 128);
    studio_render(set);
    const size_t textures = device.live_textures;
    studio_set(set, "gamma", "0.8");
    studio_render(set);
    REQUIRE(device.frame.pass_count == 2);
    CHECK(device.frame.passes[1].draws[0].textures[0] == device.frame.passes[0].color);
    studio_set(set, "gamma", "1");
    studio_render(set);
    CHECK(device.frame.pass_count == 1 && device.live_textures == textures);
}

TEST(a_small_device_gets_powers_of_two_and_several_lightmaps)
{
    gpu_caps caps = null_caps(GPU_LANGUAGE_NONE);
    caps.any_texture_size = false;
    caps.max_texture_size = 32;
    studio *set = open_with(caps);
    studio_world(set, "room -64 -512 -512 512 512 512 grey", 128);
    studio_place(set, studio_load_mdl(set, studio_mdl(set, (uint8_t[]){RED}, 1)), 0, v3(64, 0, 0));
    studio_render(set);
    CHECK_EQUAL(image_of(draw_of("grey"), "grey")->desc.width, 32);
    CHECK_EQUAL(draw_of("square.mdl")->textures[0]->desc.width, 16);
    CHECK(count_draws("grey") > 1);
}

TEST(a_failed_load_names_the_asset_and_leaves_nothing)
{
    studio *set = open_shaders();
    const q_bsp *map = studio_compile(&set->pool, (mapbuild_input){.text = HALL "grey"});
    const size_t textures = device.live_textures;
    device.largest_buffer = 16;
    q_error error;
    CHECK(!set->module->load_bsp(set->renderer, map, &error));
    CHECK_CONTAINS(error.text, "studio.bsp");
    CHECK_EQUAL(device.live_textures, textures);
}

TEST(senseless_settings_warn_and_draw_on)
{
    studio *set = open_shaders();
    studio_set(set, "gamma", "bright");
    CHECK_CONTAINS(device.last_logged.text, "gamma");
    studio_set(set, "gl_texturemode", "sharp");
    CHECK_CONTAINS(device.last_logged.text, "gl_texturemode");
    studio_set(set, "r_pipeline", "../x");
    CHECK_CONTAINS(device.last_logged.text, "no pipeline");
    studio_render(set);
    CHECK_EQUAL(device.frame.pass_count, 1);
}

/* A server or a demo can send any bits as a number. */
TEST(wild_numbers_in_a_frame_do_no_harm)
{
    const float wild[] = {NAN, INFINITY, -INFINITY, 1e38f, -1e38f, 0, -1, 1e-40f};
    for (gpu_language language = GPU_LANGUAGE_NONE; language <= GPU_LANGUAGE_GLSL_330; language++) {
        studio *set = open_with(null_caps(language));
        q_sprite *sprite = studio_sprite(set, Q_SPRITE_FACING_UPRIGHT);
        sprite->frames = &(const q_sprite_frame){sprite->frames[1].pictures, true};
        sprite->frame_count = 1;
        const q_model *models[] = {
            studio_world(set, ALL_KINDS, 128), studio_load_sprite(set, sprite),
            studio_load_mdl(set, studio_mdl(set, (uint8_t[]){RED, BLUE}, 2))};
        const q_view calm = set->view;
        rng random = {3};
        for (int round = 0; round < 600; round++) {
            set->view = calm;
            set->frame.entity_count = 0;
            set->frame.light_count = set->frame.particle_count = 1;
            set->lights[0] = (q_light){1, v3(64, 0, 0), v3(1, 1, 1), 200, 0};
            set->particles[0] = (q_particle){v3(30, 0, 0), {1, 2, 3, 4}};
            q_entity *entity =
                studio_place(set, models[round % 3], rng_next(&random) % 4, v3(32, 0, 0));
            entity->frame = entity->skin = rng_next(&random) % 4;
            entity->colormod.a = round % 2 ? 1 : 0.5f;
            float time = 1;
            float *const numbers[] = {&time,
                                      &set->view.origin.x,
                                      &set->view.angles.y,
                                      &set->view.fov_x,
                                      &set->view.fog.density,
                                      &set->view.tint.a,
                                      &entity->origin.z,
                                      &entity->angles.x,
                                      &entity->scale,
                                      &entity->phase,
                                      &entity->colormod.r,
                                      &entity->previous_weight,
                                      &set->lights[0].radius,
                                      &set->lights[0].origin.y,
                                      &set->lights[0].color.x,
                                      &set->styles[0],
                                      &set->particles[0].origin.x};
            *numbers[rng_next(&random) % COUNT_OF(numbers)] =
                wild[rng_next(&random) % COUNT_OF(wild)];
            set->frame.time = time;
            studio_render(set);
            CHECK(set->module->statistics(set->renderer).triangles < 1000000);
        }
    }
}
