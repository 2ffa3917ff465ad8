#include "testsuite/formats/samples.h"

#include "formats/write.h"
#include "testsuite/formats/promises.h"

void sample_set(writer *bytes, size_t word, uint32_t value)
{
    for (size_t i = 0; i < sizeof value; i++)
        bytes->items[word * sizeof value + i] = (uint8_t)(value >> 8 * i);
}

void sample_set_float(writer *bytes, size_t word, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    sample_set(bytes, word, bits);
}

/* A letter of `layout` for each value: i 32 bits, f a float, n an index, b a bound. */
static void add(sample_map *sample, bsp_lump_id lump, const char *layout, const int32_t *values)
{
    writer *out = &sample->lumps[lump];
    for (; *layout; layout++, values++) {
        if (*layout == 'f' || (*layout == 'b' && sample->dialect == BSP_BSP2))
            write_f32(out, (float)*values);
        else if (*layout == 'b' || (*layout == 'n' && sample->dialect == BSP_29))
            write_u16(out, (uint32_t)*values);
        else
            write_u32(out, (uint32_t)*values);
    }
}

#define ADD(sample, lump, layout, ...) add(sample, lump, layout, (const int32_t[]){__VA_ARGS__})

void sample_add_clipnode(sample_map *sample, int32_t front, int32_t back)
{
    ADD(sample, LUMP_CLIPNODES, "inn", 2, front, back);
}

void sample_add_node(sample_map *sample, uint32_t plane, int32_t front, int32_t back,
                     uint32_t face_count)
{
    ADD(sample, LUMP_NODES, "innbbbbbbnn", plane, front, back, -1, -2, -3, 64, 32, 9, 0,
        face_count);
}

static void add_floor(sample_map *sample)
{
    ADD(sample, LUMP_TEXTURES, "ii", 1, 8);
    write_bytes(&sample->lumps[LUMP_TEXTURES], "+0Sixteen_Letter", NAME_SIZE);
    ADD(sample, LUMP_TEXTURES, "iiiiii", 8, 8, 40, 0, 0, 0);
    for (uint32_t i = 0; i < 8 * 8; i++)
        write_u8(&sample->lumps[LUMP_TEXTURES], i);
    ADD(sample, LUMP_TEXINFOS, "ffffffffii", 1, 0, 0, 32, 0, 1, 0, 0, 0, 0);
    ADD(sample, LUMP_VERTICES, "ffffffffffff", 0, 0, 0, 0, 32, 0, 64, 32, 0, 64, 0, 0);
    ADD(sample, LUMP_EDGES, "nnnnnnnnnn", 0, 0, 0, 1, 1, 2, 3, 2, 3, 0);
    ADD(sample, LUMP_FACE_EDGES, "iiii", 1, 2, -3, 4);
    ADD(sample, LUMP_FACES, "nninnii", 0, 0, 0, 4, 0, (int32_t)0xffff0500, 0);
    for (uint32_t i = 0; i < SAMPLE_LUXELS; i++)
        write_u8(&sample->lumps[LUMP_LIGHT], i);
}

