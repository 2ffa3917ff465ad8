/* The order in which translucent things must be blended. */
#ifndef RENDERER_SCENE_ORDER_H
#define RENDERER_SCENE_ORDER_H

#include "base/sort.h"

/* A face, which is flat, or anything else, which counts as its centre. */
typedef struct order_item {
    q_vec3 center, extent;
    q_plane plane;        /* of a face, towards the eye; otherwise zero */
    uint32_t kind, index; /* the caller's own */
} order_item;

/* A zeroed one is empty. */
typedef struct order_list {
    ARRAY(order_item) items;
    ARRAY(order_item) spare;
    sort_keys keys;
} order_list;

/* Farthest first. Distance alone would put a large pane or a lake on the wrong side of what is near
 * its edge, so faces divide the rest by their planes, and distance decides only in between. */
void order_sort(order_list *list, q_vec3 eye);
void order_free(order_list *list);

#endif
