/* Maps: BSP 29, BSP2 and 2PSB.
 *
 * Every loader in this folder allocates its result in the caller's arena and keeps no pointer into
 * its arguments. One that fails sets an error that starts with `name`, and may have used some of
 * the arena. */
#ifndef FORMATS_BSP_H
#define FORMATS_BSP_H

#include "base/arena.h"
#include "quench/assets.h"

enum {
    BSP_MAX_DEPTH = 2048,     /* nodes from a root to a leaf, in any hull: walks may recurse */
    BSP_MAX_LIGHT_SIDE = 256, /* luxels; a larger face has no lightmap */
    BSP_LUXEL_TEXELS = 16,
};

/* `lit` is the map's .lit file, or empty. `warning`, unless NULL, gets the first fault that was
 * worked round, or
 * "". Returns NULL on failure.
 *
 * Beyond what assets.h says: no two faces share corners, no two nodes share faces, and every leaf
 * of the world has a bit in a visibility row. A submodel's bounds are those that game code expects,
 * a unit larger each way than the file's. */
const q_bsp *bsp_load(arena *pool, const char *name, q_bytes file, q_bytes lit, q_error *warning,
                      q_error *error);

#endif
