/* Maps from the map builder. */
#include "formats/bsp.h"
#include "testsuite/formats/promises.h"
#include "testsuite/formats/references.h"
#include "testsuite/support/test.h"
#include "tools/mapbuild/mapbuild.h"
#include "world/world.h"

/* The halls are joined by a corridor with two bends, so neither sees the other. */
static const char HALLS[] = "room 0 0 0 384 384 192 wall\n"
                            "room 384 0 0 768 96 128 wall\n"
                            "room 672 96 0 768 768 128 wall\n"
                            "room 768 672 0 1152 768 128 wall\n"
                            "room 1152 384 0 1536 768 192 wall\n"
                            "box 128 128 0 192 192 192 wall\n"
                            "box 256 256 0 384 384 40 wall\n"
                            "box 1280 384 0 1536 512 48 *water\n"
                            "entity info_player_start 64 64 24\n"
                            "entity light 64 300 150 light=500\n"
                            "entity light 720 400 100 light=700\n"
                            "entity light 1340 600 150 light=500\n";

static const q_bsp *build(arena *pool, mapbuild_format format)
{
    mapbuild_output output;
    q_error warning, error;
    const mapbuild_input input = {.text = HALLS, .format = format, .lit_water = true};
    REQUIRE_THAT(mapbuild_compile(&input, &output, &error), "%s", error.text);
    const q_bsp *map = bsp_load(pool, "halls.bsp", writer_bytes(&output.bsp),
                                writer_bytes(&output.lit), &warning, &error);
    mapbuild_output_free(&output);
    REQUIRE_THAT(map, "%s", error.text);
    CHECK_TEXT(warning.text, "");
    promises_check_bsp(map);
    return map;
}

TEST(answers_match_the_references_in_every_dialect)
{
    for (mapbuild_format format = MAPBUILD_BSP29; format <= MAPBUILD_2PSB; format++) {
        arena pool = {0};
        references_compare(build(&pool, format), 300);
        arena_free(&pool);
    }
}

TEST(a_hall_sees_its_corridor_but_not_the_other_hall)
{
    arena pool = {0};
    const q_bsp *map = build(&pool, MAPBUILD_BSP29);
    uint64_t *set = arena_new(&pool, uint64_t, world_set_words(map));
    world_add_visible_near(map, (q_vec3){{64, 64, 24}}, set);
    const uint32_t corridor = world_leaf_at(map, (q_vec3){{600, 48, 24}});
    const uint32_t other_hall = world_leaf_at(map, (q_vec3){{1400, 600, 100}});
    CHECK(world_set_holds_any(set, &corridor, 1, 1));
    CHECK(!world_set_holds_any(set, &other_hall, 1, 1));
    arena_free(&pool);
}
