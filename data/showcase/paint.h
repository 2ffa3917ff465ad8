/* Pictures from functions that give each texel a colour and a height. */
#ifndef SHOWCASE_PAINT_H
#define SHOWCASE_PAINT_H

#include "base/arena.h"
#include "data/showcase/palette.h"

/* The centre of a texel, from the top left corner of a picture of some size. */
typedef struct spot {
    float x, y, width, height;
    int variant; /* a frame, or whatever else tells apart the pictures of one painter */
} spot;

typedef struct texel {
    q_vec3 color;
    float height; /* in texels; slopes are shaded as if lit from the top left */
    bool glows, clear;
} texel;

typedef texel painter(spot at);

typedef struct studio {
    arena pool;
    q_palette palette;
    uint8_t *matches; /* the indices found so far for colours of six bits a part */
} studio;

/* Free its arena when done. */
void studio_open(studio *art);
q_image paint(studio *art, painter *source, uint32_t width, uint32_t height, int variant);

/* From 0 to 1, and the same for the same arguments. */
float chance(int a, int b, int seed);
/* From -1 to 1, with so many bumps across and down; it tiles. */
float noise(spot at, int across, int down, int seed);
/* The same, with finer and finer detail. */
float rough_noise(spot at, int across, int down, int seed);

/* The nearest of some points that are scattered, one to each square of a grid that tiles. */
typedef struct scatter {
    float x, y;   /* from that point, in squares */
    float margin; /* how much further the second nearest is */
    float chance; /* its own */
} scatter;

scatter scatter_at(spot at, int across, int down, int seed);

/* From 0 at `low` to 1 at `high`, smoothly. */
static inline float ease(float value, float low, float high)
{
    const float t = CLAMP((value - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline float wrap(float value, float period)
{
    return value - period * floorf(value / period);
}

/* From the middle of the nearest repeat of a period. */
static inline float centered(float value, float period)
{
    return wrap(value, period) - period / 2;
}

#endif
