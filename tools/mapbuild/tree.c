#include "tools/mapbuild/tree.h"

#include <limits.h>

#include "formats/bsp.h"

/* A splitter's cost is counted in surfaces of imbalance. */
enum { MOST_CANDIDATES = 48, CUT_COST = 6, SLANT_COST = 12, COPLANAR_GAIN = 2 };

typedef struct grower {
    arena *pool;
    const brush_list *brushes;
} grower;

static tree_node *new_leaf(arena *pool, brush volume, uint32_t cluster)
{
    tree_node *leaf = arena_new(pool, tree_node, 1);
    leaf->volume = volume;
    leaf->cluster = cluster;
    return leaf;
}

tree_node *tree_create(arena *pool, q_box bounds)
{
    return new_leaf(pool, brush_of_box(pool, bounds), 0);
}

/* ---- Growing ---- */

static long splitter_cost(dplane plane, const surface *list, long count)
{
    long sides[SIDE_BOTH + 1] = {0};
    for (; list; list = list->next)
        sides[winding_side(list->polygon, plane)]++;
    /* A slanted plane high in the tree makes odd shapes of everything below it. */
    return labs(sides[SIDE_FRONT] - sides[SIDE_BACK]) / 2 + CUT_COST * sides[SIDE_BOTH] -
           COPLANAR_GAIN * sides[SIDE_ON] + (dplane_is_axial(plane) ? 0 : SLANT_COST + count / 2);
}

/* The link that points at the best of an even sample. */
static surface **choose_splitter(surface **list)
{
    long count = 0, index = 0, least = LONG_MAX;
    for (const surface *piece = *list; piece; piece = piece->next)
        count++;
    surface **best = list;
    for (surface **link = list; *link; link = &(*link)->next) {
        if (index++ % (count / MOST_CANDIDATES + 1))
            continue;
        const long cost = splitter_cost((*link)->plane, *list, count);
        if (cost < least) {
            least = cost;
            best = link;
        }
    }
    return best;
}

/* False if the plane only grazes the leaf. */
static bool split_leaf(arena *pool, tree_node *leaf, dplane plane)
{
    if (plane.normal.v[d3_major_axis(plane.normal)] < 0)
        plane = dplane_flip(plane);
    const brush front = brush_behind(pool, &leaf->volume, dplane_flip(plane), TEXINFO_NONE);
    const brush back = brush_behind(pool, &leaf->volume, plane, TEXINFO_NONE);
    if (!front.side_count || !back.side_count)
        return false;
    leaf->plane = plane;
    leaf->section = back.sides[back.side_count - 1].polygon;
    leaf->children[0] = new_leaf(pool, front, leaf->cluster);
    leaf->children[1] = new_leaf(pool, back, leaf->cluster);
    return true;
}

/* Moves a list's surfaces to three others, indexed by side. */
static void sort_surfaces(arena *pool, surface *list, dplane plane, surface *sorted[SIDE_BOTH])
{
    for (surface *next; list; list = next) {
        next = list->next;
        const plane_side side = winding_side(list->polygon, plane);
        if (side == SIDE_BOTH) {
            surface_add(pool, &sorted[SIDE_FRONT], list, winding_front(pool, list->polygon, plane));
            surface_add(pool, &sorted[SIDE_BACK], list, winding_back(pool, list->polygon, plane));
        } else {
            list->next = sorted[side];
            sorted[side] = list;
        }
    }
}

static bool grow(const grower *work, tree_node *node, surface *list, int depth)
{
    if (tree_is_leaf(node) && !matter_is_clear(node->matter))
        return true;
    while (tree_is_leaf(node) && list) {
        surface **splitter = choose_splitter(&list);
        if (!split_leaf(work->pool, node, (*splitter)->plane))
            *splitter = (*splitter)->next;
    }
    if (tree_is_leaf(node)) {
        node->matter = csg_matter_at(work->brushes, brush_center(&node->volume));
        return true;
    }
    surface *sorted[SIDE_BOTH] = {0};
    sort_surfaces(work->pool, list, node->plane, sorted);
    node->surfaces = sorted[SIDE_ON];
    return depth + 1 < BSP_MAX_DEPTH &&
           grow(work, node->children[0], sorted[SIDE_FRONT], depth + 1) &&
           grow(work, node->children[1], sorted[SIDE_BACK], depth + 1);
}

