/* Which of a map's faces a camera may see. All state is in the pass and the tree is only read, so
 * any number of passes can run over one map at once. */
#ifndef RENDERER_SCENE_BSP_PASS_H
#define RENDERER_SCENE_BSP_PASS_H

#include "base/arena.h"
#include "base/array.h"
#include "quench/assets.h"
#include "renderer/scene/camera.h"

/* The world's nodes and leafs, laid out for the walk. */
typedef struct bsp_tree {
    const q_bsp *map;
    const struct bsp_branch *branches; /* one for each node */
    const uint64_t *back_faces;        /* a bit for each face that looks to its node's back */
} bsp_tree;

typedef ARRAY(uint64_t) bit_array;

/* A zeroed pass is ready to run. */
typedef struct bsp_pass {
    ARRAY(uint32_t) faces; /* the result, nearest first */

    const bsp_tree *tree;
    camera camera;
    bit_array visible_leafs, reached_nodes, reached_leafs, marked_faces;
} bsp_pass;

bsp_tree bsp_tree_build(const q_bsp *map, arena *pool);

/* Keeps what is in the potentially visible set (unless `ignore_vis`) and in the frustum, and faces
 * the eye. */
void bsp_pass_run(bsp_pass *pass, const bsp_tree *tree, const camera *from, bool ignore_vis);
/* Whether a box touches any of the space that the last run reached. */
bool bsp_pass_reaches(const bsp_pass *pass, q_box box);
void bsp_pass_free(bsp_pass *pass);

#endif
