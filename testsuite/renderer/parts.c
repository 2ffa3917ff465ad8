/* The parts of the renderer that need no device. */
#include <string.h>

#include "base/parallel.h"
#include "renderer/device/null.h"
#include "renderer/material/animation.h"
#include "renderer/scene/bsp_pass.h"
#include "renderer/scene/liquids.h"
#include "renderer/scene/order.h"
#include "renderer/scene/triangulate.h"
#include "testsuite/renderer/studio.h"
#include "world/world.h"

TEST(sorting_by_rank_is_stable)
{
    rng random = {5};
    sort_keys keys = {0};
    for (uint32_t count = 0; count < 600; count += 1 + count / 4) {
        const uint32_t mask = rng_next(&random) & 0xff0f00ff >> count % 24;
        keys.count = 0;
        for (uint32_t i = 0; i < count; i++)
            array_push(&keys, sort_key(rng_next(&random) & mask, i));
        sort_by_rank(&keys);
        for (uint32_t i = 1; i < count; i++)
            CHECK(keys.items[i - 1] < keys.items[i]);
    }
    array_free(&keys);
}

TEST(animations_are_found_by_name)
{
    const q_bsp_texture textures[] = {{.name = "+1door"}, {.name = "wall"},   {.name = "+0door"},
                                      {.name = "+adoor"}, {.name = "+0gap"},  {.name = "+2gap"},
                                      {.name = "+bdoor"}, {.name = "+0lone"}, {.name = "+"}};
    null_device logs = {0};
    const q_host host = null_host(&logs);
    arena pool = {0};
    const q_bsp map = {"names.bsp", .textures = textures, .texture_count = COUNT_OF(textures)};
    const texture_animations all = animations_build(&map, &host, &pool);
    CHECK(animation_texture(&all, 0, false, 6) == 2 && animation_texture(&all, 2, false, 7) == 0);
    CHECK(animation_texture(&all, 0, true, 6) == 3 && animation_texture(&all, 0, true, 7) == 6);
    CHECK(animation_texture(&all, 6, false, 0) == 3 && animation_texture(&all, 6, true, 0) == 2);
    for (uint32_t still = 0; still < COUNT_OF(textures); still++)
        if (!strstr(textures[still].name, "door"))
            CHECK(animation_texture(&all, still, false, 1) == still &&
                  animation_texture(&all, still, true, 2) == still);
    CHECK_EQUAL(logs.logged[Q_LOG_WARNING], 2);
    CHECK(animation_tick(0.19) == 0 && animation_tick(0.21) == 1);
    arena_free(&pool);
}

TEST(triangles_cover_their_polygon_and_keep_its_winding)
{
    for (uint32_t count = 3; count < 80; count += 1 + count / 8) {
        mesh_vertex vertices[80];
        uint32_t corners[80], indices[3 * 80];
        for (uint32_t i = 0; i < count; i++) {
            vertices[i].position =
                v3(100 * cosf(2 * PI * i / count), 50 * sinf(2 * PI * i / count), 0);
            corners[i] = i;
        }
        triangulate(vertices, corners, count, indices);
        float area = 0;
        for (const uint32_t *corner = indices; corner < indices + 3 * (count - 2); corner += 3) {
            const q_vec3 a = vertices[corner[0]].position;
            const float twice = v3_cross(v3_sub(vertices[corner[1]].position, a),
                                         v3_sub(vertices[corner[2]].position, a))
                                    .z;
            CHECK(twice > 0);
            area += twice / 2;
        }
        CHECK_NEAR(area, count * 2500 * sinf(2 * PI / count), 1);
    }
}

TEST(liquids_stay_opaque_where_visibility_stops_at_them)
{
    arena pool = {0};
    q_bsp *map = studio_compile(
        &pool, (mapbuild_input){.text = HALL "grey\nbox -64 -256 -256 128 256 0 *water"});
    settings user = {.water_alpha = 0.5f};
    map_liquids liquids = liquids_read(map);
    CHECK_EQUAL(liquids_opacity(&liquids, &user).of[LIQUID_WATER], 0.5);

    /* Each leaf sees itself alone. */
    REQUIRE(map->visible_leaf_count <= 8);
    map->visibility = (q_bytes){(const uint8_t[]){1, 2, 4, 8, 16, 32, 64, 128}, 8};
    for (uint32_t leaf = 1; leaf <= map->visible_leaf_count; leaf++)
        ((q_bsp_leaf *)map->leafs)[leaf].visibility = (int32_t)leaf - 1;
    liquids = liquids_read(map);
    CHECK_EQUAL(liquids_opacity(&liquids, &user).of[LIQUID_WATER], 1);
    CHECK_EQUAL(liquids_opacity(&liquids, &user).of[LIQUID_LAVA], 0.5);
    user.no_vis = 1;
    CHECK_EQUAL(liquids_opacity(&liquids, &user).of[LIQUID_WATER], 0.5);
    arena_free(&pool);
}

