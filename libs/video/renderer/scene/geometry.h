/* Triangles to draw, and the instances to draw them as. */
#ifndef RENDERER_SCENE_GEOMETRY_H
#define RENDERER_SCENE_GEOMETRY_H

#include "renderer/device/gpu.h"
#include "renderer/shadergen/inputs.h"

typedef struct geometry {
    /* On the device. Indices that are not there yet are copied from `indices`. */
    gpu_slice vertex_slice, index_slice;
    uint32_t index_count;
    /* The same in memory, for the CPU's vertex stage: an MDL, or vertices. */
    const q_mdl *mdl;
    const mesh_vertex *vertices;
    const uint32_t *indices;
    /* With FEATURE_PLACED. */
    const instance *instances;
    uint32_t instance_count;
} geometry;

static inline bool is_tinted(q_color color)
{
    return color.r != 1 || color.g != 1 || color.b != 1;
}

static inline q_rgba rgba_of(q_color color)
{
    return (q_rgba){byte_of_unit(color.r), byte_of_unit(color.g), byte_of_unit(color.b),
                    byte_of_unit(color.a)};
}

#endif
