/* One frame, as const data. A renderer keeps no pointer into it. */
#ifndef QUENCH_FRAME_H
#define QUENCH_FRAME_H

#include "quench/types.h"

/* A renderer's own copies of assets. */
typedef struct q_model q_model;
typedef struct q_picture q_picture;

enum { Q_STYLES = 256 };

typedef enum q_entity_flags {
    Q_ENTITY_WEAPON = 1 << 0,     /* in the viewer's hands: never hidden by walls, never black */
    Q_ENTITY_PLAYER = 1 << 1,     /* never quite black */
    Q_ENTITY_STATIC = 1 << 2,     /* scenery: a brush model flush with a wall shows in front */
    Q_ENTITY_COLORS = 1 << 3,     /* the skin takes top_color and bottom_color */
    Q_ENTITY_FULLBRIGHT = 1 << 4, /* an MDL that ignores light */
    Q_ENTITY_NO_BLEND = 1 << 5,   /* an MDL whose poses snap, as flames do */
} q_entity_flags;

/* The renderer culls: pass every entity that may be seen. */
typedef struct q_entity {
    const q_model *model;
    uint32_t submodel; /* of a map: n for the model "*n" */
    uint32_t id;       /* small, and the same from frame to frame; 0 if it does not last */
    q_entity_flags flags;
    q_vec3 origin;
    q_vec3 angles;    /* as QuakeC has them: positive pitch tips an MDL up, and the rest down */
    float scale;      /* 1 is the model's own size */
    q_color colormod; /* multiplies the colour (of an MDL, its light); alpha below 1 blends */
    uint32_t frame;   /* out of range means 0; above 0, a brush model shows alternate textures */
    uint32_t previous_frame;
    float previous_weight; /* how much of previous_frame still shows, 0 to 1 */
    float phase;           /* seconds added to the time for frame and skin groups */
    uint32_t skin;
    uint8_t top_color, bottom_color; /* palette rows, 0 to 15 */
} q_entity;

typedef struct q_light {
    uint32_t id;
    q_vec3 origin;
    q_vec3 color; /* 1, 1, 1 is white */
    float radius;
    float minimum; /* light weaker than this, in units of radius, is cut off */
} q_light;

typedef struct q_particle {
    q_vec3 origin;
    q_rgba color;
} q_particle;

/* What is left of a colour at a depth is exp(-(density * depth / 64)^2). */
typedef struct q_fog {
    float density;
    q_vec3 color;
} q_fog;

typedef struct q_view {
    const q_model *world; /* a map, or NULL */
    q_rect viewport;
    q_vec3 origin;
    q_vec3 angles;      /* positive pitch looks down */
    float fov_x, fov_y; /* whole angles, in degrees */
    q_fog fog;
    q_color tint; /* blended over the finished view */
} q_view;

/* A 2D rectangle in window pixels, blended over the views in the order given. */
typedef struct q_quad {
    const q_picture *picture; /* NULL for plain colour */
    float x, y, width, height;
    float u0, v0, u1, v1; /* 0 to 1 over the picture, which repeats beyond */
    q_rgba color;         /* multiplies it */
} q_quad;

typedef struct q_frame {
    uint32_t width, height; /* of the window, in pixels */
    double time;            /* game time in seconds: drives animation, warp and sky */
    const q_view *views;    /* whose viewports do not overlap */
    const q_entity *entities;
    const q_light *lights;
    const q_particle *particles;
    const q_quad *quads;
    const float *styles; /* brightness of each light style; those past style_count are 1 */
    uint32_t view_count, entity_count, light_count, particle_count, quad_count, style_count;
} q_frame;

#endif