bool tree_grow(arena *pool, tree_node *root, const brush_list *brushes, const brush_list *rooms)
{
    surface *list = csg_surfaces(pool, brushes, rooms);
    for (size_t i = 0; i < root->volume.side_count; i++) {
        surface *sorted[SIDE_BOTH] = {0};
        sort_surfaces(pool, list, root->volume.sides[i].plane, sorted);
        list = sorted[SIDE_BACK];
    }
    return grow(&(grower){pool, brushes}, root, list, 0);
}

void tree_prune(tree_node *node)
{
    if (tree_is_leaf(node))
        return;
    tree_prune(node->children[0]);
    tree_prune(node->children[1]);
    if (tree_is_solid(node->children[0]) && tree_is_solid(node->children[1]))
        *node = (tree_node){.matter = MATTER_SOLID, .volume = node->volume};
}

/* ---- Portals ---- */

void tree_visit(arena *pool, tree_node *node, winding polygon, leaf_visitor *visit, void *context)
{
    if (!polygon.count)
        return;
    if (!tree_is_leaf(node)) {
        const winding front = winding_front(pool, polygon, node->plane);
        tree_visit(pool, node->children[0], front, visit, context);
        const winding back = winding_back(pool, polygon, node->plane);
        tree_visit(pool, node->children[1], back, visit, context);
    } else if (matter_is_clear(node->matter)) {
        visit(context, node, polygon);
    }
}

typedef struct portal_finder {
    arena *pool;
    portal_list *portals;
    const tree_node *node;
    tree_node *front;
} portal_finder;

static void found_back(void *context, tree_node *leaf, winding part)
{
    const portal_finder *finder = context;
    array_push(finder->portals, (tree_portal){finder->node->plane, part, {finder->front, leaf}});
}

static void found_front(void *context, tree_node *leaf, winding part)
{
    portal_finder *finder = context;
    finder->front = leaf;
    tree_visit(finder->pool, finder->node->children[1], part, found_back, finder);
}

void tree_portals(arena *pool, tree_node *node, portal_list *portals)
{
    if (tree_is_leaf(node))
        return;
    portal_finder finder = {.pool = pool, .portals = portals, .node = node};
    tree_visit(pool, node->children[0], node->section, found_front, &finder);
    tree_portals(pool, node->children[0], portals);
    tree_portals(pool, node->children[1], portals);
}

static void make_solid(void *context, tree_node *leaf, winding part)
{
    (void)context, (void)part;
    leaf->matter = MATTER_SOLID;
}

void tree_fill_outside(arena *pool, tree_node *root)
{
    portal_list portals = {0};
    tree_portals(pool, root, &portals);
    for (size_t i = 0; i < root->volume.side_count; i++)
        tree_visit(pool, root, root->volume.sides[i].polygon, make_solid, NULL);
    for (bool spread = true; spread;) {
        spread = false;
        ARRAY_EACH (portal, &portals)
            if (tree_is_solid(portal->leafs[0]) != tree_is_solid(portal->leafs[1])) {
                portal->leafs[0]->matter = portal->leafs[1]->matter = MATTER_SOLID;
                spread = true;
            }
    }
    array_free(&portals);
}

/* ---- Questions ---- */

void tree_leafs(tree_node *node, leaf_list *leafs)
{
    if (!tree_is_leaf(node)) {
        tree_leafs(node->children[0], leafs);
        tree_leafs(node->children[1], leafs);
    } else if (node->matter != MATTER_SOLID) {
        array_push(leafs, node);
    }
}

const tree_node *tree_leaf_at(const tree_node *node, dvec point)
{
    while (!tree_is_leaf(node))
        node = node->children[dplane_distance(node->plane, point) < 0];
    return node;
}
