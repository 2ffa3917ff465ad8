/* WAD2 archives, such as gfx.wad. */
#ifndef FORMATS_WAD_H
#define FORMATS_WAD_H

#include "base/arena.h"
#include "quench/assets.h"

typedef enum wad_lump_type { WAD_LUMP_PICTURE = 'B', WAD_LUMP_TEXTURE = 'D' } wad_lump_type;

enum { WAD_FONT_SIDE = 128 }; /* "conchars": 16 x 16 glyphs, stored with no header */

typedef struct wad_lump {
    char name[17]; /* lower case */
    wad_lump_type type;
    q_bytes data;
} wad_lump;

typedef struct wad {
    const char *name;
    const wad_lump *lumps;
    uint32_t lump_count;
} wad;

/* Returns NULL on failure. */
const wad *wad_load(arena *pool, const char *name, q_bytes file, q_error *error);
/* The first lump of that name, in any case, or NULL. */
const wad_lump *wad_find(const wad *archive, const char *name);
/* A picture lump, copied into `pool`. "conchars" is one too: its holes, stored as index 0, become
 * Q_PALETTE_CLEAR. */
bool wad_picture(arena *pool, const wad *archive, const char *name, q_image *image, q_error *error);

#endif
