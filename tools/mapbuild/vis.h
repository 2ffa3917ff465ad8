/* Which clusters can see which, by lines through the portals between them. */
#ifndef MAPBUILD_VIS_H
#define MAPBUILD_VIS_H

#include "tools/mapbuild/tree.h"

typedef struct visibility {
    size_t cluster_count;
    const uint64_t *rows; /* a bit set of clusters for each cluster */
} visibility;

/* Numbers the tree's leafs as clusters. The result lies in the arena. */
visibility vis_compute(arena *pool, tree_node *root);
bool vis_sees(const visibility *vis, uint32_t from, uint32_t to);

#endif
