#include "formats/sprite.h"
#include "formats/write.h"
#include "testsuite/formats/promises.h"
#include "testsuite/formats/samples.h"
#include "testsuite/support/test.h"

/* In 32-bit words. */
enum { VERSION = 1, ORIENTATION, FRAMES = 6, FRAME_TYPE = 9, GROUP_COUNT, GROUP_TIMES };

static const q_sprite *load(arena *pool, writer *file, q_error *error)
{
    const q_sprite *sprite = sprite_load(pool, "sample.spr", writer_bytes(file), error);
    array_free(file);
    if (sprite)
        promises_check_sprite(sprite);
    return sprite;
}

/* One frame, of one-second pictures. */
static void write_group(writer *out, uint32_t count)
{
    q_sprite_picture pictures[8];
    for (uint32_t i = 0; i < count; i++)
        pictures[i] = (q_sprite_picture){.image = {1, 1, Q_PIXELS_INDEXED, (const uint8_t *)"x"}};
    write_sprite(out, &(sprite_source){.pictures = pictures,
                                       .frames = &(group_source){count, 1},
                                       .picture_count = count,
                                       .frame_count = 1});
}

TEST(a_written_sprite_reads_back)
{
    arena pool = {0};
    writer file = {0};
    q_error error;
    sample_sprite(&file);
    const q_sprite *sprite = load(&pool, &file, &error);
    REQUIRE(sprite && sprite->frame_count == 2 && sprite->picture_count == 3);
    CHECK(sprite->orientation == Q_SPRITE_ORIENTED && sprite->random_phase);
    const q_group *group = &sprite->frames[1].pictures;
    CHECK(group->first == 1 && group->count == 2 && group->ends[0] == 0.5f && group->ends[1] == 1);
    const q_sprite_picture *last = &sprite->pictures[2];
    CHECK(last->left == -2 && last->top == 2 && last->image.width == 3);
    CHECK_EQUAL(last->image.pixels[5], 8);
    CHECK_EQUAL(sprite->bounds.max.z, 5); /* the second picture reaches (3, -4) */
    arena_free(&pool);
}

TEST(directional_frames_and_odd_times_load)
{
    arena pool = {0};
    writer file = {0};
    q_error error;
    write_group(&file, 8);
    sample_set(&file, FRAME_TYPE, GROUP_DIRECTIONAL);
    sample_set_float(&file, GROUP_TIMES + 1, 1);
    const q_sprite *sprite = load(&pool, &file, &error);
    REQUIRE(sprite && sprite->frames->directional);
    CHECK_NEAR(sprite->frames->pictures.ends[1], 1.1, 1e-6);
    CHECK_EQUAL(sprite->frames->pictures.ends[2], 3);
    arena_free(&pool);
}

TEST(bad_sprites_are_refused_by_name)
{
    static const struct {
        uint32_t word, value;
        const char *cause;
    } faults[] = {
        {VERSION, 2, "sample.spr: not an SPR file"},
        {ORIENTATION, 5, "sample.spr: there is no orientation 5"},
        {FRAMES, 0, "sample.spr: it has no frames"},
        {FRAMES, 2, "sample.spr: frame 1: a picture is cut short"},
        {FRAME_TYPE, GROUP_DIRECTIONAL, "sample.spr: frame 0: 2 directions instead of 8"},
        {GROUP_COUNT, 0, "sample.spr: frame 0: its group is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        arena pool = {0};
        writer file = {0};
        q_error error = {0};
        write_group(&file, 2);
        sample_set(&file, faults[i].word, faults[i].value);
        CHECK(!load(&pool, &file, &error));
        CHECK_CONTAINS(error.text, faults[i].cause);
        arena_free(&pool);
    }
}
