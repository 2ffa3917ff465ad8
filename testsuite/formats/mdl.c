#include "formats/mdl.h"
#include "formats/mesh.h"
#include "formats/normals.h"
#include "formats/write.h"
#include "testsuite/formats/promises.h"
#include "testsuite/formats/samples.h"
#include "testsuite/support/test.h"

/* In 32-bit words. */
enum { VERSION = 1, SCALE, SKINS = 12, WIDTH, VERTICES = 15, TRIANGLES, FRAMES, HEADER_WORDS = 21 };

/* Frees the file. */
static const q_mdl *must_load(arena *pool, writer *file)
{
    q_error error;
    const q_mdl *model = mdl_load(pool, "sample.mdl", writer_bytes(file), &error);
    array_free(file);
    REQUIRE_THAT(model, "%s", error.text);
    promises_check_mdl(model);
    return model;
}

static q_vec3 position_of(const q_mdl *model, uint32_t pose, uint32_t vertex)
{
    const uint8_t *p = model->poses[pose * model->vertex_count + vertex].position;
    return v3_add(v3_mul(v3(p[0], p[1], p[2]), model->scale), model->offset);
}

TEST(a_written_model_reads_back)
{
    arena pool = {0};
    writer file = {0};
    sample_mdl(&file);
    const q_mdl *model = must_load(&pool, &file);
    CHECK(model->flags == (Q_MDL_ROTATE | Q_MDL_HOLEY) && model->random_phase);
    REQUIRE(model->vertex_count == 4 && model->index_count == 12 && model->pose_count == 3);
    REQUIRE(model->frame_count == 2 && model->skin_count == 2 && model->image_count == 3);
    CHECK(model->frames[1].first == 1 && model->frames[1].ends[1] == 0.5f);
    CHECK(model->skins[1].first == 1 && model->skins[1].ends[1] == 0.2f);
    CHECK_EQUAL(model->images[2].pixels[5], 8);
    CHECK_NEAR(v3_distance(model->bounds.max, v3(1, 1, 3)), 0, 1e-5);

    const q_vec3 inside = v3(0.25f, 0.25f, 0.25f);
    for (const uint32_t *at = model->indices; at < model->indices + model->index_count; at += 3) {
        const q_vec3 a = position_of(model, 0, at[0]), b = position_of(model, 0, at[1]);
        const q_vec3 facing = v3_cross(v3_sub(position_of(model, 0, at[2]), a), v3_sub(b, a));
        CHECK(v3_dot(facing, v3_sub(a, inside)) > 0);
    }
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        const int8_t *n = model->poses[i].normal;
        const q_vec3 outward = v3_normalize(v3_sub(position_of(model, 0, i), inside));
        CHECK(v3_dot(v3(n[0], n[1], n[2]), outward) > 100);
        if (position_of(model, 0, i).z > 0.5f) {
            CHECK_NEAR(position_of(model, 1, i).z, 2, 0.01);
            CHECK(model->uvs[i].u == 0.5f && model->uvs[i].v == 0.75f);
        }
    }
    arena_free(&pool);
}

/* One triangle on the lower right texel of 4 x 4 skins. */
static void write_skinned(writer *out, const uint8_t (*skins)[16], uint32_t count,
                          const group_source *group)
{
    q_image images[8];
    for (uint32_t i = 0; i < count; i++)
        images[i] = (q_image){4, 4, Q_PIXELS_INDEXED, skins[i]};
    write_mdl(out, &(mdl_source){.positions = (q_vec3[]){v3(0, 0, 0), v3(0, 1, 0), v3(1, 0, 0)},
                                 .uvs = (q_uv[]){{1, 1}, {1, 1}, {1, 1}},
                                 .indices = (uint32_t[]){0, 1, 2},
                                 .images = images,
                                 .skins = group,
                                 .vertex_count = 3,
                                 .pose_count = 1,
                                 .index_count = 3,
                                 .image_count = count,
                                 .skin_count = 1});
}

