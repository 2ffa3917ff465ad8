#include "tools/mapbuild/vis.h"

#include "base/bits.h"

enum { WINDOW_POINTS = 32 };

/* A portal, passed in one direction. */
typedef struct gate {
    dplane plane; /* faces the way through */
    winding polygon;
    uint32_t from, to;
    uint64_t *beyond; /* the gates that a line through this one may go on through */
    size_t beyond_count;
} gate;

typedef struct network {
    gate *gates; /* sorted by the cluster that they leave */
    size_t gate_count, words;
    size_t *first_gate; /* of each cluster, and one more */
} network;

/* What is left of a gate for lines that have come this far. */
typedef struct window {
    dvec points[WINDOW_POINTS];
    winding polygon;
} window;

/* Keeps the front part; or all, which errs on the safe side, if that has too many points. */
static void narrow(window *open, dplane plane)
{
    const plane_side side = winding_side(open->polygon, plane);
    if (side == SIDE_BOTH && winding_cut(open->polygon, plane, NULL) <= WINDOW_POINTS) {
        dvec points[WINDOW_POINTS];
        open->polygon.count = winding_cut(open->polygon, plane, points);
        open->polygon.points = memcpy(open->points, points, open->polygon.count * sizeof *points);
    } else if (!(side & SIDE_FRONT)) {
        open->polygon.count = 0;
    }
}

/* A line through two polygons goes on to the second one's side of each plane that parts them. This
 * tries those through an edge of `edges` and a corner of `corners`. */
static void narrow_by_partitions(window *open, winding edges, winding corners, bool edges_first)
{
    for (size_t i = 0; i < edges.count; i++)
        for (size_t j = 0; j < corners.count && open->polygon.count; j++) {
            const dplane plane =
                dplane_through(edges.points[i], winding_point(edges, i + 1), corners.points[j]);
            const plane_side side = winding_side(edges, plane);
            if (side != SIDE_FRONT && side != SIDE_BACK)
                continue;
            if (winding_side(corners, plane) == (side ^ SIDE_BOTH))
                narrow(open, (side == SIDE_BACK) == edges_first ? plane : dplane_flip(plane));
        }
}

static void narrow_to_sight(window *open, winding first, winding second)
{
    narrow_by_partitions(open, first, second, true);
    narrow_by_partitions(open, second, first, false);
}

/* ---- A first guess: all that a chain of gates facing away leads to ---- */

static void guess_beyond(const network *net, gate *source)
{
    ARRAY(uint32_t) clusters = {0};
    array_push(&clusters, source->to);
    while (clusters.count) {
        const uint32_t cluster = clusters.items[--clusters.count];
        for (size_t i = net->first_gate[cluster]; i < net->first_gate[cluster + 1]; i++) {
            const gate *next = &net->gates[i];
            if (!bits_test(source->beyond, i) &&
                winding_side(next->polygon, source->plane) & SIDE_FRONT &&
                winding_side(source->polygon, next->plane) & SIDE_BACK) {
                bits_set(source->beyond, i);
                source->beyond_count++;
                array_push(&clusters, next->to);
            }
        }
    }
    array_free(&clusters);
}

/* ---- Following lines of sight ---- */

typedef struct sight {
    const gate *source, *last;
    winding start, pass;      /* what is left of those two */
    const uint64_t *possible; /* beyond every gate so far */
    uint64_t *seen;
} sight;

/* Works out what is possible past one more gate; false if all of that is seen already. */
static bool promises_more(const network *net, const sight *view, size_t index, uint64_t *possible)
{
    uint64_t unseen = !bits_test(view->seen, index);
    for (size_t i = 0; i < net->words; i++) {
        possible[i] = view->possible[i] & net->gates[index].beyond[i];
        unseen |= possible[i] & ~view->seen[i];
    }
    return unseen;
}

