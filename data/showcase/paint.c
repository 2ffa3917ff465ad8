#include "data/showcase/paint.h"

enum { MATCH_BITS = 6, MATCH_STEP = 256 >> MATCH_BITS, OCTAVES = 4 };
#define RELIEF 0.22f /* brightness gained for a slope of one */
#define GRAIN 5.0f   /* of the noise that hides the palette's steps */

void studio_open(studio *art)
{
    *art = (studio){.palette = palette_create()};
    art->matches = arena_new(&art->pool, uint8_t, 2 << 3 * MATCH_BITS);
}

static uint8_t match(studio *art, q_vec3 color, bool glows)
{
    size_t key = glows;
    for (int i = 0; i < 3; i++) {
        const int part = (int)CLAMP(color.v[i], 0, UINT8_MAX) / MATCH_STEP;
        key = key << MATCH_BITS | part;
        color.v[i] = (part + 0.5f) * MATCH_STEP;
    }
    if (!art->matches[key])
        art->matches[key] = palette_nearest(&art->palette, color, glows);
    return art->matches[key];
}

q_image paint(studio *art, painter *source, uint32_t width, uint32_t height, int variant)
{
    texel *texels = mem_new(texel, width * height);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            texels[y * width + x] = source((spot){x + 0.5f, y + 0.5f, width, height, variant});

    uint8_t *pixels = arena_new(&art->pool, uint8_t, width * height);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) {
            const texel *row = &texels[y * width], here = row[x];
            const float across = row[(x + 1) % width].height - row[(x + width - 1) % width].height;
            const float down = texels[(y + 1) % height * width + x].height -
                               texels[(y + height - 1) % height * width + x].height;
            const float light = here.glows ? 1 : 1 + RELIEF * (across / 4 + down / 2);
            const float grain = GRAIN * (chance(x, y, 0) - 0.5f);
            const q_vec3 color =
                v3_add(v3_scale(here.color, CLAMP(light, 0.45f, 1.45f)), v3(grain, grain, grain));
            pixels[y * width + x] = here.clear ? Q_PALETTE_CLEAR : match(art, color, here.glows);
        }
    free(texels);
    return (q_image){width, height, Q_PIXELS_INDEXED, pixels};
}

float chance(int a, int b, int seed)
{
    rng random = {(uint64_t)(uint16_t)a << 40 | (uint64_t)(uint16_t)b << 20 | (uint16_t)seed};
    return rng_unit(&random);
}

static int tiled(int index, int count)
{
    return (index % count + count) % count;
}

float noise(spot at, int across, int down, int seed)
{
    const float x = at.x / at.width * across, y = at.y / at.height * down;
    const int left = (int)floorf(x), top = (int)floorf(y);
    float rows[2];
    for (int i = 0; i < 2; i++) {
        const int row = tiled(top + i, down);
        rows[i] = lerp(chance(tiled(left, across), row, seed),
                       chance(tiled(left + 1, across), row, seed), ease(x - left, 0, 1));
    }
    return 2 * lerp(rows[0], rows[1], ease(y - top, 0, 1)) - 1;
}

float rough_noise(spot at, int across, int down, int seed)
{
    float sum = 0, weight = 0.5f;
    for (int octave = 0; octave < OCTAVES; octave++) {
        sum += weight * noise(at, across << octave, down << octave, seed + 100 * octave);
        weight *= 0.6f;
    }
    return sum;
}

scatter scatter_at(spot at, int across, int down, int seed)
{
    const float x = at.x / at.width * across, y = at.y / at.height * down;
    scatter nearest = {0};
    float first = INFINITY, second = INFINITY;
    for (int row = (int)floorf(y) - 1; row <= (int)floorf(y) + 1; row++)
        for (int column = (int)floorf(x) - 1; column <= (int)floorf(x) + 1; column++) {
            const int a = tiled(column, across), b = tiled(row, down);
            const float dx = x - column - chance(a, b, seed), dy = y - row - chance(a, b, seed + 1);
            const float distance = hypotf(dx, dy);
            second = MIN(second, MAX(first, distance));
            if (distance < first) {
                first = distance;
                nearest = (scatter){.x = dx, .y = dy, .chance = chance(a, b, seed + 2)};
            }
        }
    nearest.margin = second - first;
    return nearest;
}
