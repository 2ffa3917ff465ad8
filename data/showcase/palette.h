/* The showcase's colours, laid out as engines expect of Quake's. */
#ifndef SHOWCASE_PALETTE_H
#define SHOWCASE_PALETTE_H

#include "base/maths.h"
#include "quench/assets.h"

/* Each is a row of 16 indices. */
typedef enum hue {
    HUE_GREY,
    HUE_EARTH,
    HUE_SLATE,
    HUE_LEAF,
    HUE_BLOOD,
    HUE_BRASS,
    HUE_RUST,
    HUE_SAND,
    HUE_VIOLET, /* from here to HUE_BLUE, rows run from bright to dark */
    HUE_ROSE,
    HUE_CHALK,
    HUE_TEAL,
    HUE_PEACH,
    HUE_BLUE,
    HUE_FIRE, /* these two ignore light */
    HUE_SPIRIT,
    HUE_COUNT
} hue;

/* A colour of a row, 0 to 255 a part, from 0 for its darkest to 1 for its brightest. */
q_vec3 shade(hue row, float level);
q_palette palette_create(void);
/* Among the indices that ignore light, or among the others. Never 0, which is a hole in fonts and
 * skies. */
uint8_t palette_nearest(const q_palette *palette, q_vec3 color, bool glows);

#endif
