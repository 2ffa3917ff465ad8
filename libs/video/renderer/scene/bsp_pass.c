#include "renderer/scene/bsp_pass.h"

#include <string.h>

#include "base/bits.h"
#include "world/world.h"

#define CLEAR(array, size)                                                                         \
    (array_reserve(array, size), memset((array)->items, 0, (size) * sizeof *(array)->items))

static void find_visible(bsp_pass *pass, q_vec3 eye, bool ignore_vis)
{
    const q_bsp *map = pass->tree->map;
    const size_t words = world_set_words(map);
    uint64_t *visible = CLEAR(&pass->visible_leafs, words);
    /* Neighbours count, so that nothing vanishes when the near plane dips through a liquid. */
    if (ignore_vis)
        world_add_visible(map, 0, visible);
    else
        world_add_visible_near(map, eye, visible);
    uint32_t *before = CLEAR(&pass->visible_before, words + 1);
    for (size_t i = 0; i < words; i++)
        before[i + 1] = before[i] + (visible[i] != 0);
}

/* A copy of what the walk needs of its pass, which the compiler can see that no store changes. */
typedef struct walk {
    camera camera;
    bsp_tree tree;
    const uint64_t *visible;
    const uint32_t *visible_before;
    uint64_t *marked;
    bool *reached;
} walk;

static inline bool may_be_visible(const walk *in, const bsp_cell *cell)
{
    const uint32_t first = cell->first_leaf / 64, last = cell->last_leaf / 64;
    const uint64_t from = UINT64_MAX << cell->first_leaf % 64,
                   to = UINT64_MAX >> (63 - cell->last_leaf % 64);
    if (first == last)
        return in->visible[first] & from & to;
    return (in->visible[first] & from) || (in->visible[last] & to) ||
           in->visible_before[last] > in->visible_before[first + 1];
}

/* A face is seen through the leafs in front of it, which have marked it by now. */
static uint32_t *take_faces(const walk *in, const bsp_cell *cell, bool behind, uint32_t *faces)
{
    const face_run *runs = in->tree.runs + cell->first_run;
    for (const face_run *run = runs; run < runs + cell->run_count; run++) {
        const uint64_t facing = in->tree.back_faces[run->word] ^ ((uint64_t)behind - 1);
        for (uint64_t taken = run->faces & in->marked[run->word] & facing; taken;
             taken &= taken - 1)
            *faces++ = run->word * 64 + (uint32_t)__builtin_ctzll(taken);
    }
    return faces;
}

/* Appends to `faces`, and gives their new end. */
static uint32_t *visit(const walk *in, uint32_t index, uint32_t *faces)
{
    while (index != BSP_SOLID) {
        const bsp_cell *cell = &in->tree.cells[index];
        if (!may_be_visible(in, cell) || !camera_sees(&in->camera, cell->center, cell->extent))
            break;
        in->reached[index] = true;
        if (bsp_cell_is_leaf(cell)) {
            const face_run *runs = in->tree.runs + cell->first_run;
            for (const face_run *run = runs; run < runs + cell->run_count; run++)
                in->marked[run->word] |= run->faces;
            break;
        }
        const bool behind = plane_distance(cell->plane, in->camera.eye) < 0;
        if (cell->children[behind] != BSP_SOLID)
            faces = take_faces(in, cell, behind, visit(in, cell->children[behind], faces));
        index = cell->children[!behind];
    }
    return faces;
}

void bsp_pass_run(bsp_pass *pass, const bsp_tree *tree, const camera *from, bool ignore_vis)
{
    if (pass->tree == tree && pass->ignore_vis == ignore_vis && camera_equal(&pass->camera, from))
        return;
    pass->tree = tree;
    pass->camera = *from;
    pass->ignore_vis = ignore_vis;
    find_visible(pass, from->eye, ignore_vis);
    const walk in = {*from,
                     *tree,
                     pass->visible_leafs.items,
                     pass->visible_before.items,
                     CLEAR(&pass->marked_faces, bits_words(tree->map->face_count)),
                     CLEAR(&pass->reached, tree->cell_count)};
    array_reserve(&pass->faces, tree->map->face_count);
    pass->faces.count = (size_t)(visit(&in, tree->root, pass->faces.items) - pass->faces.items);
}

/* A reached leaf that the box touches, or BSP_SOLID. */
static uint32_t find_reached(const bsp_pass *pass, uint32_t index, const q_vec3 *center,
                             const q_vec3 *extent)
{
    while (pass->reached.items[index]) {
        const bsp_cell *cell = &pass->tree->cells[index];
        if (bsp_cell_is_leaf(cell))
            return index;
        const float distance = plane_distance(cell->plane, *center);
        const bool behind = distance < 0;
        index = cell->children[behind];
        if (fabsf(distance) > extent_along(*extent, cell->plane.normal))
            continue;
        const uint32_t found = find_reached(pass, index, center, extent);
        if (found != BSP_SOLID)
            return found;
        index = cell->children[!behind];
    }
    return BSP_SOLID;
}

bool bsp_pass_reaches(const bsp_pass *pass, q_box box, uint32_t *hint)
{
    if (*hint < pass->tree->cell_count && pass->reached.items[*hint]) {
        const bsp_cell *leaf = &pass->tree->cells[*hint];
        if (bsp_cell_is_leaf(leaf) &&
            box_overlaps(box, (q_box){v3_sub(leaf->center, leaf->extent),
                                      v3_add(leaf->center, leaf->extent)}))
            return true;
    }
    const q_vec3 center = box_center(box), extent = box_extent(box);
    *hint = find_reached(pass, pass->tree->root, &center, &extent);
    return *hint != BSP_SOLID;
}

void bsp_pass_free(bsp_pass *pass)
{
    array_free(&pass->faces);
    array_free(&pass->visible_leafs);
    array_free(&pass->marked_faces);
    array_free(&pass->visible_before);
    array_free(&pass->reached);
}
