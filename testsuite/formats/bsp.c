#include "testsuite/formats/samples.h"
#include "testsuite/support/test.h"

enum { NOT_A_NUMBER = 0x7fc00000 };

static const q_bsp *must_load(sample_map *sample)
{
    const q_bsp *map = sample_map_load(sample);
    REQUIRE_THAT(map, "%s", sample->error.text);
    return map;
}

static void must_fail(sample_map *sample, const char *cause)
{
    CHECK_THAT(!sample_map_load(sample), "loaded in spite of: %s", cause);
    CHECK_CONTAINS(sample->error.text, "sample.bsp: ");
    CHECK_CONTAINS(sample->error.text, cause);
    sample_map_free(sample);
}

/* Starts `sample` afresh as BSP2, and loads it with one word changed. */
static const q_bsp *load_with(sample_map *sample, bsp_lump_id lump, size_t word, uint32_t value)
{
    sample_map_free(sample);
    *sample = sample_map_create(BSP_BSP2);
    sample_set(&sample->lumps[lump], word, value);
    return must_load(sample);
}

static void check_sample_floor(const q_bsp *map)
{
    const q_bsp_face *face = map->faces;
    CHECK_TEXT(map->textures[0].name, "+0sixteen_letter");
    CHECK_EQUAL(map->textures[0].image.pixels[63], 63);
    CHECK(map->face_count == 1 && face->corner_count == 4 && face->plane.normal.z == 1);
    CHECK(memcmp(map->corners, (uint32_t[]){0, 1, 2, 3}, 4 * sizeof(uint32_t)) == 0);
    CHECK(face->light_width == 5 && face->light_height == 3 && face->first_luxel == 0);
    CHECK(face->luxels[0].axis.x == 1.0f / 16 && face->luxels[0].offset == 0);
    CHECK(face->styles[0] == 0 && face->styles[1] == 5 && face->styles[2] == Q_STYLE_NONE);
    CHECK(map->luxel_count == SAMPLE_LUXELS && memcmp(map->luxels + 18, "\6\6\6\7\7\7", 6) == 0);
}

TEST(all_three_dialects_give_the_same_map)
{
    for (bsp_dialect dialect = 0; dialect < BSP_DIALECTS; dialect++) {
        sample_map sample = sample_map_create(dialect);
        const q_bsp *map = must_load(&sample);
        CHECK_TEXT(sample.warning.text, "");
        CHECK_TEXT(map->name, "sample.bsp");
        CHECK_TEXT(map->entities[0].pairs[0].value, "worldspawn");
        check_sample_floor(map);
        CHECK(map->node_count == 2 && map->nodes[1].plane.dist == 64);
        CHECK(map->nodes[1].children[0] == ~1 && map->nodes[1].children[1] == ~2);
        CHECK(v3_equal(map->nodes[0].bounds.min, v3(-1, -2, -3)) && map->nodes[0].face_count == 1);
        const q_bsp_leaf *water = &map->leafs[2];
        CHECK(water->contents == Q_CONTENTS_WATER && water->visibility == 1);
        CHECK(water->mark_count == 1 && water->ambient_sound[3] == 4 && water->bounds.max.z == 9);
        CHECK(map->clipnodes[0].children[1] == Q_CONTENTS_SOLID && map->visible_leaf_count == 2);
        CHECK(v3_is_zero(map->submodels[0].bounds.min) && map->submodels[0].bounds.max.x == 64);
        sample_map_free(&sample);
    }
}

