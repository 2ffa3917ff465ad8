#include "data/showcase/palette.h"

enum { ROW_LENGTH = 16, STOPS = 4 };

static const uint32_t stops[HUE_COUNT][STOPS] = {
    [HUE_GREY] = {0x000000, 0x4a4a4a, 0x9a9a9a, 0xf0f0f0},
    [HUE_EARTH] = {0x0e0906, 0x3a2818, 0x68492b, 0x9c7648},
    [HUE_SLATE] = {0x090a10, 0x2a2e3c, 0x505768, 0x868ea0},
    [HUE_LEAF] = {0x050b06, 0x1a3216, 0x3e5c24, 0x86983e},
    [HUE_BLOOD] = {0x100203, 0x480a0c, 0x801818, 0xb83428},
    [HUE_BRASS] = {0x171004, 0x5c4212, 0xaa822c, 0xf8e088},
    [HUE_RUST] = {0x1c0c08, 0x58281a, 0x9c5028, 0xf8c038},
    [HUE_SAND] = {0x261c14, 0x66523c, 0xa08662, 0xdcc498},
    [HUE_VIOLET] = {0x120e26, 0x362c60, 0x665090, 0xa888bc},
    [HUE_ROSE] = {0x281224, 0x68385c, 0xac607c, 0xec9c9c},
    [HUE_CHALK] = {0x201e1c, 0x625c54, 0xa29a8a, 0xe8e0cc},
    [HUE_TEAL] = {0x031014, 0x0e4450, 0x28848a, 0x90dcd0},
    [HUE_PEACH] = {0x40201c, 0xa05848, 0xec9464, 0xffe0a8},
    [HUE_BLUE] = {0x060a20, 0x162860, 0x34509c, 0x7894d8},
    [HUE_FIRE] = {0x380400, 0xb82804, 0xf88c18, 0xfff4c0},
    [HUE_SPIRIT] = {0x0c1050, 0x1858c0, 0x40c0f0, 0xf0ffff},
};

static q_vec3 unpack(uint32_t color)
{
    return v3(color >> 16, color >> 8 & 0xff, color & 0xff);
}

q_vec3 shade(hue row, float level)
{
    const float at = CLAMP(level, 0, 1) * (STOPS - 1);
    const int below = MIN((int)at, STOPS - 2);
    return v3_lerp(unpack(stops[row][below]), unpack(stops[row][below + 1]), at - below);
}

q_palette palette_create(void)
{
    q_palette palette;
    for (int i = 0; i < Q_PALETTE_CLEAR; i++) {
        const hue row = i / ROW_LENGTH;
        const float step = (float)(i % ROW_LENGTH) / (ROW_LENGTH - (row == HUE_SPIRIT ? 2 : 1));
        const q_vec3 color = shade(row, row >= HUE_VIOLET && row <= HUE_BLUE ? 1 - step : step);
        palette.colors[i] =
            (q_rgba){lroundf(color.x), lroundf(color.y), lroundf(color.z), UINT8_MAX};
    }
    palette.colors[Q_PALETTE_CLEAR] = palette.colors[0];
    return palette;
}

uint8_t palette_nearest(const q_palette *palette, q_vec3 color, bool glows)
{
    const int end = glows ? Q_PALETTE_CLEAR : Q_PALETTE_FULLBRIGHT;
    int best = 0;
    float least = INFINITY;
    for (int i = glows ? Q_PALETTE_FULLBRIGHT : 1; i < end; i++) {
        const q_rgba known = palette->colors[i];
        const float r = known.r - color.x, g = known.g - color.y, b = known.b - color.z;
        /* A speck of the wrong hue shows more than one of the wrong brightness. */
        const float error = r * r + g * g + b * b + 2 * ((r - g) * (r - g) + (g - b) * (g - b));
        if (error < least) {
            least = error;
            best = i;
        }
    }
    return (uint8_t)best;
}
