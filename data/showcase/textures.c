#include "data/showcase/textures.h"

/* ---- Masonry ---- */

/* A place on one stone of a wall. */
typedef struct stone {
    float inset;  /* texels from its nearest edge */
    float chance; /* its own */
    int row, column;
} stone;

/* Courses of stones in a running bond, whose upright joints stray by a share of a stone. */
static stone stone_at(spot at, float length, float height, float stray)
{
    const int row = (int)(at.y / height), count = (int)(at.width / length);
    const float x = wrap(at.x + length * (0.5f * (row % 2) + stray * chance(row, 0, 1)), at.width);
    float left = 0;
    for (int column = 0;; column++) {
        const float shift = column + 1 < count ? stray * (chance(row, column, 2) - 0.5f) : 0;
        const float right = length * (column + 1 + shift);
        if (x < right || column + 1 == count) {
            const float across = MIN(x - left, right - x);
            const float down = height / 2 - fabsf(centered(at.y, height));
            const float rounding = MAX(0, 3 - fabsf(across - down)) / 4;
            return (stone){MIN(across, down) - rounding, chance(row, column, 3), row, column};
        }
        left = right;
    }
}

/* Bevels a stone, chips its edges, pits its face, and sinks mortar round it. */
static texel dressed(spot at, stone block, hue row, float level)
{
    const int cells = (int)at.width / 16, seed = (int)(block.chance * 50);
    const float inset = block.inset - 2.2f * ease(noise(at, 2 * cells, 2 * cells, 4), 0.35f, 1);
    const float face = rough_noise(at, cells, 2 * cells, seed), bevel = ease(inset, 0, 3.5f);
    const float pit = ease(noise(at, 6 * cells, 6 * cells, 5) + face / 2, 0.8f, 1.1f);
    level += 0.15f * (block.chance - 0.5f) + 0.06f * face + 0.07f * rough_noise(at, 4, 2, 6);
    level = lerp(level * 0.5f, level, ease(inset, 0, 1.4f)) - 0.05f * pit;
    return (texel){.color = shade(row, level), .height = 2.2f * bevel + 1.3f * face - pit / 2};
}

static texel ashlar(spot at)
{
    return dressed(at, stone_at(at, 64, 32, 0.5f), HUE_SAND, 0.62f);
}

static texel basalt(spot at)
{
    return dressed(at, stone_at(at, 64, 32, 0.3f), HUE_SLATE, 0.66f);
}

static texel brick(spot at)
{
    const stone block = stone_at(at, 32, 16, 0);
    texel result = dressed(at, block, HUE_EARTH, 0.74f);
    result.color = v3_lerp(result.color, v3_mul(result.color, v3(1.15f, 0.85f, 0.9f)),
                           chance(block.row, block.column, 45));
    return result;
}

static texel voussoir(spot at)
{
    return dressed(at, stone_at(at, at.width, at.height, 0), HUE_CHALK, 0.68f);
}

static texel coping(spot at)
{
    return dressed(at, stone_at(at, 64, 32, 0), HUE_CHALK, 0.62f);
}

static texel paving(spot at)
{
    const stone slab = stone_at(at, 64, 64, 0.6f);
    texel result = dressed(at, slab, HUE_CHALK, 0.47f);
    const float growth = rough_noise(at, 5, 5, 7) + 0.4f * noise(at, 96, 96, 8);
    const float moss = ease(growth - slab.inset / 9, -0.15f, 0.1f);
    result.color = v3_lerp(result.color, shade(HUE_LEAF, 0.6f + growth / 4), moss);
    return result;
}

/* Thin wandering lines, from 0 to 1. */
static float veins(spot at, int seed)
{
    return 1 - ease(fabsf(rough_noise(at, 3, 3, seed)), 0, 0.06f);
}

static texel marble(spot at)
{
    const float level = 0.68f + 0.08f * rough_noise(at, 6, 3, 9) - 0.06f * veins(at, 10);
    return (texel){.color = shade(HUE_CHALK, level), .height = 0.4f * noise(at, 48, 48, 11)};
}

