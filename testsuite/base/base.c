#include "base/arena.h"
#include "base/bytes.h"
#include "base/maths.h"
#include "base/parallel.h"
#include "testsuite/support/test.h"

TEST(arena_memory_is_zeroed_aligned_and_separate)
{
    arena pool = {0};
    rng random = {1};
    uint8_t *blocks[200];
    size_t sizes[COUNT_OF(blocks)];
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        sizes[i] = 1 + rng_next(&random) % (i % 10 ? 300 : 40000);
        blocks[i] = arena_new(&pool, uint8_t, sizes[i]);
        CHECK((uintptr_t)blocks[i] % 16 == 0 && !blocks[i][0] && !blocks[i][sizes[i] - 1]);
        memset(blocks[i], (int)i + 1, sizes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        CHECK(blocks[i][0] == i + 1 && blocks[i][sizes[i] - 1] == i + 1);
    arena_free(&pool);
}

TEST(written_values_read_back_and_overruns_stick)
{
    writer out = {0};
    write_u8(&out, (uint32_t)-3);
    write_u16(&out, 0xfffe);
    write_f32(&out, 1.5f);
    write_string(&out, "gib");
    write_text(&out, "%s", "unterminated");
    reader in = reader_of(writer_bytes(&out));
    CHECK_EQUAL(read_i8(&in), -3);
    CHECK_EQUAL(read_i16(&in), -2);
    CHECK_EQUAL(read_f32(&in), 1.5);
    CHECK_TEXT(read_string(&in), "gib");
    CHECK(!in.overrun);
    CHECK_TEXT(read_string(&in), "");
    CHECK_EQUAL(read_u32(&in), 0);
    CHECK(in.overrun);
    array_free(&out);
}

TEST(angles_give_quakes_axes)
{
    CHECK_NEAR(basis_from_angles(v3(0, 90, 0)).forward.y, 1, 1e-6);
    CHECK_NEAR(basis_from_angles(v3(0, 0, 0)).right.y, -1, 1e-6);
    CHECK_NEAR(basis_from_angles(v3(90, 0, 0)).forward.z, -1, 1e-6);
    CHECK_NEAR(basis_from_angles(v3(0, 0, 90)).right.z, -1, 1e-6);
    CHECK_NEAR(angle_lerp(350, 10, 0.25f), 355, 1e-4);
}

TEST(errors_gain_prefixes)
{
    q_error error;
    CHECK(!error_set(&error, "lump %d is short", 3));
    CHECK(!error_prefix(&error, "%s", "e1m1.bsp"));
    CHECK_TEXT(error.text, "e1m1.bsp: lump 3 is short");
}

static void count_visit(void *visits, size_t index)
{
    ((int *)visits)[index]++;
}

TEST(parallel_jobs_each_run_once)
{
    int visits[1000] = {0};
    parallel_for(COUNT_OF(visits), count_visit, visits);
    for (size_t i = 0; i < COUNT_OF(visits); i++)
        CHECK_EQUAL(visits[i], 1);
}
