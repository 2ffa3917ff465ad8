/* The map's textures. Walls are drawn at two texels to a unit. */
#ifndef SHOWCASE_TEXTURES_H
#define SHOWCASE_TEXTURES_H

#include "data/showcase/paint.h"
#include "tools/mapbuild/mapbuild.h"

/* They lie in the studio's arena. */
const mapbuild_texture *textures_paint(studio *art, size_t *count);

#endif