static texel fluted(spot at)
{
    texel result = marble(at);
    const float groove = 1 - ease(fabsf(centered(at.x, 8)), 0.5f, 3.5f);
    result.color = v3_scale(result.color, 1 - 0.16f * groove);
    result.height -= 1.5f * groove;
    return result;
}

/* Pale octagons, with dark diamonds between. */
static texel tiles(spot at)
{
    const float x = fabsf(centered(at.x, 64)), y = fabsf(centered(at.y, 64));
    const float corner = (x + y - 48) * (float)M_SQRT1_2;
    const float inset = corner > 0 ? corner : MIN(32 - MAX(x, y), -corner);
    const int seed = (int)(at.x / 64) + 2 * (int)(at.y / 64);
    const float grain = 0.08f * rough_noise(at, 6, 6, seed) - 0.07f * veins(at, 12 + seed);
    const q_vec3 color =
        corner > 0 ? shade(HUE_BLOOD, 0.5f - grain) : shade(HUE_CHALK, 0.6f + grain);
    return (texel){.color = v3_scale(color, 0.5f + 0.5f * ease(inset, 0, 1.3f)),
                   .height = ease(inset, 0, 2)};
}

static texel mosaic(spot at)
{
    const float own = chance((int)(at.x / 8), (int)(at.y / 8), 13);
    const float x = centered(floorf(at.x / 8) * 8 + 4, 64),
                y = centered(floorf(at.y / 8) * 8 + 4, 64);
    const float ring = fabsf(x) + fabsf(y);
    const float inset = 4 - MAX(fabsf(centered(at.x, 8)), fabsf(centered(at.y, 8)));
    const hue row = ring < 9 ? HUE_BRASS : ring == 32 ? HUE_BLUE : HUE_TEAL;
    return (texel){.color = shade(row, (inset < 1 ? 0.5f : 0.68f) + 0.18f * own),
                   .height = ease(inset, 0, 2)};
}

/* Overlapping scales. */
static texel shingles(spot at)
{
    int row = (int)(at.y / 16);
    float y = wrap(at.y, 16), x = at.x + 8 * (row % 2);
    if (y > 8 && hypotf(centered(x, 16), y - 8) > 8) {
        row++;
        y -= 16;
        x += 8;
    }
    const float own = chance((int)(wrap(x, at.width) / 16), row % (int)(at.height / 16), 14);
    const float level = 0.3f + 0.14f * own + 0.012f * y + 0.05f * rough_noise(at, 8, 8, 15);
    return (texel){.color = shade(HUE_TEAL, level), .height = -y / 5};
}

/* ---- Trims, 32 texels high ---- */

/* A half-round moulding along a band; 0 outside it. */
static float bead(float at, float middle, float radius)
{
    return sqrtf(MAX(0, radius * radius - (at - middle) * (at - middle)));
}

static texel cornice(spot at)
{
    const bool in_band = at.y > 12 && at.y < 23, tooth = fabsf(centered(at.x, 16)) < 5;
    const float height = in_band ? 3 * (tooth && at.y < 21)
                                 : bead(at.y, 3, 4) + bead(at.y, 9, 3) + bead(at.y, 27.5f, 4.5f);
    const float level = 0.42f + 0.25f * ease(height, 0, 3) + 0.07f * rough_noise(at, 12, 3, 16);
    return (texel){.color = shade(HUE_CHALK, level), .height = 0.7f * height};
}

/* Two brass waves that cross, on blue enamel. */
static texel frieze(spot at)
{
    const float wave = 7.5f * sinf(at.x * PI / 16), y = at.y - 16;
    const float slope = hypotf(1, 1.47f * cosf(at.x * PI / 16));
    const float metal =
        MAX(MAX(bead(fabsf(y), 14, 2.4f), bead(fabsf(y) / slope, fabsf(wave) / slope, 1.7f)),
            bead(hypotf(centered(at.x, 16), y), 0, 2.6f));
    const float wear = 0.1f * rough_noise(at, 12, 3, 17);
    return (texel){.color =
                       metal > 0 ? shade(HUE_BRASS, 0.66f + wear) : shade(HUE_BLUE, 0.42f + wear),
                   .height = metal};
}

