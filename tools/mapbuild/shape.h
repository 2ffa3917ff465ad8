/* The brushes that a line of shorthand stands for, and how textures lie on brushes. */
#ifndef MAPBUILD_SHAPE_H
#define MAPBUILD_SHAPE_H

#include "tools/mapbuild/map.h"

/* A turn about the vertical axis, then a move. */
typedef struct placement {
    dvec origin;
    double yaw; /* degrees */
} placement;

typedef struct shape {
    const char *kind;
    q_box box;
    const char *texture;
    const key_list *options;
    float scale; /* units to a texel, unless an option gives it */
    placement place;
} shape;

dvec placement_apply(placement place, dvec point);

bool shape_is_kind(const char *word);
/* Appends the shape's brushes. */
bool shape_build(map_source *map, const shape *form, brush_list *brushes, q_error *error);
/* The directions in which texels count on a plane in a standard map, turned by some degrees. */
void shape_standard_axes(dvec normal, double turn, dvec axes[2]);
/* Sets what a brush is made of from the name of its texture. */
void shape_set_matter(brush *solid, const char *texture);

#endif
