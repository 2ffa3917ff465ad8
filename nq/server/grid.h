/* Finding the boxes that touch a box.
 *
 * Loose grids of several cell sizes lie over the map, seen from above. An item is in one cell: that
 * of its low corner, in the finest grid whose cells are as large as it is. */
#ifndef NQ_SERVER_GRID_H
#define NQ_SERVER_GRID_H

#include "base/arena.h"
#include "base/array.h"

enum { GRID_LAYERS = 4 };

/* A zeroed one is in no grid. */
typedef struct grid_item {
    q_box box;
    uint64_t order;
    struct grid_item *next, **slot;
} grid_item;

typedef struct grid_layer {
    grid_item **cells;
    int side;
    float cell_size;
} grid_layer;

typedef struct grid {
    q_box bounds;
    grid_layer layers[GRID_LAYERS];
    uint64_t insertions;
} grid;

typedef ARRAY(grid_item *) grid_results;

/* Items may also lie outside the bounds. */
void grid_init(grid *g, q_box bounds, arena *pool);
/* Files an item, which is in no grid, by its box. */
void grid_insert(grid *g, grid_item *item);
/* Accepts one that is in none. */
void grid_remove(grid_item *item);
/* Appends the items that touch the box, in the order in which Quake would meet them. */
void grid_find(const grid *g, q_box box, grid_results *results);

#endif
