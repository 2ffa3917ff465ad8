#include "renderer/material/material.h"

#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

enum {
    TEXTURED = FEATURE_SAMPLED | FEATURE_ALBEDO,
    RAMP = 16,           /* the palette's colours come in rows of so many */
    FIRST_DARKENING = 8, /* rows from here on start bright */
    SKY_CLEAR = 0,
    PARTICLE_SIZE = 32,
};

static bool has_prefix(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static texels whole(const q_image *image, const q_palette *colors)
{
    return texels_from_image(image, 0, image->width, colors);
}

static bool has_fullbrights(const q_image *image, bool holes)
{
    bool used[256] = {0};
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        used[image->pixels[i]] = true;
    return memchr(used + Q_PALETTE_FULLBRIGHT, true, COUNT_OF(used) - Q_PALETTE_FULLBRIGHT - holes);
}

static texels with_holes(const q_image *image, q_palette colors)
{
    colors.colors[Q_PALETTE_CLEAR] = (q_rgba){0};
    texels made = whole(image, &colors);
    texels_bleed(&made);
    return made;
}

/* Alpha is free to mark the fullbright texels, which then cost no second fetch. */
static material_draft solid(const q_image *image, const q_palette *palette)
{
    material_draft draft = {.material = {.features = TEXTURED, .queue = QUEUE_SOLID}};
    q_palette colors = *palette;
    if (has_fullbrights(image, false)) {
        draft.material.features |= FEATURE_GLOW_MASK;
        for (size_t i = 0; i < Q_PALETTE_FULLBRIGHT; i++)
            colors.colors[i].a = 0;
    }
    draft.layers[0] = whole(image, &colors);
    return draft;
}

static material_draft cut_out(const q_image *image, const q_palette *palette)
{
    material_draft draft = {
        .material = {.features = TEXTURED | FEATURE_CUTOUT, .queue = QUEUE_CUTOUT}};
    q_palette albedo = *palette, emission = {0};
    if (has_fullbrights(image, true)) {
        draft.material.features |= FEATURE_LAYERED | FEATURE_EMISSION;
        for (size_t i = Q_PALETTE_FULLBRIGHT; i < Q_PALETTE_CLEAR; i++) {
            emission.colors[i] = palette->colors[i];
            albedo.colors[i] = (q_rgba){.a = 255};
        }
        draft.layers[1] = whole(image, &emission);
    }
    draft.layers[0] = with_holes(image, albedo);
    return draft;
}

/* The right half is the back sheet. */
static material_draft sky(const q_image *image, const q_palette *palette)
{
    const uint32_t half = MAX(image->width / 2, 1);
    q_palette front = *palette;
    front.colors[SKY_CLEAR].a = 0;
    material_draft draft = {
        .material = {.features = FEATURE_SKY | FEATURE_LAYERED,
                     .queue = QUEUE_SKY,
                     .filter = FILTER_FLAT},
        .layers = {texels_from_image(image, image->width - half, half, palette),
                   texels_from_image(image, 0, half, &front)},
    };
    texels_bleed(&draft.layers[1]);
    return draft;
}

static material_draft turbulent(const char *name, const q_image *image, const q_palette *palette)
{
    const liquid kind = has_prefix(name, "*lava")    ? LIQUID_LAVA
                        : has_prefix(name, "*slime") ? LIQUID_SLIME
                        : has_prefix(name, "*tele")  ? LIQUID_TELEPORTER
                                                     : LIQUID_WATER;
    return (material_draft){
        .material = {.features = TEXTURED | FEATURE_WARP, .queue = QUEUE_TURBULENT, .liquid = kind},
        .layers = {whole(image, palette)},
    };
}

material_draft material_for_texture(const q_bsp_texture *texture, const q_palette *palette)
{
    static const uint8_t checks[] = {Q_PALETTE_CLEAR, 0, 0, Q_PALETTE_CLEAR};
    static const q_image missing = {2, 2, Q_PIXELS_INDEXED, checks};
    const q_image *image = texture->image.pixels ? &texture->image : &missing;
    if (has_prefix(texture->name, "sky"))
        return sky(image, palette);
    if (has_prefix(texture->name, "*"))
        return turbulent(texture->name, image, palette);
    material_draft draft =
        has_prefix(texture->name, "{") ? cut_out(image, palette) : solid(image, palette);
    if (image == &missing)
        draft.material.filter = FILTER_CRISP;
    return draft;
}

material_draft material_for_skin(const q_image *skin, bool holes, const q_palette *palette)
{
    material_draft draft = holes ? cut_out(skin, palette) : solid(skin, palette);
    if (!holes)
        draft.material.queue = QUEUE_MODELS;
    return draft;
}

material_draft material_for_sprite(const q_image *image, const q_palette *palette)
{
    return (material_draft){
        .material = {.features = TEXTURED | FEATURE_CUTOUT,
                     .queue = QUEUE_CUTOUT,
                     .filter = FILTER_FLAT,
                     .clamp = true},
        .layers = {with_holes(image, *palette)},
    };
}

material_draft material_for_picture(const q_image *image, const q_palette *palette)
{
    q_palette colors = *palette;
    colors.colors[Q_PALETTE_CLEAR] = (q_rgba){0};
    return (material_draft){
        .material = {.features = TEXTURED | FEATURE_SEE_THROUGH,
                     .queue = QUEUE_OVERLAY,
                     .filter = FILTER_CRISP},
        .layers = {whole(image, &colors)},
    };
}

material_draft material_for_round_particle(void)
{
    const float radius = PARTICLE_SIZE / 2.0f, soft_edge = 2;
    const texels disc = {PARTICLE_SIZE, PARTICLE_SIZE,
                         mem_new(q_rgba, PARTICLE_SIZE * PARTICLE_SIZE)};
    for (uint32_t y = 0; y < PARTICLE_SIZE; y++)
        for (uint32_t x = 0; x < PARTICLE_SIZE; x++) {
            const float depth = (radius - hypotf(x + 0.5f - radius, y + 0.5f - radius)) / soft_edge;
            disc.pixels[y * PARTICLE_SIZE + x] = (q_rgba){255, 255, 255, byte_of_unit(depth)};
        }
    return (material_draft){
        .material = {.features = TEXTURED | FEATURE_SEE_THROUGH,
                     .queue = QUEUE_TRANSLUCENT,
                     .filter = FILTER_SMOOTH,
                     .clamp = true},
        .layers = {disc},
    };
}

material_draft material_for_white(void)
{
    const texels white = {1, 1, mem_new(q_rgba, 1)};
    *white.pixels = (q_rgba){255, 255, 255, 255};
    return (material_draft){
        .material = {.features = TEXTURED, .queue = QUEUE_SOLID, .filter = FILTER_CRISP},
        .layers = {white},
    };
}

static void copy_ramp(q_rgba *to, const q_palette *palette, uint32_t row)
{
    for (uint32_t i = 0; i < RAMP; i++)
        to[i] = palette->colors[row * RAMP + (row < FIRST_DARKENING ? i : RAMP - 1 - i)];
}

q_palette material_player_palette(const q_palette *palette, uint8_t top, uint8_t bottom)
{
    q_palette colors = *palette;
    copy_ramp(colors.colors + Q_PALETTE_SHIRT, palette, top % RAMP);
    copy_ramp(colors.colors + Q_PALETTE_PANTS, palette, bottom % RAMP);
    return colors;
}
