/* Animated models. */
#ifndef FORMATS_MDL_H
#define FORMATS_MDL_H

#include "base/arena.h"
#include "quench/assets.h"

enum {
    MDL_MAX_VERTICES = 65535, /* in the file: splitting the seam may double them */
    MDL_MAX_POSES = 2048,
};

/* Triangles come ordered for a vertex cache, and vertices in order of first use. Returns NULL on
 * failure. */
const q_mdl *mdl_load(arena *pool, const char *name, q_bytes file, q_error *error);

#endif