static float distance_to_stroke(float x, float y, q_vec3 from, q_vec3 to)
{
    const q_vec3 along = v3_sub(to, from), point = v3(x, y, 0);
    const float share = v3_dot(v3_sub(point, from), along) / v3_dot(along, along);
    return v3_distance(point, v3_step(from, along, CLAMP(share, 0, 1)));
}

/* A stave with three twigs, picked by number. */
static float distance_to_rune(float x, float y, int number)
{
    float distance = distance_to_stroke(x, y, v3(0, -9, 0), v3(0, 9, 0));
    for (int twig = 0; twig < 3; twig++) {
        const float root = 6 * (twig - 1), side = chance(number, twig, 18) < 0.5f ? -5 : 5;
        const float tip = CLAMP(root + (chance(number, twig, 19) < 0.5f ? -6 : 6), -9, 9);
        distance = MIN(distance, distance_to_stroke(x, y, v3(0, root, 0), v3(side, tip, 0)));
    }
    return distance;
}

/* A glow runs along the band from frame to frame. */
static texel runes(spot at)
{
    const int number = (int)(at.x / 16);
    const float distance = distance_to_rune(centered(at.x, 16), at.y - 16, number);
    const float pulse = cosf((number - 2 * at.variant) * PI / 4);
    if (distance < 1.3f)
        return (texel){.color = shade(HUE_SPIRIT, 0.78f + 0.15f * pulse - 0.25f * distance),
                       .glows = true};
    const float rim = bead(fabsf(at.y - 16), 14.5f, 2.2f);
    const q_vec3 plate = shade(HUE_SLATE, 0.35f + 0.12f * rim + 0.08f * rough_noise(at, 12, 3, 20));
    return (texel){.color = v3_lerp(shade(HUE_BLUE, 0.6f), plate, ease(distance, 1, 3.5f)),
                   .height = rim + ease(distance, 1, 3)};
}

/* ---- Metal and wood ---- */

static texel iron(spot at)
{
    const float x = fabsf(centered(at.x, 64)), y = fabsf(centered(at.y, 64));
    const float inset = 32 - MAX(x, y), rivet = bead(hypotf(x - 25, y - 25), 0, 3);
    const float grain = rough_noise(at, 8, 8, 21);
    const float level = 0.25f + 0.4f * ease(inset, 0, 2) + 0.06f * (noise(at, 6, 96, 22) + rivet);
    const float rust = ease(grain - inset / 45, 0, 0.35f);
    return (texel){.color = v3_lerp(shade(HUE_SLATE, level), shade(HUE_EARTH, 0.6f), rust),
                   .height = 2 * ease(inset, 0, 3) + rivet + 0.5f * grain};
}

static texel brass(spot at)
{
    const float dents = scatter_at(at, 10, 10, 23).margin;
    return (texel){.color = shade(HUE_BRASS, 0.6f + 0.14f * rough_noise(at, 4, 4, 24)),
                   .height = -dents};
}

static texel wood(spot at)
{
    const int plank = (int)(at.x / 16);
    const float inset = 8 - fabsf(centered(at.x, 16));
    const float rings = sinf(at.x * 1.9f + 9 * noise(at, 8, 3, 25 + plank));
    const float level =
        0.58f + 0.16f * chance(plank, 0, 26) + 0.05f * rings + 0.07f * noise(at, 128, 6, 27);
    return (texel){.color = shade(HUE_EARTH, level * (0.4f + 0.6f * ease(inset, 0, 1.5f))),
                   .height = 1.5f * ease(inset, 0, 2) + 0.2f * rings};
}

/* Planks under studded straps. */
static texel door(spot at)
{
    const float y = centered(at.y, at.height);
    const float diamond = 13 - fabsf(centered(at.x, 64)) - fabsf(y);
    if (fabsf(y) > 6 && diamond < -4)
        return wood(at);
    const float stud = bead(hypotf(centered(at.x + 8, 16), y), 0, 3);
    const float level = 0.1f * rough_noise(at, 12, 12, 28);
    return (texel){.color = stud > 0 ? shade(HUE_BRASS, 0.7f) : shade(HUE_SLATE, 0.4f + level),
                   .height = 4 + stud};
}

