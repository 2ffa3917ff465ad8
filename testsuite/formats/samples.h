/* Small files, put together field by field. */
#ifndef TESTSUITE_FORMATS_SAMPLES_H
#define TESTSUITE_FORMATS_SAMPLES_H

#include "formats/bsp_loader.h"

/* Solid below z = 0. Above, water (leaf 2) where x < 64 and air (leaf 1) beyond. One face, from
 * (0, 0) to (64, 32) on the floor, has 5 x 3 luxels in two styles; luxel n has the value n. The
 * water sees both leafs, the air itself. The texture is 8 x 8, and texel n has the value n. */
typedef struct sample_map {
    bsp_dialect dialect;
    writer lumps[LUMP_COUNT];
    writer lit;
    arena pool;
    q_error warning, error;
} sample_map;

enum { SAMPLE_LUXELS = 30 };

/* Where fields lie, in 32-bit words: in BSP2's records, and in the texture lump. */
enum { FACE_PLANE, FACE_SIDE, FACE_FIRST, FACE_COUNT, FACE_TEXINFO, FACE_STYLES, FACE_LIGHT };
enum { NODE_PLANE, NODE_FRONT, NODE_BACK, NODE_FIRST = 9, NODE_COUNT, NODE_WORDS };
enum { LEAF_CONTENTS, LEAF_ROW, LEAF_FIRST = 8, LEAF_COUNT, LEAF_WORDS = 11 };
enum { MODEL_ROOTS = 9, MODEL_LEAFS = 13, MODEL_FIRST, MODEL_COUNT };
enum { TEXINFO_OFFSET = 3, TEXINFO_TEXTURE = 8, TEXINFO_FLAGS };
enum { TEXTURES_COUNT, TEXTURE_AT, TEXTURE_NAME, TEXTURE_WIDTH = 6, TEXTURE_PIXELS = 8 };

sample_map sample_map_create(bsp_dialect dialect);
void sample_map_free(sample_map *sample);
void sample_map_write(const sample_map *sample, writer *out);
/* Checks the promises of what loads. */
const q_bsp *sample_map_load(sample_map *sample);
/* A clip node on the plane z = 24. */
void sample_add_clipnode(sample_map *sample, int32_t front, int32_t back);
void sample_add_node(sample_map *sample, uint32_t plane, int32_t front, int32_t back,
                     uint32_t face_count);

void sample_set(writer *bytes, size_t word, uint32_t value);
void sample_set_float(writer *bytes, size_t word, float value);

/* A tetrahedron with two skins and two frames, the second of each a group. */
void sample_mdl(writer *out);
/* A single picture, then a group of two. */
void sample_sprite(writer *out);
/* "FACE1", 3 x 2. */
void sample_wad(writer *out);

#endif
