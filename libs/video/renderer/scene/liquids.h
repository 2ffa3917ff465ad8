/* How opaque each of a map's liquids is. */
#ifndef RENDERER_SCENE_LIQUIDS_H
#define RENDERER_SCENE_LIQUIDS_H

#include "renderer/material/material.h"
#include "renderer/settings.h"

typedef struct map_liquids {
    float alpha[LIQUID_COUNT];      /* as worldspawn sets it, or negative */
    bool see_through[LIQUID_COUNT]; /* the map's visibility data reaches through its surface */
} map_liquids;

typedef struct liquid_opacity {
    float of[LIQUID_COUNT];
} liquid_opacity;

map_liquids liquids_read(const q_bsp *map);
/* `liquids` is the world's, or NULL. */
liquid_opacity liquids_opacity(const map_liquids *liquids, const settings *user);

#endif
