/* A map on its way to a file, and the steps that take it there. */
#ifndef MAPBUILD_LEVEL_H
#define MAPBUILD_LEVEL_H

#include "tools/mapbuild/vis.h"

typedef struct level_face {
    dplane plane;
    winding polygon;
    int32_t texinfo;
    uint32_t model;
    bool two_sided;                      /* the surface of a liquid */
    uint32_t first_corner, corner_count; /* the polygon's, and other faces' along its edges */
    int32_t first_luxel;                 /* or -1 */
    uint8_t styles[Q_FACE_STYLES];
} level_face;

typedef struct level_model {
    const map_entity *entity;
    q_box bounds;
    tree_node *trees[Q_HULLS];
    uint32_t first_face, face_count;
} level_model;

typedef struct level {
    map_source map; /* its arena holds the trees too */
    ARRAY(level_model) models;
    ARRAY(level_face) faces;
    ARRAY(q_vec3) vertices;
    ARRAY(uint32_t) corners; /* indices of vertices */
    visibility vis;          /* zero if there is none */
    writer luxels;           /* RGB */
} level;

/* Makes faces of the surfaces in the last model's drawn tree, and marks them in its leafs. */
bool level_add_faces(level *built, q_error *error);
/* Gives the faces lightmaps, and the lights that can be switched their styles. */
bool level_light(level *built, q_error *error);
/* From a model's space to the world. */
dvec level_model_shift(const level_model *model);
bool level_write(const level *built, mapbuild_output *output, q_error *error);

#endif
