/* The parts of a BSP file, for its loader and its builder. */
#ifndef FORMATS_BSP_LUMPS_H
#define FORMATS_BSP_LUMPS_H

/* In the order of the file's header. */
typedef enum bsp_lump_id {
    LUMP_ENTITIES,
    LUMP_PLANES,
    LUMP_TEXTURES,
    LUMP_VERTICES,
    LUMP_VISIBILITY,
    LUMP_NODES,
    LUMP_TEXINFOS,
    LUMP_FACES,
    LUMP_LIGHT,
    LUMP_CLIPNODES,
    LUMP_LEAFS,
    LUMP_MARKS,
    LUMP_EDGES,
    LUMP_FACE_EDGES,
    LUMP_SUBMODELS,
    LUMP_COUNT,
} bsp_lump_id;

#endif