TEST(bad_indices_and_numbers_are_refused_by_name)
{
    static const struct {
        bsp_lump_id lump;
        uint32_t word;
        int32_t value;
        const char *cause;
    } faults[] = {
        {LUMP_PLANES, 3, NOT_A_NUMBER, "plane 0 has a number out of range"},
        {LUMP_VERTICES, 4, NOT_A_NUMBER, "vertex 1 has a number out of range"},
        {LUMP_EDGES, 2, 4, "face 0: there is no vertex 4"},
        {LUMP_FACE_EDGES, 0, -5, "face 0: there is no edge 5"},
        {LUMP_FACE_EDGES, 0, INT32_MIN, "face 0: there is no edge"},
        {LUMP_FACES, FACE_PLANE, 3, "face 0: there is no plane 3"},
        {LUMP_FACES, FACE_FIRST, -1, "face 0: its edges are out of range"},
        {LUMP_FACES, FACE_TEXINFO, 1, "face 0: there is no texinfo 1"},
        {LUMP_MARKS, 0, 1, "a leaf lists face 1"},
        {LUMP_LEAFS, LEAF_WORDS + LEAF_CONTENTS, 0, "leaf 1: there are no contents of type 0"},
        {LUMP_LEAFS, LEAF_WORDS + LEAF_COUNT, 2, "leaf 1: its faces are out of range"},
        {LUMP_NODES, NODE_PLANE, 3, "node 0: there is no plane 3"},
        {LUMP_NODES, NODE_BACK, 2, "node 0: there is no child 2"},
        {LUMP_NODES, NODE_BACK, ~3, "node 0: there is no leaf 3"},
        {LUMP_NODES, NODE_BACK, 1, "node 0: its child 1 has another parent"},
        {LUMP_NODES, NODE_FIRST, 1, "node 0: its faces are out of range"},
        {LUMP_NODES, NODE_WORDS + NODE_COUNT, 1, "node 1: its face 0 is on another node"},
        {LUMP_NODES, NODE_WORDS + NODE_BACK, 0, "below node 0 has a cycle"},
        {LUMP_CLIPNODES, NODE_BACK, 0, "below clip node 0 has a cycle"},
        {LUMP_CLIPNODES, NODE_BACK, -99, "clip node 0: there are no contents of type -99"},
        {LUMP_SUBMODELS, MODEL_ROOTS, 2, "model 0: there is no node 2"},
        {LUMP_SUBMODELS, MODEL_ROOTS + 2, 2, "model 0: there is no clip node 2"},
        {LUMP_SUBMODELS, MODEL_COUNT, 2, "model 0: its faces are out of range"},
        {LUMP_ENTITIES, 0, 'x', "entities: line 1: an entity must start with {"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        sample_map sample = sample_map_create(BSP_BSP2);
        sample_set(&sample.lumps[faults[i].lump], faults[i].word, (uint32_t)faults[i].value);
        must_fail(&sample, faults[i].cause);
    }
}

TEST(bad_lump_sizes_are_refused)
{
    sample_map sample = sample_map_create(BSP_29);
    sample.lumps[LUMP_NODES].count--;
    must_fail(&sample, "the node lump ends within a record");
    sample = sample_map_create(BSP_29);
    sample.lumps[LUMP_SUBMODELS].count = 0;
    must_fail(&sample, "there is no world model");
    sample = sample_map_create(BSP_29);
    sample.lumps[LUMP_LEAFS].count = 0;
    must_fail(&sample, "there are no leafs");
}

static void repeat_last_record(writer *lump, size_t record_size, int times)
{
    for (int i = 0; i < times; i++) {
        uint8_t *copy = array_extend(lump, record_size);
        memcpy(copy, copy - record_size, record_size);
    }
}

TEST(records_cannot_multiply_the_work_by_sharing_data)
{
    static const struct {
        bsp_lump_id lump;
        size_t record_size;
    } lists[] = {{LUMP_FACES, 20}, {LUMP_LEAFS, 28}, {LUMP_SUBMODELS, 64}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        sample_map sample = sample_map_create(BSP_29);
        repeat_last_record(&sample.lumps[lists[i].lump], lists[i].record_size, BSP_MAX_REUSE - 1);
        must_load(&sample);
        repeat_last_record(&sample.lumps[lists[i].lump], lists[i].record_size, 1);
        must_fail(&sample, "too many");
    }
}

TEST(clip_nodes_may_share_subtrees_down_to_the_depth_limit)
{
    sample_map sample = sample_map_create(BSP_29);
    for (int32_t below = 0; below < BSP_MAX_DEPTH - 1; below++)
        sample_add_clipnode(&sample, below, below);
    sample_set(&sample.lumps[LUMP_SUBMODELS], MODEL_ROOTS + 1, BSP_MAX_DEPTH - 1);
    must_load(&sample);
    sample_add_clipnode(&sample, Q_CONTENTS_EMPTY, BSP_MAX_DEPTH - 1);
    must_fail(&sample, "deep");
}

TEST(a_long_chain_of_nodes_is_refused)
{
    sample_map sample = sample_map_create(BSP_BSP2);
    for (int32_t node = 2; node < 2 + BSP_MAX_DEPTH; node++)
        sample_add_node(&sample, 0, ~1, node + 1, 0);
    sample_add_node(&sample, 0, ~1, ~0, 0);
    must_fail(&sample, "below node 2");
}

TEST(version_29_indices_are_unsigned)
{
    enum { FAR = 40000 };
    sample_map sample = sample_map_create(BSP_29);
    repeat_last_record(&sample.lumps[LUMP_CLIPNODES], 8, FAR);
    sample_add_clipnode(&sample, FAR, Q_CONTENTS_SOLID);
    repeat_last_record(&sample.lumps[LUMP_VERTICES], 12, FAR);
    sample_set(&sample.lumps[LUMP_EDGES], 4, FAR);
    const q_bsp *map = must_load(&sample);
    CHECK_EQUAL(map->clipnodes[FAR + 1].children[0], FAR);
    CHECK_EQUAL(map->clipnodes[FAR + 1].children[1], Q_CONTENTS_SOLID);
    CHECK_EQUAL(map->corners[3], FAR);
    sample_map_free(&sample);
}

TEST(odd_trees_are_mended)
{
    sample_map sample = {0};
    CHECK_EQUAL(load_with(&sample, LUMP_LEAFS, LEAF_WORDS, (uint32_t)-9)->leafs[1].contents,
                Q_CONTENTS_WATER);
    CHECK_EQUAL(load_with(&sample, LUMP_CLIPNODES, 1, (uint32_t)-14)->clipnodes->children[0],
                Q_CONTENTS_WATER);
    CHECK_EQUAL(load_with(&sample, LUMP_LEAFS, LEAF_WORDS + LEAF_ROW, 2)->leafs[1].visibility, -1);
    CHECK_EQUAL(load_with(&sample, LUMP_SUBMODELS, MODEL_ROOTS + 1, 1)->submodels->roots[1],
                Q_CONTENTS_EMPTY);
    CHECK_EQUAL(load_with(&sample, LUMP_SUBMODELS, MODEL_LEAFS, 0)->visible_leaf_count, 2);
    CHECK_EQUAL(load_with(&sample, LUMP_SUBMODELS, MODEL_LEAFS, 99)->visible_leaf_count, 2);
    CHECK(isfinite(load_with(&sample, LUMP_SUBMODELS, 0, NOT_A_NUMBER)->submodels->bounds.min.x));
    sample_map_free(&sample);
}

TEST(odd_faces_are_mended)
{
    sample_map sample = {0};
    CHECK_EQUAL(load_with(&sample, LUMP_FACES, FACE_COUNT, 2)->faces->corner_count, 0);
    CHECK_EQUAL(load_with(&sample, LUMP_FACES, FACE_SIDE, 1)->faces->plane.normal.z, -1);
    CHECK_EQUAL(load_with(&sample, LUMP_FACES, FACE_STYLES, 0x0303ff00)->faces->styles[2],
                Q_STYLE_NONE);
    CHECK_EQUAL(load_with(&sample, LUMP_TEXINFOS, TEXINFO_FLAGS, 1)->faces->first_luxel, -1);
    CHECK_TEXT(sample.warning.text, "");
    CHECK_EQUAL(load_with(&sample, LUMP_FACES, FACE_LIGHT, 1)->faces->first_luxel, -1);
    CHECK_TEXT(sample.warning.text,
               "sample.bsp: the lightmap of face 0 is not within the light lump");
    CHECK(v3_is_zero(load_with(&sample, LUMP_TEXINFOS, 0, NOT_A_NUMBER)->texinfos->texels->axis));
    sample_set_float(&sample.lumps[LUMP_TEXINFOS], 0, 1e6f);
    CHECK_EQUAL(must_load(&sample)->faces->first_luxel, -1);
    CHECK_CONTAINS(sample.warning.text, "too large");
    sample_map_free(&sample);
}

TEST(extents_are_summed_in_double_and_then_rounded_to_float)
{
    sample_map sample = sample_map_create(BSP_BSP2);
    writer *texinfo = &sample.lumps[LUMP_TEXINFOS];
    sample_set_float(texinfo, TEXINFO_OFFSET, 1e-7f); /* 64.0000001 rounds to 64 */
    CHECK_EQUAL(must_load(&sample)->faces->light_width, 5);

    /* At x = 64 and y = 32 this is 4096 + 2^-15 - 4096, which in float is 0. */
    for (size_t vertex = 0; vertex < 4; vertex++)
        sample_set_float(&sample.lumps[LUMP_VERTICES], vertex * 3, 64);
    sample_set_float(texinfo, 0, 64);
    sample_set_float(texinfo, 1, 0x1p-20f);
    sample_set_float(texinfo, TEXINFO_OFFSET, -4096);
    CHECK_EQUAL(must_load(&sample)->faces->light_width, 2);
    sample_map_free(&sample);
}

static void check_placeholder(const q_bsp *map)
{
    CHECK(map->texture_count >= 1 && !map->textures[map->texinfos->texture].image.pixels);
}

TEST(missing_textures_get_a_size_and_no_pixels)
{
    sample_map sample = {0};
    check_placeholder(load_with(&sample, LUMP_TEXTURES, TEXTURE_AT, UINT32_MAX));
    check_placeholder(load_with(&sample, LUMP_TEXTURES, TEXTURE_WIDTH, 0));
    check_placeholder(load_with(&sample, LUMP_TEXTURES, TEXTURE_WIDTH, 8192));
    check_placeholder(load_with(&sample, LUMP_TEXTURES, TEXTURES_COUNT, 999));
    check_placeholder(load_with(&sample, LUMP_TEXINFOS, TEXINFO_TEXTURE, 7));
    const q_bsp *external = load_with(&sample, LUMP_TEXTURES, TEXTURE_PIXELS, 0);
    check_placeholder(external);
    CHECK_TEXT(external->textures->name, "+0sixteen_letter");
    CHECK_EQUAL(external->textures->image.width, 8);
    sample.lumps[LUMP_TEXTURES].count = 0;
    check_placeholder(must_load(&sample));
    sample_map_free(&sample);
}

TEST(odd_textures_keep_what_pixels_they_have)
{
    sample_map sample = {0};
    const q_image *image = &load_with(&sample, LUMP_TEXTURES, TEXTURE_WIDTH, 11)->textures->image;
    CHECK(image->width == 11 && image->pixels[63] == 63 && image->pixels[87] == 0);
    CHECK_CONTAINS(sample.warning.text, "is cut short");
    image = &load_with(&sample, LUMP_TEXTURES, TEXTURE_PIXELS, 5000)->textures->image;
    CHECK_EQUAL(image->pixels[63], 63);
    const uint32_t sky = 'S' | 'K' << 8 | 'Y' << 16;
    CHECK(load_with(&sample, LUMP_TEXTURES, TEXTURE_NAME, sky)->texinfos->special);
    sample_map_free(&sample);
}

TEST(a_map_needs_no_light_visibility_or_entities)
{
    sample_map sample = sample_map_create(BSP_29);
    sample.lumps[LUMP_LIGHT].count = 0;
    sample.lumps[LUMP_VISIBILITY].count = 0;
    sample.lumps[LUMP_ENTITIES].count = 0;
    const q_bsp *map = must_load(&sample);
    CHECK(!map->luxel_count && map->faces->first_luxel == -1 && map->leafs[1].visibility == -1);
    CHECK_EQUAL(map->entity_count, 0);
    CHECK_TEXT(sample.warning.text, "");
    sample_map_free(&sample);
}

TEST(only_a_matching_lit_file_colours_the_light)
{
    sample_map sample = sample_map_create(BSP_29);
    write_bytes(&sample.lit, "QLIT\1\0\0\0", 8);
    for (uint32_t i = 0; i < SAMPLE_LUXELS * 3; i++)
        write_u8(&sample.lit, 100 + i);
    CHECK_EQUAL(must_load(&sample)->luxels[4], 104);
    CHECK_TEXT(sample.warning.text, "");

    write_u8(&sample.lit, 0);
    CHECK_EQUAL(must_load(&sample)->luxels[4], 1);
    CHECK_CONTAINS(sample.warning.text, "91 bytes of light instead of 90");
    sample.lit.count--;
    sample_set(&sample.lit, 1, 0x10001);
    CHECK_EQUAL(must_load(&sample)->luxels[4], 1);
    CHECK_CONTAINS(sample.warning.text, "sample.bsp: ignoring its .lit file");
    sample_map_free(&sample);
}
