/* A map, made ready to draw as a world and as brush entities. */
#ifndef RENDERER_SCENE_BRUSH_MODEL_H
#define RENDERER_SCENE_BRUSH_MODEL_H

#include "renderer/light/lightmap.h"
#include "renderer/material/animation.h"
#include "renderer/scene/bsp_pass.h"
#include "renderer/scene/liquids.h"
#include "renderer/scene/model.h"
#include "renderer/shadergen/inputs.h"

/* Faces that one draw can hold. */
typedef struct face_group {
    uint32_t texture;
    const gpu_texture *lightmap; /* or NULL */
    uint32_t index_count;        /* of all its faces */
} face_group;

/* A face, or all of a submodel's faces in one group. */
typedef struct brush_piece {
    uint32_t group;
    uint32_t first_index, index_count;
} brush_piece;

typedef struct brush_part {
    brush_piece piece;
    const uint32_t *faces;
    uint32_t face_count;
} brush_part;

typedef struct brush_submodel {
    const brush_part *parts;
    const uint32_t *faces; /* of all its parts */
    uint32_t part_count, face_count;
} brush_submodel;

/* So many more indices than a face has may be read, which makes copying them quicker. */
enum { BRUSH_INDEX_SLACK = 12 };

typedef struct brush_model {
    const q_bsp *map;
    bsp_tree tree;
    lightmap *light;
    texture_animations animations;
    map_liquids liquids;
    float sky_fog; /* the map's own, or negative */

    ARRAY(face_group) groups;
    brush_piece *faces;
    q_box *face_bounds;
    brush_submodel *submodels;
    ARRAY(uint32_t) indices;
    ARRAY(mesh_vertex) vertices; /* kept for a device that needs the CPU's vertex stage */
} brush_model;

/* Fills in a model from model_create. Release it whether this fails or not. */
bool brush_model_load(q_model *model, const loader *with, const q_bsp *map, q_error *error);
void brush_model_release(brush_model *brush);

#endif
