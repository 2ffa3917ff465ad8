/* The pictures that the console needs. Each function appends a whole file. */
#ifndef SHOWCASE_SCREEN_H
#define SHOWCASE_SCREEN_H

#include "base/bytes.h"
#include "data/showcase/paint.h"

/* gfx.wad, from the text of font.txt. */
bool screen_write_wad(studio *art, const char *glyphs, writer *out, q_error *error);
void screen_write_backdrop(studio *art, writer *out);

#endif