TEST(parallel_panes_and_points_are_ordered_by_their_planes)
{
    rng random = {11};
    order_list list = {0};
    for (uint32_t i = 0; i < 300; i++) {
        const float x = 1 + (float)(i * 7 % 300);
        const q_vec3 center = v3(x, rng_between(&random, -900, 900), 0);
        const q_plane plane = (int)x % 2 ? (q_plane){v3(-1, 0, 0), -x} : (q_plane){0};
        array_push(&list.items, (order_item){center, v3(0, (int)x % 2 * 900, 0), plane, 0, i});
    }
    order_sort(&list, v3(0, 0, 0));
    for (uint32_t i = 0; i < 300; i++)
        CHECK_EQUAL(list.items.items[i].center.x, 300 - i);
    order_free(&list);
}

/* ---- The pass graph ---- */

static graph_plan plan_of(const char *text, graph_condition conditions)
{
    static graph parsed;
    q_error error;
    REQUIRE_THAT(graph_parse("test.pipeline", text, &parsed, &error), "%s", error.text);
    return graph_make_plan(&parsed, conditions);
}

TEST(passes_are_merged_pruned_and_bypassed)
{
    const char *text = "target unread target scene\n"
                       "pass a { writes unread draws sky }\n"
                       "pass b { writes scene draws solid cutout depthTest }\n"
                       "pass c { writes scene draws overlay blend }\n"
                       "pass d { if colorCorrection reads scene writes window draws correction }";
    const graph_plan on = plan_of(text, GRAPH_COLOR_CORRECTION);
    CHECK(on.step_count == 2 && on.steps[0].queue_count == 3 && on.steps[1].target == GRAPH_WINDOW);
    CHECK(!on.queues[QUEUE_SKY].drawn && on.queues[QUEUE_CORRECTION].reads == on.steps[0].target);
    CHECK(on.queues[QUEUE_CUTOUT].state.depth_test && on.queues[QUEUE_OVERLAY].state.blend);
    const graph_plan off = plan_of(text, 0);
    CHECK(off.step_count == 1 && off.steps[0].queue_count == 3 &&
          !off.queues[QUEUE_CORRECTION].drawn);
}

TEST(a_bad_pipeline_is_reported_by_line)
{
    const char *const cases[][2] = {
        {"pass a {\n draws nothing }", "bad:2: expected a queue"},
        {"pass a { draws sky }\npass b { draws sky }", "bad:2: the queue \"sky\" is drawn twice"},
        {"\n\npass a { writes nowhere }", "bad:3: expected a target"},
        {"target t pass a { reads t }", "bad:1: \"t\" cannot be read"},
        {"target t pass a { writes t }", "bad:1: the last pass"},
        {"target t pass a { } pass b { writes t }\npass c { }", "bad:2: the passes that write"},
        {"pass a { draws sky", "bad:1: expected a pass's keyword"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        graph parsed;
        q_error error = {""};
        CHECK(!graph_parse("bad", cases[i][0], &parsed, &error));
        CHECK_CONTAINS(error.text, cases[i][1]);
    }
}

/* ---- The BSP pass ---- */

enum { CAMERAS = 64, RAYS = 300 };

typedef struct survey {
    bsp_tree tree;
    camera cameras[CAMERAS];
    bsp_pass passes[CAMERAS];
} survey;

static void run_pass(void *context, size_t index)
{
    survey *all = context;
    bsp_pass_run(&all->passes[index], &all->tree, &all->cameras[index], false);
}

/* How far along a ray it meets the front of a face, well inside its edges; or 0. */
static float meet(const q_bsp *map, const q_bsp_face *face, q_vec3 from, q_vec3 ray)
{
    const float height = plane_distance(face->plane, from),
                reach = -height / v3_dot(face->plane.normal, ray);
    if (!face->corner_count || height <= 0 || !(reach > 0))
        return 0;
    const uint32_t *corners = map->corners + face->first_corner;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const q_vec3 a = map->vertices[corners[i]],
                     b = map->vertices[corners[(i + 1) % face->corner_count]];
        const q_vec3 inward = v3_normalize(v3_cross(v3_sub(b, a), face->plane.normal));
        if (v3_dot(inward, v3_sub(v3_step(from, ray, reach), a)) < 0.01f)
            return 0;
    }
    return reach;
}