static void follow(const network *net, const sight *view)
{
    uint64_t *possible = mem_new(uint64_t, net->words);
    const uint32_t cluster = view->last->to;
    for (size_t i = net->first_gate[cluster]; i < net->first_gate[cluster + 1]; i++) {
        if (!bits_test(view->possible, i) || !promises_more(net, view, i, possible))
            continue;
        const gate *next = &net->gates[i];
        window start, pass;
        start.polygon = view->start;
        pass.polygon = next->polygon;
        narrow(&pass, view->source->plane);
        narrow(&start, dplane_flip(next->plane));
        if (view->last != view->source) {
            narrow_to_sight(&pass, start.polygon, view->pass);
            narrow_to_sight(&start, pass.polygon, view->pass);
        }
        if (!pass.polygon.count || !start.polygon.count)
            continue;
        bits_set(view->seen, i);
        follow(net,
               &(sight){view->source, next, start.polygon, pass.polygon, possible, view->seen});
    }
    free(possible);
}

static int compare_prospects(const void *a, const void *b)
{
    const gate *left = *(gate *const *)a, *right = *(gate *const *)b;
    if (left->beyond_count != right->beyond_count)
        return left->beyond_count < right->beyond_count ? -1 : 1;
    return (left > right) - (left < right);
}

/* Gates with little beyond them go first, since each result shortens the later searches. */
static void refine(arena *pool, const network *net)
{
    gate **order = arena_new(pool, gate *, net->gate_count);
    for (size_t i = 0; i < net->gate_count; i++) {
        order[i] = &net->gates[i];
        order[i]->beyond = arena_new(pool, uint64_t, net->words);
        guess_beyond(net, order[i]);
    }
    qsort(order, net->gate_count, sizeof *order, compare_prospects);
    for (size_t i = 0; i < net->gate_count; i++) {
        gate *source = order[i];
        uint64_t *seen = arena_new(pool, uint64_t, net->words);
        follow(net,
               &(sight){source, source, source->polygon, source->polygon, source->beyond, seen});
        source->beyond = seen;
    }
}

static network connect(arena *pool, tree_node *root, size_t cluster_count)
{
    portal_list portals = {0};
    tree_portals(pool, root, &portals);
    network net = {.gates = arena_new(pool, gate, 2 * portals.count),
                   .gate_count = 2 * portals.count,
                   .words = bits_words(2 * portals.count),
                   .first_gate = arena_new(pool, size_t, cluster_count + 1)};
    ARRAY_EACH (portal, &portals)
        for (int side = 0; side < 2; side++)
            net.first_gate[portal->leafs[side]->cluster]++;
    for (size_t i = 1; i <= cluster_count; i++)
        net.first_gate[i] += net.first_gate[i - 1];
    ARRAY_EACH (portal, &portals)
        for (int side = 0; side < 2; side++) {
            const uint32_t from = portal->leafs[side]->cluster;
            net.gates[--net.first_gate[from]] =
                (gate){.plane = side ? portal->plane : dplane_flip(portal->plane),
                       .polygon = portal->polygon,
                       .from = from,
                       .to = portal->leafs[!side]->cluster};
        }
    array_free(&portals);
    return net;
}

visibility vis_compute(arena *pool, tree_node *root)
{
    leaf_list leafs = {0};
    tree_leafs(root, &leafs);
    const size_t count = leafs.count, words = bits_words(count);
    uint64_t *rows = arena_new(pool, uint64_t, count * words);
    for (uint32_t i = 0; i < count; i++) {
        leafs.items[i]->cluster = i;
        bits_set(rows + i * words, i);
    }
    array_free(&leafs);

    arena scratch = {0};
    const network net = connect(&scratch, root, count);
    refine(&scratch, &net);
    for (const gate *exit = net.gates; exit < net.gates + net.gate_count; exit++) {
        bits_set(rows + exit->from * words, exit->to);
        for (size_t i = 0; i < net.gate_count; i++)
            if (bits_test(exit->beyond, i))
                bits_set(rows + exit->from * words, net.gates[i].to);
    }
    arena_free(&scratch);
    return (visibility){count, rows};
}

bool vis_sees(const visibility *vis, uint32_t from, uint32_t to)
{
    return bits_test(vis->rows + from * bits_words(vis->cluster_count), to);
}
