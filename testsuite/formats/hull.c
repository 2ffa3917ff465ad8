#include "world/hull.h"
#include "testsuite/formats/samples.h"
#include "testsuite/support/test.h"

static const float GAP = 1.0f / 32;
static const q_box point = {0};

TEST(a_move_reports_what_it_passed_through)
{
    sample_map sample = sample_map_create(BSP_29);
    const hull_shape hull = hull_of_submodel(sample_map_load(&sample), 0, v3(0, 0, 0), point);
    hull_hit hit = hull_trace(&hull, v3(99, 0, 8), v3(99, 0, -8));
    CHECK(hit.end.z == GAP && hit.fraction == (8 - GAP) / 16 && hit.plane.normal.z == 1);
    CHECK(hit.in_open && !hit.in_water && !hit.start_solid && !hit.all_solid);

    hit = hull_trace(&hull, v3(99, 0, 8), v3(0, 0, 0));
    CHECK(hit.fraction == 1 && v3_is_zero(hit.end) && v3_is_zero(hit.plane.normal));
    CHECK(hit.in_open && hit.in_water);

    hit = hull_trace(&hull, v3(0, 0, -8), v3(0, 0, 8));
    CHECK(hit.fraction == 1 && hit.start_solid && !hit.all_solid && hit.in_water && !hit.in_open);

    hit = hull_trace(&hull, v3(0, 0, -8), v3(0, 0, -9));
    CHECK(hit.fraction == 1 && hit.end.z == -9 && hit.start_solid && hit.all_solid);

    hit = hull_trace(&hull, v3(0, 0, GAP / 2), v3(0, 0, -1));
    CHECK(hit.fraction == 0 && hit.end.z == GAP / 2 && !hit.start_solid);
    CHECK(!isnan(hull_trace(&hull, v3(0, 0, NAN), v3(0, 0, -1)).fraction));
    sample_map_free(&sample);
}

TEST(a_mover_stands_on_its_own_base_whatever_hull_it_gets)
{
    sample_map sample = sample_map_create(BSP_29);
    const q_bsp *map = sample_map_load(&sample);
    const float widths[] = {2.9f, 3, 32, 32.5f};
    const uint32_t hulls[] = {0, 1, 1, 2};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        const q_box mover = {v3(0, 0, -5), v3(widths[i], 9, 9)};
        const hull_shape hull = hull_of_submodel(map, 0, v3(0, 0, 100), mover);
        CHECK_EQUAL(hull.index, hulls[i]);
        CHECK_NEAR(hull_trace(&hull, v3(0, 0, 200), v3(0, 0, 0)).end.z, 105 + GAP, 1e-4);
        CHECK_EQUAL(hull_contents(&hull, v3(99, 0, 105)), Q_CONTENTS_EMPTY);
        CHECK_EQUAL(hull_contents(&hull, v3(99, 0, 104.99f)), Q_CONTENTS_SOLID);
    }
    sample_map_free(&sample);
}

TEST(plane_tests_are_in_double)
{
    /* In float, 4096 - 2^-14 rounds to 4096, which is on the open side. */
    const q_bsp_clipnode node = {{v3(1, 1, 0), 4096}, {Q_CONTENTS_EMPTY, Q_CONTENTS_SOLID}};
    const hull_shape hull = {.map = &(q_bsp){.clipnodes = &node}, .index = 1};
    CHECK_EQUAL(hull_contents(&hull, v3(4096, -0x1p-14f, 0)), Q_CONTENTS_SOLID);
}

/* When a line enters and leaves a box, as fractions of the way. */
static void cross_slabs(q_box box, q_vec3 from, q_vec3 to, float *enter, float *leave)
{
    *enter = -FLT_MAX;
    *leave = FLT_MAX;
    for (int axis = 0; axis < 3; axis++) {
        const float a = (box.min.v[axis] - from.v[axis]) / (to.v[axis] - from.v[axis]);
        const float b = (box.max.v[axis] - from.v[axis]) / (to.v[axis] - from.v[axis]);
        *enter = fmaxf(*enter, fminf(a, b));
        *leave = fminf(*leave, fmaxf(a, b));
    }
}

TEST(a_box_stops_a_mover_where_the_slab_method_says)
{
    const q_box solid = {v3(-8, -16, 0), v3(24, 16, 40)}, mover = {v3(-4, -2, -6), v3(1, 2, 3)};
    const q_box grown = {v3(1, -18, -3), v3(38, 18, 46)};
    const hull_shape hull = hull_of_box(solid, v3(10, 0, 0), mover);
    rng random = {5};
    int hits = 0;
    for (int round = 0; round < 2000; round++) {
        q_vec3 ends[2];
        for (int i = 0; i < 6; i++)
            ends[i / 3].v[i % 3] = rng_between(&random, -40, 70);
        float enter, leave;
        cross_slabs(grown, ends[0], ends[1], &enter, &leave);
        if (fabsf(leave - enter) < 0.02f || fabsf(enter) < 0.02f)
            continue; /* within the gap, either answer is right */
        const hull_hit hit = hull_trace(&hull, ends[0], ends[1]);
        CHECK(hit.start_solid == (enter < 0 && leave > 0));
        CHECK(hit.all_solid == (enter < 0 && leave > 1));
        if (enter < 0 || enter > 1 || enter > leave) {
            CHECK_EQUAL(hit.fraction, 1);
            continue;
        }
        hits++;
        const float speed = -v3_dot(hit.plane.normal, v3_sub(ends[1], ends[0]));
        CHECK_NEAR(hit.fraction * speed, enter * speed - GAP, GAP);
        CHECK_NEAR(plane_distance(hit.plane, v3_sub(hit.end, hull.offset)), GAP, 1e-4);
    }
    CHECK(hits > 200);
}
