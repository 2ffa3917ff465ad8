/* The data and the constants that C and the shaders share. */
#ifndef RENDERER_SHADERGEN_INPUTS_H
#define RENDERER_SHADERGEN_INPUTS_H

#include "base/maths.h"

#define POSE_ROW 4096              /* vertices in a row of an MDL's pose texture */
#define BACK_SHADE (13.0f / 44.0f) /* how fast an MDL darkens on the side away from its light */
#define CUTOUT_ALPHA 0.666f
#define WARP_AMPLITUDE 0.125f
#define WARP_FREQUENCY 3.14159265f
#define SKY_FLATTENING 3.0f
#define SKY_SCALE (189.0f / 64.0f)

#define SHADER_CONSTANTS(X)                                                                        \
    X(POSE_ROW)                                                                                    \
    X(BACK_SHADE) X(CUTOUT_ALPHA) X(WARP_AMPLITUDE) X(WARP_FREQUENCY) X(SKY_FLATTENING) X(SKY_SCALE)

/* X(GLSL type, name, C declarator's suffix), widest first, so that std140 adds no padding. */
#define VIEW_UNIFORMS(X)                                                                           \
    X(mat4, clip_from_world, [16])                                                                 \
    X(vec4, eye, [4])                                                                              \
    X(vec4, fog_color, [4])                                                                        \
    X(float, fog_density, )                                                                        \
    X(float, sky_fog, )                                                                            \
    X(float, sky_scroll, )                                                                         \
    X(float, warp_phase, )                                                                         \
    X(float, gamma, )                                                                              \
    X(float, contrast, )

typedef struct view_uniforms {
#define FIELD(type, name, suffix) float name suffix;
    VIEW_UNIFORMS(FIELD)
#undef FIELD
} view_uniforms;

typedef struct mesh_vertex {
    q_vec3 position;
    float uv[2], light_uv[2];
    q_rgba color;
} mesh_vertex;

/* From a model's space to the world's: each row gives one coordinate. */
typedef struct transform {
    struct {
        q_vec3 axis;
        float offset;
    } rows[3];
} transform;

typedef struct instance {
    transform world_from_model;
    q_color color;
    /* For MDLs: */
    float poses[2]; /* the first vertex of each */
    float blend;    /* the share of the second */
    q_vec3 toward_light;
} instance;

static inline q_vec3 transform_point(const transform *by, q_vec3 point)
{
    return v3(v3_dot(by->rows[0].axis, point) + by->rows[0].offset,
              v3_dot(by->rows[1].axis, point) + by->rows[1].offset,
              v3_dot(by->rows[2].axis, point) + by->rows[2].offset);
}

#endif
