#include "renderer/scene/order.h"

#include "base/maths.h"

enum { CANDIDATES = 4, MAX_DEPTH = 48 };
static const float thickness = 0.125f; /* of a plane */

typedef struct item_span {
    order_item *items;
    size_t count;
} item_span;

static bool is_face(const order_item *item)
{
    return !v3_is_zero(item->plane.normal);
}

static void swap(order_item *a, order_item *b)
{
    const order_item first = *a;
    *a = *b;
    *b = first;
}

static void sort_by_distance(order_list *list, item_span span, q_vec3 eye)
{
    list->keys.count = list->spare.count = 0;
    memcpy(array_extend(&list->spare, span.count), span.items, span.count * sizeof *span.items);
    for (uint32_t i = 0; i < span.count; i++) {
        const q_vec3 ray = v3_sub(span.items[i].center, eye);
        array_push(&list->keys, sort_key(~sort_rank_of_float(v3_dot(ray, ray)), i));
    }
    sort_by_rank(&list->keys);
    for (size_t i = 0; i < span.count; i++)
        span.items[i] = list->spare.items[(uint32_t)list->keys.items[i]];
}

static size_t count_crossing(item_span span, q_plane plane)
{
    size_t crossing = 0;
    for (const order_item *item = span.items; item < span.items + span.count; item++)
        crossing += fabsf(plane_distance(plane, item->center)) + thickness <
                    extent_along(item->extent, plane.normal);
    return crossing;
}

/* Of a few faces, the one whose plane cuts the fewest others; NULL if there are none. */
static const order_item *choose_divider(item_span span)
{
    const order_item *best = NULL;
    size_t fewest = SIZE_MAX, at = 0;
    for (size_t n = 0; n < CANDIDATES && fewest; n++, at++) {
        at = MAX(at, n * span.count / CANDIDATES);
        while (at < span.count && !is_face(&span.items[at]))
            at++;
        if (at >= span.count)
            break;
        const size_t crossing = count_crossing(span, span.items[at].plane);
        if (crossing < fewest) {
            fewest = crossing;
            best = &span.items[at];
        }
    }
    return best;
}

static void sort_span(order_list *list, item_span span, q_vec3 eye, int depth)
{
    if (span.count < 2)
        return;
    const order_item *divider = depth < MAX_DEPTH ? choose_divider(span) : NULL;
    if (!divider) {
        sort_by_distance(list, span, eye);
        return;
    }
    const q_plane plane = divider->plane;
    size_t beyond = 0, nearer = span.count;
    for (size_t i = 0; i < nearer;) {
        order_item *item = &span.items[i];
        const float distance = plane_distance(plane, item->center);
        if (fabsf(distance) < thickness && v3_dot(item->plane.normal, plane.normal) > 0.999f)
            i++;
        else if (distance < 0)
            swap(&span.items[i++], &span.items[beyond++]);
        else
            swap(item, &span.items[--nearer]);
    }
    sort_span(list, (item_span){span.items, beyond}, eye, depth + 1);
    sort_span(list, (item_span){span.items + nearer, span.count - nearer}, eye, depth + 1);
}

void order_sort(order_list *list, q_vec3 eye)
{
    sort_span(list, (item_span){list->items.items, list->items.count}, eye, 0);
}

void order_free(order_list *list)
{
    array_free(&list->items);
    array_free(&list->spare);
    array_free(&list->keys);
}
