/* Features: the steps that shading is made of. A set of them selects a program. */
#ifndef RENDERER_SHADERGEN_FEATURES_H
#define RENDERER_SHADERGEN_FEATURES_H

#include "renderer/device/gpu.h"

/* In the order that they apply. */
typedef enum feature {
    FEATURE_MESH = 1 << 0,    /* stream 0 holds mesh_vertex */
    FEATURE_PAINTED = 1 << 1, /* and their colours count */
    FEATURE_POSED = 1 << 2,   /* stream 0 holds an MDL's q_uv */
    FEATURE_PLACED = 1 << 3,  /* stream 1 holds instances */
    FEATURE_SAMPLED = 1 << 4, /* there are texture coordinates */
    FEATURE_WARP = 1 << 5,
    FEATURE_LAYERED = 1 << 6, /* the image has two layers */
    FEATURE_LIGHTMAP = 1 << 7,
    FEATURE_VERTEX_LIGHT = 1 << 8,
    FEATURE_GLOW_MASK = 1 << 9,    /* the albedo's alpha marks the texels that ignore light */
    FEATURE_SEE_THROUGH = 1 << 10, /* the albedo's alpha is its opacity */
    FEATURE_DULL = 1 << 11,        /* emission takes light as albedo does */
    FEATURE_ALBEDO = 1 << 12,
    FEATURE_CUTOUT = 1 << 13,
    FEATURE_EMISSION = 1 << 14,
    FEATURE_SKY = 1 << 15,
    FEATURE_TINT = 1 << 16,
    FEATURE_FOG = 1 << 17,
    FEATURE_CORRECTION = 1 << 18,
} feature;

enum { FEATURE_COUNT = 19 };

typedef uint32_t feature_set;

typedef enum texture_role {
    TEXTURE_NONE,
    TEXTURE_IMAGE,
    TEXTURE_SECOND_LAYER, /* a texture of its own, for fixed function */
    TEXTURE_LIGHTMAP,
    TEXTURE_POSES,
    TEXTURE_FRAME,
    TEXTURE_ROLE_COUNT,
} texture_role;

/* A pipeline but for its state, and what to bind to each of its textures. */
typedef struct recipe {
    gpu_pipeline_desc pipeline;
    texture_role roles[GPU_MAX_TEXTURES];
} recipe;

typedef struct feature_attribute {
    const char *declaration;
    gpu_attribute source;
} feature_attribute;

typedef enum feature_stages { STAGE_VERTEX = 1, STAGE_FRAGMENT = 2 } feature_stages;

typedef struct feature_row {
    const char *name; /* of its .glsl file and of the function there; defines HAS_NAME */
    feature_stages stages;
    texture_role texture;
    feature_attribute attributes[4];
    const char *varying;
    /* What fixed function does: with combiners, with the CPU's vertex stage, or both. */
    void (*combine)(recipe *fixed, feature_set features);
    bool cpu;
} feature_row;

/* Row n is for the feature 1 << n. */
extern const feature_row feature_table[FEATURE_COUNT];

/* Where a role's texture is bound; adds it if it is new. */
uint32_t recipe_texture(recipe *target, texture_role role);
/* Whether fixed function needs the CPU's vertex stage for these. */
bool features_need_cpu(feature_set features);

#endif