/* Variants 0 and 1 blink while it waits; 2 is pressed. */
static texel button(spot at)
{
    const float x = centered(at.x, at.width), y = centered(at.y, at.height), radius = hypotf(x, y);
    if (radius < 15) {
        const float level = (at.variant == 1 ? 0.7f : 0.95f) - hypotf(x + 3, y + 4) / 32;
        return (texel){.color = shade(at.variant == 2 ? HUE_SPIRIT : HUE_FIRE, level),
                       .glows = true};
    }
    const float ring = bead(radius, 19, 4);
    return ring > 0 ? (texel){.color = shade(HUE_BRASS, 0.66f), .height = 2 + ring} : iron(at);
}

/* ---- Things with holes ---- */

static texel grate(spot at)
{
    const float bar =
        MAX(bead(centered(at.x + at.y, 32), 0, 3), bead(centered(at.x - at.y, 32), 0, 3));
    const float boss = bead(hypotf(centered(at.x + at.y, 32), centered(at.x - at.y, 32)), 0, 5.5f);
    return (texel){.color = boss > 0 ? shade(HUE_BRASS, 0.55f) : shade(HUE_SLATE, 0.4f),
                   .height = MAX(bar, boss),
                   .clear = bar + boss == 0};
}

static texel foliage(spot at)
{
    const scatter leaf = scatter_at(at, (int)at.width / 8, (int)at.height / 8, 29);
    const float level = 0.48f + 0.35f * leaf.chance - 0.2f * leaf.y + 0.15f * noise(at, 5, 5, 30);
    return (texel){.color = shade(HUE_LEAF, level * (0.55f + 0.45f * ease(leaf.margin, 0, 0.25f))),
                   .height = 2 * leaf.margin};
}

/* Leaves that hang in strands, thinning downwards and to the sides. */
static texel ivy(spot at)
{
    const scatter leaf = scatter_at(at, (int)at.width / 8, (int)at.height / 8, 29);
    spot stalk = at;
    stalk.x -= 8 * leaf.x;
    stalk.y -= 8 * leaf.y;
    const float side = 2 * stalk.x / at.width - 1;
    const float length = (0.62f + 0.4f * noise(stalk, 11, 1, 31)) * (1 - 1.2f * side * side);
    texel result = foliage(at);
    result.clear = stalk.y / at.height > length - 0.25f * leaf.chance ||
                   hypotf(leaf.x, leaf.y) > 0.85f - 0.45f * stalk.y / at.height;
    return result;
}

/* A drop within a ring, on a swallow-tailed cloth. */
static texel banner(spot at)
{
    const float x = fabsf(centered(at.x, at.width)), y = at.y - 76;
    const float hem = MIN(at.width / 2 - x, (at.height - 28 + 0.85f * x - at.y) * 0.76f);
    const bool drop = hypotf(x, y - 4) < 8.5f || (y < 1 && x < (y + 15) / 2);
    const bool gold = drop || fabsf(hypotf(x, y) - 19.5f) < 1.6f || fabsf(hem - 4.5f) < 1.3f ||
                      fabsf(at.y - 14) < 2 || x + fabsf(fabsf(y) - 36) < 5;
    const float fold = 0.09f * sinf(at.x * 0.3f + noise(at, 2, 3, 32)) * (0.3f + at.y / at.height);
    return (texel){.color = shade(gold ? HUE_BRASS : HUE_BLOOD, 0.72f + fold), .clear = hem < 0};
}

/* ---- Glass ---- */

static texel glass(spot at)
{
    const float lead = MIN(fabsf(centered(at.x + at.y, 64)), fabsf(centered(at.x - at.y, 64)));
    const float streak = 0.08f * sinf((at.x + at.y) * PI / 16) + 0.08f * noise(at, 4, 4, 33);
    return (texel){.color = lead < 1.5f ? shade(HUE_SLATE, 0.3f) : shade(HUE_TEAL, 0.85f + streak)};
}

