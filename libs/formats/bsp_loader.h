/* What the parts of the BSP loader share. */
#ifndef FORMATS_BSP_LOADER_H
#define FORMATS_BSP_LOADER_H

#include "formats/bsp.h"
#include "formats/bsp_lumps.h"
#include "formats/fields.h"

typedef enum bsp_dialect { BSP_29, BSP_2PSB, BSP_BSP2, BSP_DIALECTS } bsp_dialect;

/* Records may point at the same data, but this many times over at most, so that the work that a
 * map causes stays in proportion to its size. */
enum { BSP_MAX_REUSE = 16 };

typedef struct bsp_lump {
    q_bytes bytes;
    uint32_t count; /* of records */
} bsp_lump;

typedef struct bsp_loader {
    arena *pool;
    arena scratch; /* freed when loading ends */
    q_bsp *map;
    bsp_dialect dialect;
    bsp_lump lumps[LUMP_COUNT];
    const q_plane *planes;
    q_error *warning, *error;
} bsp_loader;

static inline reader bsp_lump_reader(const bsp_loader *loader, bsp_lump_id id)
{
    return reader_of(loader->lumps[id].bytes);
}

/* A field that is 16 bits in version 29, and 32 in the others. */
static inline uint32_t bsp_read_index(const bsp_loader *loader, reader *in)
{
    return loader->dialect == BSP_29 ? read_u16(in) : read_u32(in);
}

/* Keeps the first warning. */
#define bsp_warn(loader, ...)                                                                      \
    ((loader)->warning->text[0] ? (void)0 : error_format((loader)->warning, __VA_ARGS__))

/* The steps, in order: each fills in its part of the map, and relies on those before it. */
void bsp_load_textures(bsp_loader *loader);
bool bsp_load_faces(bsp_loader *loader);
bool bsp_load_trees(bsp_loader *loader);

#endif
