#include "renderer/scene/bsp_tree.h"

#include "base/array.h"
#include "base/bits.h"
#include "base/maths.h"

typedef struct builder {
    const q_bsp *map;
    bsp_cell *cells;
    uint32_t cell_count;
    uint32_t *leaf_cells; /* a leaf that hangs from several nodes has one cell */
    ARRAY(face_run) runs;
    uint64_t *back_faces;
} builder;

static bsp_cell *add_cell(builder *self, q_box bounds)
{
    bsp_cell *cell = &self->cells[self->cell_count++];
    *cell = (bsp_cell){.center = box_center(bounds),
                       .extent = box_extent(bounds),
                       .first_run = (uint32_t)self->runs.count};
    return cell;
}

static void add_face(builder *self, bsp_cell *cell, uint32_t face)
{
    if (!self->map->faces[face].corner_count)
        return;
    if (!cell->run_count || self->runs.items[self->runs.count - 1].word != face / 64) {
        array_push(&self->runs, (face_run){.word = face / 64});
        cell->run_count++;
    }
    bits_set(&self->runs.items[self->runs.count - 1].faces, face % 64);
}

static uint32_t add_leaf(builder *self, uint32_t index)
{
    if (!index || index > self->map->visible_leaf_count || self->leaf_cells[index])
        return self->leaf_cells[index];
    const q_bsp_leaf *leaf = &self->map->leafs[index];
    bsp_cell *cell = add_cell(self, leaf->bounds);
    cell->first_leaf = cell->last_leaf = index - 1;
    for (uint32_t i = 0; i < leaf->mark_count; i++)
        add_face(self, cell, self->map->marks[leaf->first_mark + i]);
    return self->leaf_cells[index] = (uint32_t)(cell - self->cells);
}

static uint32_t add_subtree(builder *self, int32_t child)
{
    if (child < 0)
        return add_leaf(self, (uint32_t)~child);
    const q_bsp_node *node = &self->map->nodes[child];
    const uint32_t front = add_subtree(self, node->children[0]),
                   back = add_subtree(self, node->children[1]);
    /* With one way on, and nothing to draw or no space to see it from, a node is no use. */
    if ((front == BSP_SOLID || back == BSP_SOLID) && (!node->face_count || front == back))
        return front | back;

    bsp_cell *cell = add_cell(self, node->bounds);
    for (uint32_t face = node->first_face; face < node->first_face + node->face_count; face++) {
        add_face(self, cell, face);
        if (v3_dot(self->map->faces[face].plane.normal, node->plane.normal) < 0)
            bits_set(self->back_faces, face);
    }
    const bsp_cell *a = &self->cells[front ? front : back], *b = &self->cells[back ? back : front];
    cell->plane = node->plane;
    cell->children[0] = front;
    cell->children[1] = back;
    cell->first_leaf = MIN(a->first_leaf, b->first_leaf);
    cell->last_leaf = MAX(a->last_leaf, b->last_leaf);
    return (uint32_t)(cell - self->cells);
}

bsp_tree bsp_tree_build(const q_bsp *map, arena *pool)
{
    builder self = {
        .map = map,
        .cells = arena_new(pool, bsp_cell, 1 + (size_t)map->node_count + map->leaf_count),
        .cell_count = 1,
        .leaf_cells = mem_new(uint32_t, map->leaf_count),
        .back_faces = arena_new(pool, uint64_t, bits_words(map->face_count)),
    };
    const uint32_t root = add_subtree(&self, map->submodels[0].roots[0]);
    const face_run *runs = arena_copy(pool, self.runs.items, self.runs.count * sizeof *runs);
    array_free(&self.runs);
    free(self.leaf_cells);
    return (bsp_tree){map, self.cells, runs, self.back_faces, root, self.cell_count};
}