/* A pane that glows, with lead round it. */
static texel pane(spot at, float inset, hue row, float level)
{
    if (inset < 1.2f)
        return (texel){.color = shade(HUE_SLATE, 0.2f)};
    const scatter shard = scatter_at(at, (int)at.width / 10, (int)at.height / 10, 34);
    level += 0.25f * (shard.chance - 0.5f) - 0.2f * (shard.margin < 0.1f);
    return (texel){.color = shade(row, level), .glows = true};
}

static texel rose(spot at)
{
    const float x = centered(at.x, at.width), y = centered(at.y, at.height), radius = hypotf(x, y);
    const float angle = centered(atan2f(y, x), PI / 6);
    const float along = radius * cosf(angle), across = fabsf(radius * sinf(angle));
    const float spoke = radius * sinf(PI / 12 - fabsf(angle));
    const struct {
        float inset, level;
        hue row;
    } lights[] = {
        {22 - radius, 0.85f, HUE_FIRE},
        {MIN(MIN(spoke - 2, radius - 27), along < 72 ? 99 : 17 - hypotf(along - 72, across)), 0.5f,
         HUE_SPIRIT},
        {15 - hypotf(radius - 106, spoke), 0.62f, HUE_FIRE},
        {7 - hypotf(along - 115, across), 0.7f, HUE_SPIRIT},
        {5 - hypotf(along - 98, across), 0.35f, HUE_FIRE},
    };
    float nearest = INFINITY;
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        if (lights[i].inset > 0)
            return pane(at, lights[i].inset, lights[i].row, lights[i].level);
        nearest = MIN(nearest, -lights[i].inset);
    }
    return (texel){.color = shade(HUE_CHALK, 0.55f), .height = MIN(nearest, 3)};
}

static texel stained(spot at)
{
    const float x = fabsf(centered(at.x, at.width)), y = centered(at.y, 64);
    const float border = x - 24, medal = 19 - hypotf(x, y);
    if (border > 0)
        return pane(at, border, HUE_FIRE, 0.4f);
    if (medal > 0)
        return pane(at, MIN(medal, fabsf(x + fabsf(y) - 12)), HUE_FIRE,
                    x + fabsf(y) < 12 ? 0.9f : 0.6f);
    return pane(at, -medal, HUE_SPIRIT, 0.42f);
}

static texel lantern(spot at)
{
    const float x = fabsf(centered(at.x, at.width)) / at.width,
                y = centered(at.y, at.height) / at.height;
    if (MAX(x, fabsf(y)) > 0.41f || x < 0.03f)
        return (texel){.color = shade(HUE_SLATE, 0.2f)};
    return (texel){.color = shade(HUE_FIRE, 1.02f - 0.7f * hypotf(x, y - 0.1f)), .glows = true};
}

/* ---- Liquids and sky ---- */

static spot swirled(spot at, float reach)
{
    const spot from = at;
    at.x += reach * noise(from, 4, 4, 35);
    at.y += reach * noise(from, 4, 4, 36);
    return at;
}

static texel water(spot at)
{
    const float crest = 1 - ease(scatter_at(swirled(at, 4), 3, 3, 37).margin, 0, 0.22f);
    return (texel){.color = shade(HUE_TEAL, 0.56f + 0.24f * crest + 0.08f * noise(at, 4, 4, 38))};
}

static texel lava(spot at)
{
    const float crust = ease(scatter_at(swirled(at, 3), 3, 3, 39).margin, 0, 0.4f);
    const float level = 0.8f - 0.42f * crust + 0.35f * rough_noise(at, 2, 2, 40);
    return (texel){.color = shade(HUE_FIRE, level), .glows = true};
}

static texel teleport(spot at)
{
    const float wisp = 1 - ease(fabsf(rough_noise(swirled(at, 6), 2, 2, 41)), 0, 0.3f);
    const bool spark = chance((int)at.x, (int)at.y, 42) > 0.992f;
    return (texel){.color = shade(HUE_SPIRIT, spark ? 1 : 0.05f + 0.6f * wisp * wisp),
                   .glows = true};
}