sample_map sample_map_create(bsp_dialect dialect)
{
    sample_map sample = {.dialect = dialect};
    write_text(&sample.lumps[LUMP_ENTITIES], "{\"classname\" \"worldspawn\" \"_fog\" \"0.1\"}");
    ADD(&sample, LUMP_PLANES, "ffffi", 0, 0, 1, 0, 2);
    ADD(&sample, LUMP_PLANES, "ffffi", 1, 0, 0, 64, 0);
    ADD(&sample, LUMP_PLANES, "ffffi", 0, 0, 1, 24, 2);
    add_floor(&sample);
    write_bytes(&sample.lumps[LUMP_VISIBILITY], "\1\3", 2);
    sample_add_node(&sample, 0, 1, ~0, 1);
    sample_add_node(&sample, 1, ~1, ~2, 0);
    sample_add_clipnode(&sample, Q_CONTENTS_EMPTY, Q_CONTENTS_SOLID);
    ADD(&sample, LUMP_MARKS, "n", 0);
    const char *leaf = "iibbbbbbnni";
    ADD(&sample, LUMP_LEAFS, leaf, Q_CONTENTS_SOLID, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD(&sample, LUMP_LEAFS, leaf, Q_CONTENTS_EMPTY, 0, 64, 0, 0, 99, 32, 9, 0, 0, 0);
    ADD(&sample, LUMP_LEAFS, leaf, Q_CONTENTS_WATER, 1, -1, 0, 0, 64, 32, 9, 0, 1, 0x04030201);
    ADD(&sample, LUMP_SUBMODELS, "fffffffffiiiiiii", 1, 1, 1, 63, 31, 8, 0, 0, 0, 0, 0, 0, 0, 2, 0,
        1);
    return sample;
}

void sample_map_free(sample_map *sample)
{
    for (int i = 0; i < LUMP_COUNT; i++)
        array_free(&sample->lumps[i]);
    array_free(&sample->lit);
    arena_free(&sample->pool);
}

void sample_map_write(const sample_map *sample, writer *out)
{
    const char *magics[] = {[BSP_29] = "\35\0\0", [BSP_2PSB] = "2PSB", [BSP_BSP2] = "BSP2"};
    write_bytes(out, magics[sample->dialect], MAGIC_SIZE);
    size_t offset = MAGIC_SIZE + LUMP_COUNT * 8;
    for (int i = 0; i < LUMP_COUNT; i++) {
        write_u32(out, (uint32_t)offset);
        write_u32(out, (uint32_t)sample->lumps[i].count);
        offset += sample->lumps[i].count;
    }
    for (int i = 0; i < LUMP_COUNT; i++)
        write_bytes(out, sample->lumps[i].items, sample->lumps[i].count);
}

const q_bsp *sample_map_load(sample_map *sample)
{
    writer file = {0};
    sample_map_write(sample, &file);
    const q_bsp *map = bsp_load(&sample->pool, "sample.bsp", writer_bytes(&file),
                                writer_bytes(&sample->lit), &sample->warning, &sample->error);
    array_free(&file);
    if (map)
        promises_check_bsp(map);
    return map;
}

static const uint8_t pixels[] = {1, 2, 3, 4, 5, 6, 7, 8};

static q_image small_image(int first)
{
    return (q_image){3, 2, Q_PIXELS_INDEXED, pixels + first};
}

void sample_mdl(writer *out)
{
    q_vec3 positions[3][4];
    for (int pose = 0; pose < 3; pose++)
        for (int i = 0; i < 4; i++)
            positions[pose][i] = v3(i == 1, i == 2, i == 3 ? (float)pose + 1 : 0);
    write_mdl(out, &(mdl_source){
                       .flags = Q_MDL_ROTATE | Q_MDL_HOLEY,
                       .random_phase = true,
                       .positions = &positions[0][0],
                       .uvs = (q_uv[]){{1, 0}, {0, 1}, {1, 1}, {0.5f, 1}},
                       .indices = (uint32_t[]){0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2},
                       .images = (q_image[]){small_image(0), small_image(1), small_image(2)},
                       .frames = (group_source[]){{1, 0}, {2, 0.25f}},
                       .skins = (group_source[]){{1, 0}, {2, 5}},
                       .vertex_count = 4,
                       .pose_count = 3,
                       .index_count = 12,
                       .image_count = 3,
                       .frame_count = 2,
                       .skin_count = 2,
                   });
}

void sample_sprite(writer *out)
{
    const q_sprite_picture pictures[] = {
        {small_image(0), -1, 1}, {small_image(1), 0, -2}, {small_image(2), -2, 2}};
    write_sprite(out, &(sprite_source){Q_SPRITE_ORIENTED, true, pictures,
                                       (group_source[]){{1, 0}, {2, 0.5f}}, 3, 2});
}

void sample_wad(writer *out)
{
    write_wad(out, &(wad_picture_source){"FACE1", small_image(0)}, 1);
}
