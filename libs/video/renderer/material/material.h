/* Materials: how a surface is shaded. Quake's own textures get generated ones. */
#ifndef RENDERER_MATERIAL_MATERIAL_H
#define RENDERER_MATERIAL_MATERIAL_H

#include "renderer/graph/graph.h"
#include "renderer/material/texels.h"
#include "renderer/shadergen/features.h"

typedef enum liquid {
    LIQUID_NONE,
    LIQUID_WATER,
    LIQUID_SLIME,
    LIQUID_LAVA,
    LIQUID_TELEPORTER,
    LIQUID_COUNT,
} liquid;

typedef enum material_filter {
    FILTER_MIPPED, /* as the user chose */
    FILTER_FLAT,   /* likewise, with no mip levels */
    FILTER_CRISP,  /* nearest, whatever the user chose */
    FILTER_SMOOTH, /* linear, whatever the user chose */
} material_filter;

typedef struct material {
    feature_set features;
    queue queue;   /* where it goes while it is opaque */
    liquid liquid; /* whose opacity it has */
    material_filter filter;
    bool clamp;
    /* With FEATURE_LAYERED: one array texture, or two textures where a device has no arrays. */
    gpu_texture *textures[2];
} material;

/* A material that is not on a device yet, and the pixels of its layers. */
typedef struct material_draft {
    material material;
    texels layers[2];
} material_draft;

/* By its name: sky, *liquid, {fence or wall. */
material_draft material_for_texture(const q_bsp_texture *texture, const q_palette *palette);
material_draft material_for_skin(const q_image *skin, bool holes, const q_palette *palette);
material_draft material_for_sprite(const q_image *image, const q_palette *palette);
material_draft material_for_picture(const q_image *image, const q_palette *palette);
material_draft material_for_round_particle(void);
material_draft material_for_white(void);

/* The palette in which a skin shows a player's colours. */
q_palette material_player_palette(const q_palette *palette, uint8_t top, uint8_t bottom);

#endif