TEST(skin_groups_fill_four_slots)
{
    const uint8_t skins[][16] = {{0, 'a'}, {0, 'b'}, {0, 'c'}, {0, 'd'}, {0, 'e'}, {0, 'f'}};
    const char *expected[] = {"a", "ab", "abca", "abcd", "ebcd", "efcd"};
    for (uint32_t count = 1; count <= COUNT_OF(skins); count++) {
        arena pool = {0};
        writer file = {0};
        write_skinned(&file, skins, count, &(group_source){count, 1});
        const q_mdl *model = must_load(&pool, &file);
        char found[8] = "";
        for (uint32_t i = 0; i < model->skins->count; i++)
            found[i] = (char)model->images[i].pixels[1];
        CHECK_TEXT(found, expected[count - 1]);
        arena_free(&pool);
    }
}

TEST(only_a_true_background_is_painted_over)
{
    const uint8_t skins[][16] = {
        {9, 9, 9, 9, 9, 9, 9, 9, 5, 5, 5, 5, 9, 255, 5, 6},
        {9, 9, 9, 9, 9, 9, 9, 9, 5, 5, 5, 5, 5, 5, 5, 9}, /* the model wears it */
        {0, 0, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5},
        {255, 255, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5},
    };
    const uint8_t filled[16] = {5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 9, 255, 5, 6};
    arena pool = {0};
    writer file = {0};
    write_skinned(&file, skins, COUNT_OF(skins), NULL);
    const q_mdl *model = must_load(&pool, &file);
    for (size_t i = 0; i < COUNT_OF(skins); i++)
        CHECK_THAT(memcmp(model->images[i].pixels, i ? skins[i] : filled, 16) == 0, "skin %zu", i);
    arena_free(&pool);
}

static void write_words(writer *out, const uint32_t *words, size_t size)
{
    for (size_t i = 0; i < size / sizeof *words; i++)
        write_u32(out, words[i]);
}

/* Vertex n is at x = n. 0 and 1 are on the seam; 2 is unused; the normals are out of range. */
static void write_seamed(writer *out, float first_time, uint32_t last_vertex)
{
    const uint32_t vertices[] = {1, 0, 0, 1, 0, 3, 0, 0, 0, 0, 1, 1, 0, 3, 1};
    const uint32_t triangles[] = {1, 0, 1, 3, 0, 1, 0, last_vertex};
    const uint32_t pose[] = {0, 0, 0, 0, 0, 0, 0xff000000, 0xff000001, 2, 3, 4};
    write_skinned(out, (const uint8_t[][16]){{0}}, 1, NULL);
    out->count = (HEADER_WORDS + 1) * sizeof(uint32_t) + 16;
    sample_set(out, VERTICES, 5);
    sample_set(out, TRIANGLES, 2);
    write_words(out, vertices, sizeof vertices);
    write_words(out, triangles, sizeof triangles);
    write_words(out, (uint32_t[]){GROUP_TIMED, 2, 0, 0}, 4 * sizeof(uint32_t));
    write_f32(out, first_time);
    write_f32(out, 9);
    write_words(out, pose, sizeof pose);
    write_words(out, pose, sizeof pose);
}

TEST(the_seam_is_split_and_unused_vertices_go)
{
    arena pool = {0};
    writer file = {0};
    write_seamed(&file, 1, 4);
    const q_mdl *model = must_load(&pool, &file);
    REQUIRE(model->vertex_count == 6);
    const int stored[] = {0, 1, 3, 1, 0, 4};
    const float texels[] = {0.5f, 0.5f, 1.5f, 2.5f, 2.5f, 3.5f};
    for (int i = 0; i < 6; i++) {
        CHECK_EQUAL(model->poses[6 + model->indices[i]].position[0], stored[i]);
        CHECK_EQUAL(model->uvs[model->indices[i]].u * 4, texels[i]);
    }
    arena_free(&pool);
}

