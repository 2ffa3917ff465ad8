#include "base/bits.h"
#include "testsuite/mapbuild/compiled.h"
#include "world/hull.h"

#define HALL "room 0 0 0 512 512 256 wall bottom=floor\n"

static const q_box point_box = {0}, player_box = {{{-16, -16, -24}}, {{16, 16, 32}}};
static const q_box large_box = {{{-32, -32, -24}}, {{32, 32, 64}}};

static hull_hit move(const q_bsp *map, uint32_t submodel, q_box mover, q_vec3 from, q_vec3 to)
{
    const hull_shape hull = hull_of_submodel(map, submodel, v3(0, 0, 0), mover);
    return hull_trace(&hull, from, to);
}

static q_vec3 corner(const q_bsp *map, const q_bsp_face *face, uint32_t index)
{
    return map->vertices[map->corners[face->first_corner + index % face->corner_count]];
}

/* Counts negative where a face runs the wrong way round. */
static float area_of(const q_bsp *map, const char *texture)
{
    float area = 0;
    for (const q_bsp_face *face = map->faces; face < map->faces + map->face_count; face++)
        for (uint32_t i = 2; i < face->corner_count && !strcmp(face_texture(map, face), texture);
             i++) {
            const q_vec3 first = corner(map, face, 0);
            area += v3_dot(face->plane.normal, v3_cross(v3_sub(corner(map, face, i), first),
                                                        v3_sub(corner(map, face, i - 1), first)));
        }
    return area / 2;
}

static bool sees(const q_bsp *map, q_vec3 from, q_vec3 to)
{
    uint64_t *set = mem_new(uint64_t, world_set_words(map));
    world_add_visible(map, world_leaf_at(map, from), set);
    const bool seen = bits_test(set, world_leaf_at(map, to) - 1);
    free(set);
    return seen;
}

static q_vec3 random_point(rng *random, q_box box)
{
    q_vec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.v[axis] = rng_between(random, box.min.v[axis], box.max.v[axis]);
    return point;
}

/* A hall with slanted and round things in it. */
static const q_bsp *cluttered(rng *random, const char *use)
{
    static const char *const kinds[] = {"box", "cylinder", "ramp", "vault"};
    writer text = {0};
    write_text(&text, HALL);
    for (int i = 0; i < 8; i++) {
        const q_vec3 size = random_point(random, (q_box){v3(20, 20, 40), v3(120, 60, 300)});
        const q_vec3 at = random_point(random, (q_box){v3(0, 0, -20), v3(512, 512, 20)});
        write_text(&text, "prefab p%d\n%s %s 0 0 0 %.0f %.0f %.0f stone sides=6\nend\n", i, use,
                   kinds[i % 4], size.x, size.y, size.z);
        write_text(&text, "place p%d %.0f %.0f %.0f yaw=%u\n", i, at.x, at.y, at.z,
                   rng_next(random) % 360);
    }
    const q_bsp *map =
        compiled_with((mapbuild_input){.text = writer_text(&text), .no_light = true});
    array_free(&text);
    return map;
}

TEST(a_room_is_air_in_rock_in_every_format)
{
    for (mapbuild_format format = MAPBUILD_BSP29; format <= MAPBUILD_2PSB; format++) {
        const q_bsp *map = compiled_with((mapbuild_input){.text = HALL, .format = format});
        CHECK_EQUAL(world_contents_at(map, v3(1, 1, 1)), Q_CONTENTS_EMPTY);
        CHECK_EQUAL(world_contents_at(map, v3(-1, 1, 1)), Q_CONTENTS_SOLID);
        CHECK_EQUAL(world_contents_at(map, v3(9000, 1, 1)), Q_CONTENTS_SOLID);
        CHECK_EQUAL(area_of(map, "floor"), 512 * 512);
        CHECK_EQUAL(area_of(map, "wall"), 3 * 512 * 512);
        CHECK_EQUAL(map->visible_leaf_count, 1);
        for (uint32_t i = 0; i < map->face_count; i++)
            CHECK(map->faces[i].light_width <= 17 && map->faces[i].light_height <= 17);
    }
}

TEST(hidden_faces_go_and_the_later_of_two_flush_ones_shows)
{
    const q_bsp *map = compiled(HALL "box 100 100 0 200 200 50 first\n"
                                     "box 150 100 0 250 200 50 second\n"
                                     "detail box 300 300 -8 364 364 0 inlay\n"
                                     "box 400 0 0 410 10 10 skip\n");
    CHECK_EQUAL(area_of(map, "first"), 50 * 100 + 2 * 50 * 50 + 100 * 50);
    CHECK_EQUAL(area_of(map, "second"), 100 * 100 + 3 * 100 * 50);
    CHECK_EQUAL(area_of(map, "inlay"), 64 * 64);
    CHECK_EQUAL(area_of(map, "floor"), 512 * 512 - 150 * 100 - 64 * 64 - 10 * 10);
    CHECK_EQUAL(world_contents_at(map, v3(405, 5, 5)), Q_CONTENTS_SOLID);
}