/* The first face that a ray from the eye meets is in the list, and later ones come later. */
static void check_rays(const bsp_pass *pass, const camera *from, rng *random)
{
    const q_bsp *map = pass->tree->map;
    uint32_t hint = rng_next(random);
    for (int i = 0; i < RAYS; i++) {
        q_vec3 ray = v3_step(from->axes.forward, from->axes.right,
                             rng_between(random, -1, 1) * from->slope_x);
        ray = v3_step(ray, from->axes.up, rng_between(random, -1, 1) * from->slope_y);
        float nearest = INFINITY, first_listed = INFINITY, last_listed = 0;
        for (uint32_t face = 0; face < map->face_count; face++) {
            const float reach = meet(map, &map->faces[face], from->eye, ray);
            nearest = reach ? MIN(nearest, reach) : nearest;
        }
        ARRAY_EACH (face, &pass->faces) {
            const float reach = meet(map, &map->faces[*face], from->eye, ray);
            if (!reach)
                continue;
            CHECK(reach >= last_listed);
            last_listed = reach;
            first_listed = MIN(first_listed, reach);
        }
        CHECK(first_listed == nearest);
        if (isfinite(nearest) &&
            world_contents_at(map, v3_step(from->eye, ray, nearest / 2)) == Q_CONTENTS_EMPTY)
            CHECK(bsp_pass_reaches(pass, box_around(v3_step(from->eye, ray, nearest / 2), 0.1f),
                                   &hint));
    }
}

TEST(passes_on_threads_find_all_that_is_seen_nearest_first_and_little_else)
{
    arena pool = {0};
    const char *text =
        "room 0 0 0 512 512 256 grey\nroom 512 0 0 1024 64 96 red\nroom 960 64 0 1024 1024 96 red\n"
        "room 0 960 0 960 1024 96 blue\nbox 96 96 0 128 128 256 red\nbox 300 200 0 340 400 100 "
        "red\n"
        "box 100 300 64 200 332 200 red\n{ \"classname\" \"worldspawn\" \"_minlight\" \"50\" }";
    const q_bsp *map = studio_compile(&pool, (mapbuild_input){.text = text});
    survey *all = arena_new(&pool, survey, 1);
    all->tree = bsp_tree_build(map, &pool);
    rng random = {2};
    for (size_t i = 0; i < CAMERAS; i++) {
        q_view view = {.angles = v3(rng_between(&random, -60, 60), rng_between(&random, 0, 360), 0),
                       .fov_x = 90,
                       .fov_y = 70};
        do
            view.origin = v3(rng_between(&random, 0, 1024), rng_between(&random, 0, 1024),
                             rng_between(&random, 0, 256));
        while (world_contents_at(map, view.origin) != Q_CONTENTS_EMPTY);
        all->cameras[i] = camera_of(&view);
    }
    parallel_for(CAMERAS, run_pass, all);

    size_t total = 0, facing = 0;
    for (size_t i = 0; i < CAMERAS; i++) {
        bsp_pass *pass = &all->passes[i];
        check_rays(pass, &all->cameras[i], &random);
        ARRAY_EACH (face, &pass->faces)
            CHECK(plane_distance(map->faces[*face].plane, all->cameras[i].eye) >= 0);
        total += pass->faces.count;
        for (uint32_t face = 0; face < map->face_count; face++)
            facing += plane_distance(map->faces[face].plane, all->cameras[i].eye) > 0;
        bsp_pass_free(pass);
    }
    CHECK_THAT(total < facing * 2 / 3, "%zu faces of %zu were kept", total, facing);
    arena_free(&pool);
}
