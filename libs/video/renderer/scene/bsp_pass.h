/* Which of a map's faces a camera may see. All state is in the pass and the tree is only read, so
 * any number of passes can run over one map at once. */
#ifndef RENDERER_SCENE_BSP_PASS_H
#define RENDERER_SCENE_BSP_PASS_H

#include "base/array.h"
#include "renderer/scene/bsp_tree.h"
#include "renderer/scene/camera.h"

typedef ARRAY(uint64_t) bit_array;

/* A zeroed pass is ready to run. */
typedef struct bsp_pass {
    ARRAY(uint32_t) faces; /* the result, nearest first */

    const bsp_tree *tree; /* set it to NULL when that tree goes away */
    camera camera;
    bool ignore_vis;
    bit_array visible_leafs, marked_faces;
    ARRAY(uint32_t)
    visible_before;      /* for each word of visible_leafs, the words before it that are not 0 */
    ARRAY(bool) reached; /* for each cell */
} bsp_pass;

/* Keeps what is in the potentially visible set (unless `ignore_vis`) and in the frustum, and faces
 * the eye. Asking the same as last time costs nothing. */
void bsp_pass_run(bsp_pass *pass, const bsp_tree *tree, const camera *from, bool ignore_vis);
/* Whether a box touches the space that the last run reached; it may say yes of one that is just
 * near. `hint` is any number, and passing the same variable for the same thing saves a search. */
bool bsp_pass_reaches(const bsp_pass *pass, q_box box, uint32_t *hint);
void bsp_pass_free(bsp_pass *pass);

#endif