/* The left half is the near sheet: clouds, lit along the edge that faces the sunset. */
static texel sky(spot at)
{
    const bool is_near = at.x < at.width / 2;
    at.width /= 2;
    if (!is_near) {
        const float haze = rough_noise(at, 2, 4, 43);
        return (texel){.color = v3_lerp(shade(HUE_VIOLET, 0.6f + 0.25f * haze),
                                        shade(HUE_ROSE, 0.72f), ease(haze, 0, 0.7f))};
    }
    const float cloud = rough_noise(at, 3, 5, 44);
    at.x -= 2;
    at.y -= 2;
    const float lit = ease(cloud - rough_noise(at, 3, 5, 44), -0.15f, 0.25f);
    const q_vec3 body = v3_lerp(shade(HUE_ROSE, 0.66f), shade(HUE_PEACH, 0.8f), lit);
    return (texel){.color = v3_lerp(shade(HUE_VIOLET, 0.66f), body, ease(cloud, 0.02f, 0.3f)),
                   .clear = cloud < 0.06f};
}

/* A sky's holes are index 0. */
static q_image with_sky_holes(studio *art, q_image image)
{
    uint8_t *pixels = arena_copy(&art->pool, image.pixels, (size_t)image.width * image.height);
    for (uint32_t i = 0; i < image.width * image.height; i++)
        pixels[i] = pixels[i] == Q_PALETTE_CLEAR ? 0 : pixels[i];
    image.pixels = pixels;
    return image;
}

const mapbuild_texture *textures_paint(studio *art, size_t *count)
{
    static const struct {
        const char *name;
        painter *source;
        uint32_t width, height;
        int variant;
    } list[] = {
        {"ashlar", ashlar, 256, 256, 0},     {"basalt", basalt, 128, 128, 0},
        {"brick", brick, 128, 128, 0},       {"voussoir", voussoir, 48, 32, 0},
        {"coping", coping, 128, 128, 0},     {"paving", paving, 256, 256, 0},
        {"marble", marble, 128, 128, 0},     {"fluted", fluted, 128, 128, 0},
        {"tiles", tiles, 128, 128, 0},       {"mosaic", mosaic, 64, 64, 0},
        {"shingles", shingles, 128, 128, 0}, {"cornice", cornice, 128, 32, 0},
        {"frieze", frieze, 128, 32, 0},      {"+0runes", runes, 128, 32, 0},
        {"+1runes", runes, 128, 32, 1},      {"+2runes", runes, 128, 32, 2},
        {"+3runes", runes, 128, 32, 3},      {"iron", iron, 128, 128, 0},
        {"brass", brass, 64, 64, 0},         {"wood", wood, 128, 128, 0},
        {"door", door, 128, 128, 0},         {"+0button", button, 64, 64, 0},
        {"+1button", button, 64, 64, 1},     {"+abutton", button, 64, 64, 2},
        {"{grate", grate, 64, 64, 0},        {"foliage", foliage, 128, 128, 0},
        {"{ivy", ivy, 192, 192, 0},          {"{banner", banner, 64, 192, 0},
        {"glass", glass, 64, 64, 0},         {"rose", rose, 256, 256, 0},
        {"stained", stained, 64, 192, 0},    {"lantern", lantern, 32, 32, 0},
        {"*water", water, 64, 64, 0},        {"*lava", lava, 64, 64, 0},
        {"*teleport", teleport, 64, 64, 0},  {"sky_dusk", sky, 256, 128, 0},
    };
    mapbuild_texture *textures = arena_new(&art->pool, mapbuild_texture, COUNT_OF(list));
    for (size_t i = 0; i < COUNT_OF(list); i++) {
        const q_image image =
            paint(art, list[i].source, list[i].width, list[i].height, list[i].variant);
        textures[i] = (mapbuild_texture){
            list[i].name, list[i].source == sky ? with_sky_holes(art, image) : image};
    }
    *count = COUNT_OF(list);
    return textures;
}
