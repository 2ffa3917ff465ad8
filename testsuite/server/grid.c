#include "nq/server/grid.h"

#include "base/maths.h"
#include "testsuite/support/test.h"

static q_box random_box(rng *random)
{
    const q_vec3 center = v3(rng_between(random, -5000, 5000), rng_between(random, -5000, 5000), 0);
    return box_around(center, powf(2, rng_between(random, 0, 12)));
}

TEST(a_grid_finds_what_a_plain_search_does)
{
    enum { ITEMS = 300 };
    static grid_item items[ITEMS];
    arena pool = {0};
    grid_results found = {0};
    rng random = {3};
    grid g;
    grid_init(&g, box_around(v3(0, 0, 0), 4000), &pool);
    for (int round = 0; round < 2000; round++) {
        grid_item *moved = &items[rng_next(&random) % ITEMS];
        grid_remove(moved);
        moved->box = random_box(&random);
        if (round % 5)
            grid_insert(&g, moved);

        const q_box query = random_box(&random);
        size_t expected = 0;
        for (int i = 0; i < ITEMS; i++)
            expected += items[i].slot && box_overlaps(items[i].box, query);
        found.count = 0;
        grid_find(&g, query, &found);
        CHECK_EQUAL(found.count, expected);
    }
    array_free(&found);
    arena_free(&pool);
}

TEST(results_come_by_area_and_then_by_age)
{
    grid_item low = {.box = box_around(v3(300, -300, 0), 8)}, older = low, newer = low, across;
    older.box = newer.box = box_around(v3(300, 300, 0), 8);
    across = (grid_item){.box = box_around(v3(0, 0, 0), 8)};
    const q_box all = box_around(v3(0, 0, 0), 1024);
    arena pool = {0};
    grid_results found = {0};
    grid g;
    grid_init(&g, all, &pool);
    grid_insert(&g, &low);
    grid_insert(&g, &older);
    grid_insert(&g, &newer);
    grid_insert(&g, &across);
    grid_find(&g, all, &found);
    CHECK(found.count == 4 && found.items[0] == &across && found.items[1] == &older &&
          found.items[2] == &newer && found.items[3] == &low);
    array_free(&found);
    arena_free(&pool);
}