TEST(a_carved_hole_takes_the_carver_s_texture)
{
    const q_bsp *map = compiled(HALL "box 250 0 0 266 512 256 wall\n"
                                     "carve 240 200 0 280 264 100 jamb\n");
    CHECK_EQUAL(area_of(map, "jamb"), 16 * (100 + 64 + 100));
    CHECK_EQUAL(move(map, 0, player_box, v3(100, 232, 25), v3(400, 232, 25)).fraction, 1);
    CHECK(move(map, 0, player_box, v3(100, 210, 25), v3(400, 210, 25)).fraction < 1);
}

TEST(texture_names_give_contents)
{
    const q_bsp *map = compiled("room 0 0 0 400 100 200 wall top=sky1\n"
                                "box 0 0 0 100 100 50 *water\n"
                                "box 120 0 0 200 100 50 *slime\n"
                                "box 220 0 0 300 100 50 *LAVA1\n"
                                "box 320 0 0 400 100 50 clip\n");
    CHECK_EQUAL(world_contents_at(map, v3(50, 50, 25)), Q_CONTENTS_WATER);
    CHECK_EQUAL(world_contents_at(map, v3(150, 50, 25)), Q_CONTENTS_SLIME);
    CHECK_EQUAL(world_contents_at(map, v3(250, 50, 25)), Q_CONTENTS_LAVA);
    CHECK_EQUAL(world_contents_at(map, v3(350, 50, 25)), Q_CONTENTS_EMPTY);
    CHECK_EQUAL(world_contents_at(map, v3(50, 50, 204)), Q_CONTENTS_SKY);
    CHECK_EQUAL(area_of(map, "*water"), 2 * (100 * 100 + 100 * 50));
    CHECK_EQUAL(area_of(map, "sky1"), 400 * 100);
    CHECK(sees(map, v3(50, 50, 25), v3(50, 50, 100)));
    CHECK_NEAR(move(map, 0, player_box, v3(50, 50, 100), v3(50, 50, 0)).end.z, 24, 0.1);
    CHECK_NEAR(move(map, 0, player_box, v3(360, 50, 100), v3(360, 50, 0)).end.z, 74, 0.1);
    CHECK_NEAR(move(map, 0, player_box, v3(50, 50, 100), v3(50, 50, 300)).end.z, 168, 0.1);
}

TEST(boxes_stop_at_bevelled_edges_and_pass_through_decor)
{
    const q_bsp *map = compiled(HALL "cylinder 200 200 0 300 300 100 stone taper=0\n"
                                     "decor box 0 0 0 100 100 100 stone\n");
    CHECK_NEAR(move(map, 0, player_box, v3(250, 250, 220), v3(250, 250, 0)).end.z, 124, 0.1);
    CHECK_NEAR(move(map, 0, large_box, v3(450, 50, 100), v3(600, 50, 100)).end.x, 480, 0.1);
    CHECK_NEAR(move(map, 0, large_box, v3(450, 50, 100), v3(450, 50, 300)).end.z, 192, 0.1);
    CHECK_NEAR(move(map, 0, player_box, v3(50, 50, 200), v3(50, 50, 0)).end.z, 24, 0.1);
    CHECK_NEAR(move(map, 0, point_box, v3(50, 50, 200), v3(50, 50, 0)).end.z, 100, 0.1);
}

TEST(brush_entities_become_submodels)
{
    const q_bsp *map =
        compiled(HALL "{ \"classname\" \"func_door\"\nbox 10 20 30 74 36 94 {bars\n}\n"
                      "{ \"classname\" \"trigger_once\"\nbox 0 0 0 9 9 9 trigger }\n"
                      "{ \"classname\" \"func_wall\"\nbox 0 0 0 9 9 9 clip\n}\n"
                      "{ \"classname\" \"func_detail\"\nbox 0 0 0 9 9 9 stone\n}\n");
    REQUIRE(map->submodel_count == 4);
    CHECK_TEXT(world_entity_value(&map->entities[2], "model"), "*2");
    CHECK(v3_equal(map->submodels[1].bounds.min, v3(10, 20, 30)));
    CHECK(v3_equal(map->submodels[1].bounds.max, v3(74, 36, 94)));
    CHECK_EQUAL(map->submodels[1].face_count, 6);
    CHECK_EQUAL(map->submodels[2].face_count, 0);
    CHECK_EQUAL(area_of(map, "stone"), 3 * 9 * 9);
    CHECK_NEAR(move(map, 1, player_box, v3(40, 28, 200), v3(40, 28, 0)).end.z, 118, 0.1);
    CHECK_NEAR(move(map, 3, player_box, v3(4, 4, 200), v3(4, 4, 0)).end.z, 33, 0.1);
    CHECK_EQUAL(move(map, 3, point_box, v3(4, 4, 200), v3(4, 4, 0)).fraction, 1);
}

#define FIVE_WALLS                                                                                 \
    "box -16 0 0 0 128 128 wall\nbox 128 0 0 144 128 128 wall\nbox 0 -16 0 128 0 128 wall\n"       \
    "box 0 128 0 128 144 128 wall\nbox 0 0 -16 128 128 0 wall\nentity light 64 60 64\n"

