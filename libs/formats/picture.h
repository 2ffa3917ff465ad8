/* Palettes, .lmp pictures and PNG. */
#ifndef FORMATS_PICTURE_H
#define FORMATS_PICTURE_H

#include "base/arena.h"
#include "base/bytes.h"
#include "quench/assets.h"

enum { PICTURE_MAX_SIDE = 8192 }; /* in every format that is read */

/* From gfx/palette.lmp. Every colour is opaque, Q_PALETTE_CLEAR too. */
bool palette_load(const char *name, q_bytes file, q_palette *palette, q_error *error);
/* An .lmp file: a width, a height and indices. */
bool picture_load(arena *pool, const char *name, q_bytes file, q_image *image, q_error *error);
/* Appends an RGBA image as a PNG file, favouring speed over size. Alpha is left out. */
bool picture_write_png(writer *out, const q_image *image, q_error *error);

#endif
