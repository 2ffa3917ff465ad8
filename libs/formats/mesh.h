/* Ordering indexed triangles so that they draw quickly. Both take linear time. */
#ifndef FORMATS_MESH_H
#define FORMATS_MESH_H

#include "quench/types.h"

/* Reorders triangles so that most of their vertices are still in a small post-transform cache. Each
 * keeps its winding. */
void mesh_order_triangles(uint32_t *indices, uint32_t index_count, uint32_t vertex_count);
/* Numbers vertices in order of first use, and returns how many are used. `originals`, with room for
 * vertex_count, gets the old number of each. */
uint32_t mesh_renumber_vertices(uint32_t *indices, uint32_t index_count, uint32_t vertex_count,
                                uint32_t *originals);

#endif
