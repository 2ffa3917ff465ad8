#include "testsuite/mapbuild/compiled.h"

#define HALL "room -256 -256 0 256 256 256 wall\n"
#define YARD "room -256 -256 0 256 256 256 wall top=sky1\n"
#define LAMP HALL "entity light 0 0 64 "
#define WORLD(keys) "{ \"classname\" \"worldspawn\" " keys " }\n"

static world_spot floor_at(const q_bsp *map, float x, float y)
{
    world_spot spot;
    REQUIRE(world_trace_spot(map, v3(x, y, 8), v3(x, y, -8), &spot));
    return spot;
}

static q_vec3 color_at(const q_bsp *map, float x, float y)
{
    const world_spot spot = floor_at(map, x, y);
    return world_spot_light(map, &spot, 0);
}

/* In a mapper's units. */
static float value_at(const q_bsp *map, float x, float y)
{
    return 2 * color_at(map, x, y).x;
}

TEST(each_falloff_follows_its_formula)
{
    static const struct {
        const char *text;
        float below;
    } cases[] = {
        {LAMP, 300 - 64},
        {LAMP "light=200 wait=2", 200 - 128},
        {LAMP "light=200 _falloff=256", 150},
        {LAMP "light=100 delay=1", 200},
        {LAMP "light=100 delay=2", 400},
        {LAMP "light=100 delay=3", 100},
        {LAMP "light=100 delay=4\nentity light 0 0 64 light=60 delay=3", 100},
        {LAMP "light=180 delay=5", 80},
        {LAMP "\nentity light_torch 0 0 64 light=-100", 200},
        {LAMP "light=\"255 0 0 100\" delay=3", 100},
        {LAMP "_nostaticlight=1", 0},
        {LAMP "light=180 delay=5\n" WORLD("\"_gate\" \"60\""), 40},
        {LAMP "light=64 delay=3\n" WORLD("\"_range\" \"1\" \"_gamma\" \"2\""), 255.5f},
        {LAMP "\n" WORLD("\"_dist\" \"2\" \"_range\" \"0.25\""), (300 - 128) / 2.0f},
        {HALL WORLD("\"_minlight\" \"40\""), 40},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const float value = value_at(compiled(cases[i].text), 0, 0);
        CHECK_THAT(fabsf(value - cases[i].below) <= cases[i].below / 50 + 1, "%s gave %g",
                   cases[i].text, value);
    }
}

TEST(light_falls_with_the_angle_and_keeps_its_hue)
{
    CHECK_NEAR(value_at(compiled(LAMP), 48, 0), (300 - 80) * (0.5 + 0.5 * 0.8), 2);
    CHECK_NEAR(value_at(compiled(LAMP "_anglescale=1"), 48, 0), (300 - 80) * 0.8, 2);
    const q_vec3 glare = color_at(compiled(LAMP "light=2000 _color=\"255 127.5 0\""), 0, 0);
    CHECK_NEAR(v3_distance(glare, v3(255, 127.5f, 0)), 0, 1);
}

TEST(spots_light_their_cone)
{
    const q_bsp *map = compiled(LAMP "mangle=\"0 -90 0\" angle=60");
    CHECK(value_at(map, 32, 0) > 200);
    CHECK_EQUAL(value_at(map, 48, 0), 0);
    map = compiled(LAMP "target=mark\nentity info_null 64 0 0 targetname=mark");
    CHECK(value_at(map, 64, 0) > 150);
    CHECK_EQUAL(value_at(map, 0, 0), 0);
}

TEST(styles_get_layers_and_named_lights_get_styles)
{
    const q_bsp *map = compiled(LAMP "style=5 light=150\nentity light 0 0 64 targetname=a\n"
                                     "entity light 0 0 250 targetname=b light=10\n");
    const world_spot spot = floor_at(map, 0, 0);
    CHECK(memcmp(spot.face->styles, (uint8_t[]){0, 32, 5, Q_STYLE_NONE}, Q_FACE_STYLES) == 0);
    CHECK_EQUAL(value_at(map, 0, 0), 0);
    CHECK_NEAR(world_spot_light(map, &spot, 1).x, 118, 1);
    CHECK_NEAR(world_spot_light(map, &spot, 2).x, 43, 1);
    CHECK_TEXT(world_entity_value(&map->entities[3], "style"), "33");
}

#define SCREEN "box 60 -256 0 64 256 256 wall\n"

TEST(walls_cast_shadows_and_do_not_darken_their_lit_side)
{
    const q_bsp *map = compiled(LAMP "\n" SCREEN);
    CHECK_EQUAL(value_at(map, 65, 0), 0);
    CHECK(value_at(map, 59, 0) > 170);
    CHECK(value_at(compiled(LAMP "\n{ \"classname\" \"func_wall\"\n" SCREEN "}"), 96, 0) > 100);
    CHECK_EQUAL(value_at(compiled(LAMP "\n{ \"_shadow\" \"1\"\n" SCREEN "}"), 96, 0), 0);
}

TEST(extra_samples_soften_a_shadow_s_edge)
{
    const q_bsp *map = compiled(
        YARD "box 0 -256 100 256 256 108 wall\n" WORLD("\"_sunlight\" \"200\" \"_samples\" \"2\""));
    CHECK_NEAR(value_at(map, -16, 0), 200, 2);
    CHECK_NEAR(value_at(map, 0, 0), 100, 2);
    CHECK_EQUAL(value_at(map, 16, 0), 0);
}

TEST(the_sun_and_the_dome_come_through_sky)
{
    const q_bsp *map = compiled(YARD WORLD("\"_sunlight\" \"200\" \"_sun_mangle\" \"0 -45 0\""));
    CHECK_NEAR(value_at(map, 32, 0), 200 * (0.5 + 0.5 * M_SQRT1_2), 2);
    CHECK_EQUAL(value_at(map, -32, 0), 0);
    CHECK_EQUAL(value_at(compiled(HALL WORLD("\"_sunlight\" \"200\"")), 0, 0), 0);

    map = compiled("room -64 -64 0 64 64 64 sky1 bottom=floor\n" WORLD("\"_sunlight2\" \"200\""));
    CHECK_NEAR(value_at(map, 0, 0), 200 * 0.75, 4);
    map = compiled(YARD WORLD("\"_sunlight2\" \"200\""));
    CHECK(value_at(map, 0, 0) > value_at(map, 240, 240) && value_at(map, 240, 240) > 0);
}

TEST(dirt_darkens_corners_and_bounce_fills_shadows)
{
    const q_bsp *map = compiled(LAMP "delay=3 _anglescale=0\n" WORLD("\"_dirt\" \"1\""));
    CHECK_NEAR(value_at(map, 0, 0), 300, 2);
    CHECK(value_at(map, 250, 250) < 200);
    map = compiled(LAMP "mangle=\"0 90 0\" angle=90 delay=3\n" WORLD("\"_bounce\" \"1\""));
    CHECK(value_at(map, 0, 0) > 20);
}

TEST(water_is_lit_on_request)
{
    for (int lit = 0; lit < 2; lit++) {
        const q_bsp *map = compiled_with(
            (mapbuild_input){.text = LAMP "\nbox -256 -256 0 256 256 16 *water", .lit_water = lit});
        int liquid_faces = 0;
        for (const q_bsp_face *face = map->faces; face < map->faces + map->face_count; face++)
            if (face_texture(map, face)[0] == '*') {
                liquid_faces++;
                CHECK_EQUAL(face->first_luxel >= 0, lit);
                CHECK_EQUAL(map->texinfos[face->texinfo].special, !lit);
            }
        CHECK(liquid_faces >= 2);
    }
}
