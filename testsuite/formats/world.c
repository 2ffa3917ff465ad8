#include "world/world.h"
#include "testsuite/formats/samples.h"
#include "testsuite/support/test.h"

enum { AIR = 1, WATER = 2 }; /* leafs, and also their bits */

static const q_bsp *load(sample_map *sample)
{
    const q_bsp *map = sample_map_load(sample);
    REQUIRE_THAT(map, "%s", sample->error.text);
    return map;
}

TEST(points_and_boxes_find_their_leafs)
{
    sample_map sample = sample_map_create(BSP_29);
    const q_bsp *map = load(&sample);
    CHECK_EQUAL(world_leaf_at(map, v3(65, 0, 1)), AIR);
    CHECK_EQUAL(world_contents_at(map, v3(63, 0, 1)), Q_CONTENTS_WATER);
    CHECK_EQUAL(world_contents_at(map, v3(63, 0, -1)), Q_CONTENTS_SOLID);

    uint32_t leafs[2];
    CHECK_EQUAL(world_box_leafs(map, box_around(v3(0, 0, -9), 4), leafs, 2), 0);
    CHECK_EQUAL(world_box_leafs(map, box_around(v3(64, 0, 0), 4), leafs, 2), 2);
    CHECK_EQUAL(world_box_leafs(map, box_around(v3(64, 0, 0), 4), leafs, 1), 2);
    CHECK(world_set_holds_any(&(uint64_t){0}, leafs, 2, 1));
    REQUIRE(world_box_leafs(map, box_around(v3(9, 0, 0), 4), leafs, 1) == 1 && leafs[0] == WATER);
    CHECK(world_set_holds_any(&(uint64_t){WATER}, leafs, 1, 1));
    CHECK(!world_set_holds_any(&(uint64_t){AIR}, leafs, 1, 1));
    sample_map_free(&sample);
}

static uint64_t seen_near(const q_bsp *map, q_vec3 point)
{
    uint64_t set = 0;
    world_add_visible_near(map, point, &set);
    return set;
}

TEST(a_point_sees_what_leafs_within_8_units_see)
{
    sample_map sample = sample_map_create(BSP_29);
    const q_bsp *map = load(&sample);
    CHECK_EQUAL(seen_near(map, v3(73, 0, 4)), AIR);
    CHECK_EQUAL(seen_near(map, v3(73, 0, -4)), AIR);
    CHECK_EQUAL(seen_near(map, v3(71, 0, 4)), AIR | WATER);
    CHECK_EQUAL(seen_near(map, v3(73, 0, -9)), AIR | WATER);
    sample_map_free(&sample);
}

TEST(odd_rows_stay_within_the_set)
{
    static const struct {
        const char *code;
        size_t size;
        uint64_t first, second;
    } rows[] = {
        {"\5\0\7\377\377", 5, 5, 0x3f}, /* spare bits are set, and another row follows */
        {"\5\0\377\1", 4, 5, 0},        /* the run is too long */
        {"\5\0", 2, 5, 0},              /* the lump ends */
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        uint8_t *code = memcpy(mem_alloc(rows[i].size, 1), rows[i].code, rows[i].size);
        const q_bsp map = {.leafs = (q_bsp_leaf[]){{.visibility = -1}, {.visibility = 0}},
                           .visibility = {code, rows[i].size},
                           .visible_leaf_count = 70};
        uint64_t set[2] = {0};
        CHECK_EQUAL(world_set_words(&map), 2);
        world_add_visible(&map, 1, set);
        CHECK(set[0] == rows[i].first && set[1] == rows[i].second);
        world_add_visible(&map, 0, set);
        CHECK(set[0] == UINT64_MAX && set[1] == 0x3f);
        free(code);
    }
}

static bool drop(const q_bsp *map, float x, float y, world_spot *spot)
{
    return world_trace_spot(map, v3(x, y, 10), v3(x, y, -100), spot);
}

TEST(light_under_a_point_is_interpolated)
{
    sample_map sample = sample_map_create(BSP_29);
    const q_bsp *map = load(&sample);
    world_spot spot;
    REQUIRE(drop(map, 20, 8, &spot));
    CHECK(spot.face == map->faces && spot.luxel[0] == 1.25f && spot.luxel[1] == 0.5f);
    CHECK_EQUAL(world_spot_light(map, &spot, 0).x, 1.25 + 0.5 * 5);
    CHECK_EQUAL(world_spot_light(map, &spot, 1).z, 15 + 1.25 + 0.5 * 5);
    CHECK(v3_is_zero(world_spot_light(map, &spot, 2)));
    REQUIRE(drop(map, 64, 32, &spot));
    CHECK_EQUAL(world_spot_light(map, &spot, 1).y, SAMPLE_LUXELS - 1);
    CHECK(!drop(map, 66, 8, &spot) && !drop(map, NAN, 8, &spot));
    CHECK(!world_trace_spot(map, v3(20, 8, 10), v3(20, 8, 1), &spot));

    sample_set(&sample.lumps[LUMP_TEXTURES], TEXTURE_NAME, '*');
    CHECK(drop(load(&sample), 20, 8, &spot)); /* lit water */
    sample_set(&sample.lumps[LUMP_TEXINFOS], TEXINFO_FLAGS, 1);
    CHECK(!drop(load(&sample), 20, 8, &spot));
    sample_map_free(&sample);
}

TEST(a_ray_looks_a_little_past_a_face_with_no_light)
{
    sample_map sample = sample_map_create(BSP_29);
    q_bsp map = *load(&sample);
    q_bsp_face faces[] = {map.faces[0], map.faces[0]};
    q_bsp_node nodes[] = {map.nodes[0], map.nodes[0]};
    faces[0].first_luxel = -1;
    nodes[0].children[0] = ~AIR;
    nodes[0].children[1] = 1;
    nodes[1].children[0] = ~AIR;
    nodes[1].first_face = 1;
    map.faces = faces;
    map.nodes = nodes;

    world_spot spot;
    nodes[1].plane.dist = -7;
    CHECK(drop(&map, 20, 8, &spot) && spot.face == &faces[1]);
    nodes[1].plane.dist = -9;
    REQUIRE(drop(&map, 20, 8, &spot) && spot.face == &faces[0]);
    CHECK(v3_is_zero(world_spot_light(&map, &spot, 0)));
    sample_map_free(&sample);
}

TEST(the_last_value_of_a_key_wins)
{
    const q_key_value pairs[] = {{"sky", "a"}, {"sky", "b"}, {"fog", "c"}, {"_fog", "d"}};
    const q_bsp map = {.entities = &(q_map_entity){pairs, COUNT_OF(pairs)}, .entity_count = 1};
    CHECK_TEXT(world_entity_value(map.entities, "sky"), "b");
    CHECK_TEXT(world_entity_value(map.entities, "fog"), "c");
    CHECK_TEXT(world_setting(&map, "fog"), "d");
    CHECK(!world_setting(&map, "wad") && !world_setting(&(q_bsp){0}, "fog"));
}
