#include "testsuite/renderer/pixels.h"

/* Its surface stands upright, halfway to the far wall. */
#define LIQUID(texture) "\nbox 64 -256 -256 128 256 256 " texture "\n"

TEST(liquids_warp_with_time)
{
    studio *set = studio_open();
    studio_world(set, HALL "grey" LIQUID("*stripes"), 32);
    for (int step = 0; step < 3; step++) {
        set->frame.time = 1000 + 1.3 * step;
        studio_render(set);
        int wrong = 0;
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                const double s = MIDDLE - (x + 0.5), t = y + 0.5 - MIDDLE;
                const double u = s + 8 * sin(t * M_PI / 64 + set->frame.time),
                             into = u - 64 * floor(u / 64);
                const bool near_edge = fabs(remainder(u, 32)) < 1;
                wrong += !near_edge && (set->pixels[y][x].r == 200) != (into < 32);
            }
        CHECK_EQUAL(wrong, 0);
    }
}

TEST(each_liquid_has_its_own_alpha)
{
    studio *set = studio_open();
    studio_world(
        set, HALL "green\nbox 64 16 -256 128 256 256 *water\nbox 64 -256 -256 128 -16 256 *lava",
        128);
    studio_set(set, "r_wateralpha", "0.25");
    studio_render(set);
    CHECK_PIXEL(set, 10, MIDDLE, 0, 150, 50);
    CHECK_PIXEL(set, 118, MIDDLE, 50, 150, 0);
    studio_set(set, "r_lavaalpha", "1");
    studio_render(set);
    CHECK_PIXEL(set, 10, MIDDLE, 0, 150, 50);
    CHECK_PIXEL(set, 118, MIDDLE, 200, 0, 0);
}

TEST(the_maps_alpha_overrides_the_users)
{
    studio *set = studio_open();
    studio_world(
        set,
        HALL "green" LIQUID("*water") "{ \"classname\" \"worldspawn\" \"_wateralpha\" \"0.75\" }",
        128);
    CHECK_MIDDLE(set, 0, 50, 150);
}

TEST(water_is_lit_if_the_map_lights_it)
{
    for (int lit = 0; lit < 2; lit++) {
        studio *set = studio_open();
        const char *text =
            HALL "grey" LIQUID("*water") "entity light 0 0 0 light=128 delay=3 _anglescale=0";
        studio_show(set,
                    studio_compile(&set->pool, (mapbuild_input){.text = text, .lit_water = lit}));
        CHECK_MIDDLE(set, 0, 0, lit ? 100 : 200);
    }
}

static int wrong_sky_pixels(const studio *set)
{
    const basis axes = basis_from_angles(set->view.angles);
    int wrong = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const q_vec3 ray = v3_step(v3_step(axes.forward, axes.right, (x + 0.5f) / MIDDLE - 1),
                                       axes.up, 1 - (y + 0.5f) / MIDDLE);
            const double u =
                v3_normalize(v3_mul(ray, v3(1, 1, 3))).x * 189 / 64 + set->frame.time / 8;
            const bool near_edge = fabs(remainder(u, 0.5)) < 0.02, front = u - floor(u) < 0.5;
            const q_rgba pixel = set->pixels[y][x];
            wrong += !near_edge && (front ? pixel.r : pixel.b) != 200;
        }
    return wrong;
}

TEST(the_sky_sheets_scroll_and_stay_far_away)
{
    studio *set = studio_open();
    studio_world(set, HALL "sky1", 0);
    set->view.angles = v3(-50, 20, 0);
    studio_render(set);
    CHECK_EQUAL(wrong_sky_pixels(set), 0);
    set->frame.time = 3;
    set->view.origin = v3(90, 100, 230);
    studio_render(set);
    CHECK_EQUAL(wrong_sky_pixels(set), 0);
}

TEST(the_sky_takes_part_of_the_fog)
{
    studio *set = studio_open();
    studio_world(set, HALL "sky1", 0);
    set->view.fog = (q_fog){0.01f, v3(0, 1, 0)};
    CHECK_MIDDLE(set, 0, 127, 100);
    studio_set(set, "r_skyfog", "1");
    CHECK_MIDDLE(set, 0, 255, 0);
}

typedef enum layer { PANE, MODEL, SPRITE, PARTICLE, LAYER_COUNT } layer;

/* Adds a half-transparent layer across the middle of the view, and gives its colour. */
static q_vec3 add_layer(studio *set, layer kind, float x, const q_model *const models[])
{
    if (kind == PARTICLE) {
        set->particles[set->frame.particle_count++] =
            (q_particle){v3(x, 0.4f, -0.4f), {200, 200, 200, 128}};
        return v3(200, 200, 200);
    }
    q_entity *entity =
        studio_place(set, models[kind], kind == PANE, v3(x, kind == SPRITE ? 8 : 0, 0));
    entity->colormod.a = 0.5f;
    entity->flags = Q_ENTITY_FULLBRIGHT;
    return kind == PANE ? v3(200, 0, 0) : kind == MODEL ? v3(100, 100, 100) : v3(0, 200, 0);
}

/* The pane and the water reach far to the sides, so their middles are no guide to their depth. */
TEST(translucent_things_blend_in_order_of_depth)
{
    studio *set = studio_open();
    const q_model *const models[] = {
        [PANE] = studio_world(
            set,
            HALL "grey" LIQUID(
                "*water") "{\n\"classname\" \"func_wall\"\nbox 0 -16 -16 1 200 200 red\n}",
            128),
        [MODEL] = studio_load_mdl(set, studio_mdl(set, (uint8_t[]){GREY}, 1)),
        [SPRITE] = studio_load_sprite(set, studio_sprite(set, Q_SPRITE_PARALLEL)),
    };
    studio_set(set, "r_wateralpha", "0.5");
    studio_set(set, "r_particles", "2");
    set->view.fov_x = set->view.fov_y = 20;
    rng random = {7};
    for (int round = 0; round < 24; round++) {
        layer order[] = {PANE, MODEL, SPRITE, PARTICLE};
        for (uint32_t i = LAYER_COUNT - 1; i; i--) {
            const uint32_t other = rng_next(&random) % (i + 1);
            const layer moved = order[i];
            order[i] = order[other];
            order[other] = moved;
        }
        const int under_water = round % (LAYER_COUNT + 1);
        set->frame.entity_count = set->frame.particle_count = 0;
        q_vec3 color = v3(100, 100, 100);
        for (int i = 0; i <= LAYER_COUNT; i++) {
            if (i == under_water)
                color = v3_lerp(color, v3(0, 0, 200), 0.5f);
            if (i < LAYER_COUNT)
                color = v3_lerp(color, add_layer(set, order[i], 60 + 8 * (under_water - i), models),
                                0.5f);
        }
        CHECK_MIDDLE(set, color.x, color.y, color.z);
    }
}