TEST(a_frame_group_is_timed_by_its_first_interval)
{
    const float stored[] = {0.25f, 0, -1, NAN}, used[] = {0.25f, 0.1f, 0.1f, 0.1f};
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        arena pool = {0};
        writer file = {0};
        write_seamed(&file, stored[i], 4);
        CHECK_EQUAL(must_load(&pool, &file)->frames->ends[1], 2 * used[i]);
        arena_free(&pool);
    }
}

static void must_fail(writer *file, const char *cause)
{
    arena pool = {0};
    q_error error = {0};
    CHECK(!mdl_load(&pool, "bad.mdl", writer_bytes(file), &error));
    CHECK_CONTAINS(error.text, cause);
    arena_free(&pool);
    array_free(file);
}

TEST(bad_models_are_refused_by_name)
{
    static const struct {
        uint32_t word, value;
        const char *cause;
    } faults[] = {
        {VERSION, 7, "bad.mdl: not an MDL file"},
        {SCALE, UINT32_MAX, "bad.mdl: its scale or offset"},
        {SKINS, 0, "bad.mdl: 0 skins"},
        {WIDTH, 0, "bad.mdl: a picture is 0 x 4"},
        {WIDTH, 8192, "bad.mdl: skin 0 is empty or cut short"},
        {VERTICES, 65536, "bad.mdl: 65536 vertices"},
        {TRIANGLES, 1000, "bad.mdl: the triangles are cut short"},
        {FRAMES, 2, "bad.mdl: frame 1 is empty or cut short"},
    };
    writer file = {0};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_seamed(&file, 1, 4);
        sample_set(&file, faults[i].word, faults[i].value);
        must_fail(&file, faults[i].cause);
    }
    write_seamed(&file, 1, 5);
    must_fail(&file, "bad.mdl: triangle 1: there is no vertex 5");
}

static int compare_triangles(const void *a, const void *b)
{
    return memcmp(a, b, 3 * sizeof(uint32_t));
}

TEST(a_shuffled_grid_is_ordered_for_a_small_cache)
{
    enum { SIDE = 40, ROW = SIDE + 1, COUNT = SIDE * SIDE * 2, CACHE = 16 };
    static uint32_t grid[COUNT][3], ordered[COUNT][3];
    rng random = {7};
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t at = i / 2 / SIDE * ROW + i / 2 % SIDE, place = rng_next(&random) % (i + 1);
        memmove(grid[i], grid[place], sizeof *grid);
        memcpy(grid[place], (uint32_t[]){at + 1, at + ROW, at + i % 2 * (ROW + 1)}, sizeof *grid);
    }
    uint32_t *indices = memcpy(ordered, grid, sizeof grid);
    mesh_order_triangles(indices, COUNT * 3, ROW * ROW);

    int cached_at[ROW * ROW] = {0}, misses = 0;
    for (int i = 0; i < COUNT * 3; i++)
        if (!cached_at[indices[i]] || misses - cached_at[indices[i]] >= CACHE)
            cached_at[indices[i]] = ++misses;
    CHECK_THAT(misses < COUNT * 3 / 4, "%d misses for %d triangles", misses, COUNT);
    qsort(grid, COUNT, sizeof *grid, compare_triangles);
    qsort(ordered, COUNT, sizeof *ordered, compare_triangles);
    CHECK(memcmp(grid, ordered, sizeof grid) == 0);
}

TEST(normals_are_a_geodesic_sphere)
{
    int five_fold = 0;
    for (int i = 0; i < MDL_NORMAL_COUNT; i++) {
        int neighbours = 0;
        for (int j = 0; j < MDL_NORMAL_COUNT; j++)
            neighbours += j != i && v3_distance(mdl_normals[i], mdl_normals[j]) < 0.35f;
        CHECK_NEAR(v3_length(mdl_normals[i]), 1, 2e-6);
        CHECK(neighbours == 5 || neighbours == 6);
        five_fold += neighbours == 5;
    }
    CHECK_EQUAL(five_fold, 12);
}
