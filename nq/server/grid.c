#include "nq/server/grid.h"

#include "base/maths.h"

#define MIN_CELL_SIZE 128.0f

enum {
    FINEST_SIDE = 64,
    LAYER_RATIO = 4, /* which leaves the last layer one cell, for items of any size */
    AREA_DEPTH = 4,
    AREA_SHIFT = 56,
};

void grid_init(grid *g, q_box bounds, arena *pool)
{
    const q_vec3 size = v3_sub(bounds.max, bounds.min);
    float cell_size = fmaxf(MIN_CELL_SIZE, fmaxf(size.x, size.y) / FINEST_SIDE);
    *g = (grid){.bounds = bounds};
    for (int i = 0, side = FINEST_SIDE; i < GRID_LAYERS; i++, side /= LAYER_RATIO) {
        g->layers[i] = (grid_layer){arena_new(pool, grid_item *, side * side), side, cell_size};
        cell_size *= LAYER_RATIO;
    }
}

static int cell_along(const grid *g, const grid_layer *layer, int axis, float position)
{
    const float cell = (position - g->bounds.min.v[axis]) / layer->cell_size;
    return (int)CLAMP(cell, 0, (float)(layer->side - 1));
}

/* Maps depend on which of two triggers fires first. Quake halves the map four times, and visits an
 * area's own entities, oldest first, then its high half, then its low half. This gives the turn of
 * the smallest area that holds a box. */
static uint64_t area_rank(q_box area, q_box box)
{
    uint64_t rank = 0;
    for (int depth = AREA_DEPTH; depth > 0; depth--) {
        const int axis = area.max.x - area.min.x > area.max.y - area.min.y ? 0 : 1;
        const float middle = (area.min.v[axis] + area.max.v[axis]) / 2;
        if (box.min.v[axis] > middle) {
            area.min.v[axis] = middle;
            rank += 1;
        } else if (box.max.v[axis] < middle) {
            area.max.v[axis] = middle;
            rank += 1u << depth;
        } else {
            break;
        }
    }
    return rank;
}

void grid_insert(grid *g, grid_item *item)
{
    const q_box box = item->box;
    const float size = MAX(box.max.x - box.min.x, box.max.y - box.min.y);
    const grid_layer *layer = g->layers;
    while (layer->side > 1 && size > layer->cell_size)
        layer++;
    item->order = area_rank(g->bounds, box) << AREA_SHIFT | g->insertions++;
    item->slot = &layer->cells[cell_along(g, layer, 1, box.min.y) * layer->side +
                               cell_along(g, layer, 0, box.min.x)];
    item->next = *item->slot;
    if (item->next)
        item->next->slot = &item->next;
    *item->slot = item;
}

void grid_remove(grid_item *item)
{
    if (!item->slot)
        return;
    *item->slot = item->next;
    if (item->next)
        item->next->slot = item->slot;
    item->slot = NULL;
}

static void find_in_layer(const grid *g, const grid_layer *layer, q_box box, grid_results *results)
{
    const int left = cell_along(g, layer, 0, box.min.x - layer->cell_size);
    const int right = cell_along(g, layer, 0, box.max.x);
    const int top = cell_along(g, layer, 1, box.max.y);
    for (int y = cell_along(g, layer, 1, box.min.y - layer->cell_size); y <= top; y++)
        for (int x = left; x <= right; x++)
            for (grid_item *item = layer->cells[y * layer->side + x]; item; item = item->next)
                if (box_overlaps(item->box, box))
                    array_push(results, item);
}

static int compare_order(const void *a, const void *b)
{
    const uint64_t first = (*(grid_item *const *)a)->order;
    const uint64_t second = (*(grid_item *const *)b)->order;
    return (first > second) - (first < second);
}

void grid_find(const grid *g, q_box box, grid_results *results)
{
    const size_t first = results->count;
    for (int i = 0; i < GRID_LAYERS; i++)
        find_in_layer(g, &g->layers[i], box, results);
    if (results->count - first > 1)
        qsort(results->items + first, results->count - first, sizeof *results->items,
              compare_order);
}
