/* The world's nodes and leafs, laid out for bsp_pass. */
#ifndef RENDERER_SCENE_BSP_TREE_H
#define RENDERER_SCENE_BSP_TREE_H

#include "base/arena.h"
#include "quench/assets.h"

/* Cell 0 is solid space, which no pass reaches. */
enum { BSP_SOLID = 0 };

/* A node or a leaf. A leaf's children are both solid. */
typedef struct bsp_cell {
    q_plane plane;
    q_vec3 center, extent;
    uint32_t children[2];
    uint32_t first_leaf, last_leaf; /* bits of a visibility set that hold all the leafs under it */
    uint32_t first_run, run_count;  /* a node's faces, or those that touch a leaf */
} bsp_cell;

/* Some of the faces 64 * word and on. */
typedef struct face_run {
    uint64_t faces;
    uint32_t word;
} face_run;

typedef struct bsp_tree {
    const q_bsp *map;
    const bsp_cell *cells;
    const face_run *runs;
    const uint64_t *back_faces; /* a bit for each face that looks to its node's back */
    uint32_t root, cell_count;
} bsp_tree;

bsp_tree bsp_tree_build(const q_bsp *map, arena *pool);

static inline bool bsp_cell_is_leaf(const bsp_cell *cell)
{
    return (cell->children[0] | cell->children[1]) == BSP_SOLID;
}

#endif
