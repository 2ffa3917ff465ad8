/* A damaged file gives an error that names it, or a result that keeps every promise. */
#include "formats/mdl.h"
#include "formats/sprite.h"
#include "formats/wad.h"
#include "testsuite/formats/promises.h"
#include "testsuite/formats/samples.h"
#include "testsuite/support/test.h"
#include "world/hull.h"
#include "world/world.h"

enum { ROUNDS = 3000 };

static const char NAME[] = "damaged";

typedef bool trial(arena *pool, q_bytes file, q_error *error);

static bool try_bsp(arena *pool, q_bytes file, q_error *error)
{
    const q_bsp *map = bsp_load(pool, NAME, file, (q_bytes){0}, NULL, error);
    if (!map)
        return false;
    promises_check_bsp(map);

    const q_vec3 high = v3(60, 30, 50), low = v3(70, 10, -50);
    uint32_t leafs[2];
    uint64_t *set = arena_new(pool, uint64_t, world_set_words(map));
    world_add_visible_near(map, high, set);
    world_set_holds_any(set, leafs, world_box_leafs(map, box_around(high, 99), leafs, 2), 2);
    world_spot spot;
    if (world_trace_spot(map, high, v3(60, 30, -50), &spot))
        for (uint32_t slot = 0; slot < Q_FACE_STYLES; slot++)
            CHECK(v3_is_finite(world_spot_light(map, &spot, slot)));
    for (int index = 0; index < Q_HULLS; index++) {
        const q_box mover = box_around(v3(0, 0, 0), 16 * (float)index);
        const hull_shape hull = hull_of_submodel(map, 0, v3(0, 0, 0), mover);
        CHECK(v3_is_finite(hull_trace(&hull, high, low).end));
    }
    return true;
}

static bool try_mdl(arena *pool, q_bytes file, q_error *error)
{
    const q_mdl *model = mdl_load(pool, NAME, file, error);
    if (model)
        promises_check_mdl(model);
    return model;
}

static bool try_sprite(arena *pool, q_bytes file, q_error *error)
{
    const q_sprite *sprite = sprite_load(pool, NAME, file, error);
    if (sprite)
        promises_check_sprite(sprite);
    return sprite;
}

static bool try_wad(arena *pool, q_bytes file, q_error *error)
{
    const wad *archive = wad_load(pool, NAME, file, error);
    q_image image;
    if (!archive || !wad_picture(pool, archive, "face1", &image, error))
        return false;
    promises_check_image(&image);
    return true;
}

static void damage(uint8_t *data, size_t size, rng *random)
{
    static const uint32_t values[] = {0,      1,          2,          3,          0x100,     0x8000,
                                      0xffff, 0x4e000000, 0x7f800000, 0x80000000, 0xfffffffe};
    for (uint32_t blows = 1 + rng_next(random) % 3; blows > 0; blows--) {
        const size_t at = rng_next(random) % size;
        const uint32_t value = values[rng_next(random) % COUNT_OF(values)] - rng_next(random) % 2;
        if (rng_next(random) % 2)
            data[at] = (uint8_t)rng_next(random);
        else
            for (size_t i = 0; i < sizeof value && at + i < size; i++)
                data[at + i] = (uint8_t)(value >> 8 * i);
    }
}

/* Tries a copy with no slack after it, damaged if `random` is given. */
static bool attempt(trial *try_file, const writer *file, size_t size, rng *random)
{
    uint8_t *copy = memcpy(mem_alloc(size, 1), file->items, size);
    if (random && size)
        damage(copy, size, random);
    arena pool = {0};
    q_error error = {0};
    const bool loaded = try_file(&pool, (q_bytes){copy, size}, &error);
    CHECK_THAT(loaded || strncmp(error.text, NAME, strlen(NAME)) == 0, "\"%s\"", error.text);
    arena_free(&pool);
    free(copy);
    return loaded;
}

/* Frees the file. */
static void check_format(trial *try_file, writer *file)
{
    for (size_t size = 0; size <= file->count; size++)
        CHECK(attempt(try_file, file, size, NULL) == (size == file->count));
    rng random = {file->count};
    int survivors = 0;
    for (int round = 0; round < ROUNDS; round++)
        survivors += attempt(try_file, file, file->count, &random);
    CHECK_THAT(survivors > ROUNDS / 20 && survivors < ROUNDS, "%d loaded", survivors);
    array_free(file);
}

TEST(damaged_maps)
{
    for (bsp_dialect dialect = 0; dialect < BSP_DIALECTS; dialect++) {
        sample_map sample = sample_map_create(dialect);
        writer file = {0};
        sample_map_write(&sample, &file);
        sample_map_free(&sample);
        check_format(try_bsp, &file);
    }
}

TEST(damaged_models_sprites_and_wads)
{
    writer file = {0};
    sample_mdl(&file);
    check_format(try_mdl, &file);
    sample_sprite(&file);
    check_format(try_sprite, &file);
    sample_wad(&file);
    check_format(try_wad, &file);
}
