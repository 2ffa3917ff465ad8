/* Binary space partitions of brushes, in an arena. */
#ifndef MAPBUILD_TREE_H
#define MAPBUILD_TREE_H

#include "tools/mapbuild/csg.h"

typedef struct leaf_mark {
    struct leaf_mark *next;
    uint32_t face;
} leaf_mark;

typedef struct tree_node {
    dplane plane;                  /* its normal's largest part is positive */
    struct tree_node *children[2]; /* front and back; NULL in a leaf */
    matter matter;                 /* of a leaf */
    uint32_t cluster;              /* the clear leaf of the structure that this lies in */
    brush volume;
    winding section;   /* where the plane cuts the volume */
    surface *surfaces; /* on the plane */
    uint32_t first_face, face_count;
    leaf_mark *marks; /* the faces that touch a leaf */
} tree_node;

/* An opening between two clear leafs. */
typedef struct tree_portal {
    dplane plane;
    winding polygon;
    tree_node *leafs[2]; /* in front and behind */
} tree_portal;

typedef ARRAY(tree_portal) portal_list;
typedef ARRAY(tree_node *) leaf_list;

/* One leaf of air. */
tree_node *tree_create(arena *pool, q_box bounds);
/* Splits the clear leafs until each is of one matter, and hands each node the surfaces on its
 * plane. False if the tree gets too deep for an engine. */
bool tree_grow(arena *pool, tree_node *root, const brush_list *brushes, const brush_list *rooms);
/* Makes solid what can be reached from the edge of the tree. */
void tree_fill_outside(arena *pool, tree_node *root);
/* Joins solid leafs. */
void tree_prune(tree_node *node);
/* Appends the portals; and the leafs that are not solid, front first. */
void tree_portals(arena *pool, tree_node *node, portal_list *portals);
void tree_leafs(tree_node *node, leaf_list *leafs);
const tree_node *tree_leaf_at(const tree_node *node, dvec point);

typedef void leaf_visitor(void *context, tree_node *leaf, winding part);
/* Visits each clear leaf that holds part of a polygon. */
void tree_visit(arena *pool, tree_node *node, winding polygon, leaf_visitor *visit, void *context);

static inline bool tree_is_leaf(const tree_node *node)
{
    return !node->children[0];
}

static inline bool tree_is_solid(const tree_node *node)
{
    return tree_is_leaf(node) && node->matter == MATTER_SOLID;
}

#endif