TEST(the_outside_is_filled_and_a_leak_is_named)
{
    const q_bsp *map = compiled(FIVE_WALLS "box 0 0 128 128 128 144 wall\n");
    CHECK_EQUAL(world_contents_at(map, v3(-40, 64, 64)), Q_CONTENTS_SOLID);
    CHECK_EQUAL(area_of(map, "wall"), 6 * 128 * 128);
    CHECK(move(map, 0, player_box, v3(-80, 64, 64), v3(-90, 64, 64)).all_solid);
    CHECK_TEXT(compile_error(FIVE_WALLS "box 1 0 128 128 128 144 wall\n"),
               "bad.map: the map leaks: the outside reaches the entity at 64 60 64");
    CHECK_CONTAINS(compile_error(FIVE_WALLS "detail 0 0 128 128 128 144 wall\n"), "leaks");
    CHECK_CONTAINS(compile_error("box 0 0 0 8 8 8 wall"), "encloses no space");
}

TEST(rooms_behind_two_corners_are_hidden)
{
    const char *text = "room 0 0 0 256 256 128 wall\nroom 256 0 0 512 64 128 wall\n"
                       "room 512 0 0 576 512 128 wall\nroom 576 448 0 832 512 128 wall\n"
                       "room 832 448 0 1088 704 128 wall\n";
    const q_vec3 first = v3(128, 128, 64), last = v3(960, 600, 64);
    const q_bsp *map = compiled(text);
    CHECK(sees(map, first, v3(540, 20, 64)));
    CHECK(!sees(map, first, last) && !sees(map, last, first));
    map = compiled_with((mapbuild_input){.text = text, .no_vis = true, .no_light = true});
    CHECK(sees(map, first, last));
    CHECK_EQUAL(map->visibility.size + map->luxel_count, 0);
}

TEST(vis_holds_every_clear_line)
{
    rng random = {1};
    int clear = 0;
    for (int round = 0; round < 3; round++) {
        const q_bsp *map = cluttered(&random, "");
        for (int i = 0; i < 3000; i++) {
            const q_vec3 from = random_point(&random, map->submodels[0].bounds);
            const q_vec3 to = random_point(&random, map->submodels[0].bounds);
            const hull_hit hit = move(map, 0, point_box, from, to);
            if (hit.fraction == 1 && !hit.start_solid)
                clear += CHECK(sees(map, from, to));
        }
    }
    CHECK(clear > 1000);
}

/* In a closed skin with no cracks, each edge is run as often one way as the other. */
TEST(faces_meet_edge_to_edge)
{
    rng random = {2};
    for (int round = 0; round < 4; round++) {
        const q_bsp *map = cluttered(&random, "detail");
        int *balance = mem_new(int, map->vertex_count * map->vertex_count);
        for (const q_bsp_face *face = map->faces; face < map->faces + map->face_count; face++)
            for (uint32_t i = 0; i < face->corner_count; i++) {
                const uint32_t from = map->corners[face->first_corner + i];
                const uint32_t to = map->corners[face->first_corner + (i + 1) % face->corner_count];
                balance[from * map->vertex_count + to]++;
                balance[to * map->vertex_count + from]--;
            }
        int open = 0;
        for (uint32_t i = 0; i < map->vertex_count * map->vertex_count; i++)
            open += balance[i] != 0;
        CHECK_EQUAL(open, 0);
        free(balance);
    }
}

TEST(a_box_that_the_hull_lets_in_is_clear_of_the_walls)
{
    rng random = {3};
    const q_bsp *map = cluttered(&random, "detail");
    const hull_shape hull = hull_of_submodel(map, 0, v3(0, 0, 0), player_box);
    int admitted = 0;
    for (int i = 0; i < 4000; i++) {
        const q_vec3 origin = random_point(&random, (q_box){v3(0, 0, 0), v3(512, 512, 256)});
        if (hull_contents(&hull, origin) == Q_CONTENTS_SOLID)
            continue;
        admitted++;
        for (int j = 0; j < 10; j++)
            CHECK(world_leaf_at(map, random_point(&random, box_move(player_box, origin))) != 0);
    }
    CHECK(admitted > 1000);
}

TEST(the_same_text_gives_the_same_bytes)
{
    const mapbuild_input input = {
        .text = HALL "arch 100 100 0 228 132 128 stone\nentity light 256 256 128\n"
                     "{ \"classname\" \"worldspawn\" \"_bounce\" \"1\" \"_dirt\" \"1\" }"};
    mapbuild_output first, second;
    q_error error;
    REQUIRE(mapbuild_compile(&input, &first, &error) && mapbuild_compile(&input, &second, &error));
    CHECK(first.bsp.count == second.bsp.count &&
          memcmp(first.bsp.items, second.bsp.items, first.bsp.count) == 0);
    mapbuild_output_free(&first);
    mapbuild_output_free(&second);
}
