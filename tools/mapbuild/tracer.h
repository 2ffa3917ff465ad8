/* Rays through a tree. Baking spends its time here, so it gets a compact copy of the tree. */
#ifndef MAPBUILD_TRACER_H
#define MAPBUILD_TRACER_H

#include "tools/mapbuild/tree.h"

typedef struct tracer {
    const q_bsp_clipnode *nodes; /* a child below 0 is the leaf ~child */
    const tree_node **leafs;
    int32_t root, clear_count; /* the clear leafs come first */
} tracer;

typedef struct tracer_hit {
    float distance;
    const tree_node *leaf;   /* solid or sky; NULL if nothing was hit */
    const tree_node *before; /* the last clear leaf; NULL if the ray began in `leaf` */
} tracer_hit;

/* It lies in the arena, and borrows the tree. */
tracer tracer_create(arena *pool, const tree_node *root);
tracer_hit tracer_cast(const tracer *scene, dvec from, dvec direction, double length);

#endif
