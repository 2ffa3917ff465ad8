#include "testsuite/formats/references.h"

#include <string.h>

#include "base/bits.h"
#include "base/maths.h"
#include "base/memory.h"
#include "testsuite/support/test.h"
#include "world/hull.h"
#include "world/world.h"

static q_vec3 point_in(q_box box, rng *random)
{
    q_vec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.v[axis] = rng_between(random, box.min.v[axis], box.max.v[axis]);
    return point;
}

static q_vec3 open_point(const q_bsp *map, rng *random)
{
    for (;;) {
        const uint32_t leaf = 1 + rng_next(random) % map->visible_leaf_count;
        const q_vec3 point = point_in(map->leafs[leaf].bounds, random);
        if (world_contents_at(map, point) != Q_CONTENTS_SOLID)
            return point;
    }
}

/* By where the eight corners lie. Returns how many leafs it marked. */
static size_t mark_touched(const q_bsp *map, int32_t at, q_box box, bool *touched)
{
    if (at < 0)
        return touched[~at] = ~at != 0;
    bool sides[2] = {false, false};
    for (int i = 0; i < 8; i++) {
        const q_vec3 corner = v3((i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y,
                                 (i & 4 ? box.max : box.min).z);
        sides[plane_distance(map->nodes[at].plane, corner) < 0] = true;
    }
    size_t count = 0;
    for (int side = 0; side < 2; side++)
        if (sides[side])
            count += mark_touched(map, map->nodes[at].children[side], box, touched);
    return count;
}

static void compare_box(const q_bsp *map, q_box box)
{
    enum { CAPACITY = 12 };
    bool *touched = mem_new(bool, map->leaf_count);
    const size_t expected = mark_touched(map, map->submodels[0].roots[0], box, touched);
    uint32_t leafs[CAPACITY];
    const size_t count = world_box_leafs(map, box, leafs, CAPACITY);
    CHECK_EQUAL(count, MIN(expected, CAPACITY + 1));
    for (size_t i = 0; i < MIN(count, CAPACITY); i++) {
        CHECK(touched[leafs[i]]);
        touched[leafs[i]] = false;
    }
    free(touched);
}

static bool row_has(const q_bsp *map, uint32_t leaf, uint32_t bit)
{
    if (bit >= map->visible_leaf_count || map->leafs[leaf].visibility < 0)
        return bit < map->visible_leaf_count;
    const uint8_t *code = map->visibility.data + map->leafs[leaf].visibility;
    for (uint32_t covered = 0;; code += *code ? 1 : 2) {
        covered += *code ? 8 : 8 * code[1];
        if (bit < covered)
            return *code >> bit % 8 & 1;
    }
}

static void compare_visibility(const q_bsp *map, q_vec3 point, rng *random)
{
    const size_t words = world_set_words(map);
    uint64_t *own = mem_new(uint64_t, words), *near = mem_new(uint64_t, words);
    const uint32_t leaf = world_leaf_at(map, point);
    world_add_visible(map, leaf, own);
    int differences = 0;
    for (uint32_t bit = 0; bit < words * 64; bit++)
        differences += bits_test(own, bit) != row_has(map, leaf, bit);
    CHECK_EQUAL(differences, 0);

    const uint32_t neighbour = world_leaf_at(map, point_in(box_around(point, 4.5f), random));
    if (neighbour)
        world_add_visible(map, neighbour, own);
    world_add_visible_near(map, point, near);
    for (size_t i = 0; i < words; i++)
        differences += (own[i] & ~near[i]) != 0;
    CHECK_EQUAL(differences, 0);
    free(own);
    free(near);
}

/* By small steps along the way. Returns whether it hit something. */
static bool compare_trace(const hull_shape *hull, q_vec3 from, q_vec3 to)
{
    enum { STEPS = 64 };
    const hull_hit hit = hull_trace(hull, from, to);
    if (hull_contents(hull, from) == Q_CONTENTS_SOLID) {
        CHECK(hit.start_solid);
        return false;
    }
    CHECK(!hit.all_solid && (hit.in_open || hit.in_water));
    CHECK_NEAR(v3_distance(hit.end, v3_lerp(from, to, hit.fraction)), 0, 0.01);
    int solid_steps = 0;
    for (int step = 0; step <= STEPS; step++)
        solid_steps +=
            hull_contents(hull, v3_lerp(from, hit.end, (float)step / STEPS)) == Q_CONTENTS_SOLID;
    CHECK_EQUAL(solid_steps, 0);
    if (hit.fraction == 1)
        return false;
    CHECK(v3_dot(hit.plane.normal, v3_sub(to, from)) < 0);
    const float gap = plane_distance(hit.plane, v3_sub(hit.end, hull->offset));
    CHECK_THAT(gap > -0.002f && gap < 1.0f / 32 + 0.002f, "stopped %g from the plane", gap);
    return true;
}

/* A ray lands where a point's move would end, unless that is not a lightmapped face; or on the way
 * there, on lit liquid. */
static bool spot_agrees_with_trace(const q_bsp *map, q_vec3 from)
{
    const q_vec3 to = v3_sub(from, v3(0, 0, 8192));
    const hull_shape hull = hull_of_submodel(map, 0, v3(0, 0, 0), (q_box){0});
    const hull_hit hit = hull_trace(&hull, from, to);
    world_spot spot;
    if (!world_trace_spot(map, from, to, &spot))
        return false;
    const q_projection *axes = spot.face->luxels;
    q_vec3 end = hit.end;
    if (map->textures[map->texinfos[spot.face->texinfo].texture].name[0] == '*')
        end.z =
            MAX(end.z, from.z - plane_distance(spot.face->plane, from) / spot.face->plane.normal.z);
    return fabsf(plane_distance(spot.face->plane, end)) < 0.1f &&
           fabsf(v3_dot(axes[0].axis, end) + axes[0].offset - spot.luxel[0]) < 0.1f &&
           fabsf(v3_dot(axes[1].axis, end) + axes[1].offset - spot.luxel[1]) < 0.1f;
}

void references_compare(const q_bsp *map, int rounds)
{
    const q_box movers[Q_HULLS] = {
        {v3(0, 0, 0), v3(0, 0, 0)},
        {v3(-16, -16, -24), v3(16, 16, 32)},
        {v3(-32, -32, -24), v3(32, 32, 64)},
    };
    rng random = {map->face_count};
    int hits = 0, landings = 0;
    for (int round = 0; round < rounds; round++) {
        const q_vec3 point = open_point(map, &random);
        compare_box(map, box_around(point, rng_between(&random, 1, 80)));
        compare_visibility(map, point, &random);
        landings += spot_agrees_with_trace(map, point);
        for (int index = 0; index < Q_HULLS; index++) {
            const hull_shape hull = hull_of_submodel(map, 0, v3(0, 0, 0), movers[index]);
            hits += compare_trace(&hull, point, point_in(box_around(point, 400), &random));
        }
    }
    CHECK_THAT(hits > rounds / 2, "%s: %d traces hit", map->name, hits);
    CHECK_THAT(landings > rounds * 4 / 5, "%s: %d of %d rays landed", map->name, landings, rounds);
}
