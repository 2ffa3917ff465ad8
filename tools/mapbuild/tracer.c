#include "tools/mapbuild/tracer.h"

#include "formats/bsp.h"

typedef struct copier {
    q_bsp_clipnode *nodes;
    const tree_node **leafs;
    int32_t node_count, clear_count, opaque_start;
} copier;

static int32_t count_leafs(const tree_node *node)
{
    return tree_is_leaf(node) ? 1 : count_leafs(node->children[0]) + count_leafs(node->children[1]);
}

static int32_t copy_node(copier *work, const tree_node *node)
{
    if (tree_is_leaf(node)) {
        const int32_t index =
            matter_is_clear(node->matter) ? work->clear_count++ : --work->opaque_start;
        work->leafs[index] = node;
        return ~index;
    }
    const int32_t index = work->node_count++;
    work->nodes[index].plane = (q_plane){d3_narrow(node->plane.normal), (float)node->plane.dist};
    for (int side = 0; side < 2; side++)
        work->nodes[index].children[side] = copy_node(work, node->children[side]);
    return index;
}

tracer tracer_create(arena *pool, const tree_node *root)
{
    const int32_t count = count_leafs(root);
    copier work = {.nodes = arena_new(pool, q_bsp_clipnode, count),
                   .leafs = arena_new(pool, const tree_node *, count),
                   .opaque_start = count};
    const int32_t first = copy_node(&work, root);
    return (tracer){work.nodes, work.leafs, first, work.clear_count};
}

tracer_hit tracer_cast(const tracer *scene, dvec from, dvec direction, double length)
{
    const q_bsp_clipnode *const nodes = scene->nodes;
    const float x = from.x, y = from.y, z = from.z;
    const float dx = direction.x, dy = direction.y, dz = direction.z;
    struct {
        int32_t child;
        float far;
    } later[BSP_MAX_DEPTH];
    int waiting = 0;
    float near = 0, far = (float)length;
    const tree_node *before = NULL;
    for (int32_t child = scene->root;; child = later[waiting].child) {
        while (child >= 0) {
            const q_bsp_clipnode *node = &nodes[child];
            const float a = node->plane.normal.x, b = node->plane.normal.y,
                        c = node->plane.normal.z;
            const float start = a * x + b * y + c * z - node->plane.dist;
            const float slope = a * dx + b * dy + c * dz;
            const bool behind = start + slope * near < 0;
            if (behind != (start + slope * far < 0)) {
                later[waiting].child = node->children[!behind];
                later[waiting++].far = far;
                far = -start / slope;
            }
            child = node->children[behind];
        }
        if (~child >= scene->clear_count)
            return (tracer_hit){near, scene->leafs[~child], before};
        before = scene->leafs[~child];
        if (waiting-- == 0)
            return (tracer_hit){(float)length, NULL, before};
        near = far;
        far = later[waiting].far;
    }
}
