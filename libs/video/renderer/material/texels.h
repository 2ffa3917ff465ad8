/* Pixels on their way to a device: palette lookup, scaling and mip levels. */
#ifndef RENDERER_MATERIAL_TEXELS_H
#define RENDERER_MATERIAL_TEXELS_H

#include "quench/assets.h"

/* Owns its pixels, which free() releases. */
typedef struct texels {
    uint32_t width, height;
    q_rgba *pixels;
} texels;

/* The columns from `left` on. An indexed image goes through `colors`. */
texels texels_from_image(const q_image *image, uint32_t left, uint32_t width,
                         const q_palette *colors);
/* Gives clear pixels the colour of their neighbours, so that filtering leaves no fringe. */
void texels_bleed(texels *image);
/* Makes the next mip level. */
void texels_halve(texels *image);
void texels_resize(texels *image, uint32_t width, uint32_t height);

#endif
