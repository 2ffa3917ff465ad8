/* Triangles are ordered as in Sander, Nehab and Barczak, "Fast Triangle Reordering for Vertex
 * Locality and Reduced Overdraw" (2007): whole fans, each about a vertex of the one before. */
#include "formats/mesh.h"

#include "base/arena.h"

enum { CACHE_SIZE = 16 };

static const uint32_t NONE = UINT32_MAX;

typedef struct mesh_vertex {
    uint32_t first_corner; /* of a list of those that use it, or NONE */
    uint32_t waiting;      /* corners not yet written */
    uint32_t cached_at;
} mesh_vertex;

typedef struct ordering {
    const uint32_t *source;
    uint32_t *next_corners; /* for each corner, the next at its vertex, or NONE */
    bool *written;          /* for each triangle */
    mesh_vertex *vertices;
    uint32_t *result, result_count;
    uint32_t *recent, recent_count; /* a stack of written vertices */
    uint32_t clock;                 /* counts cache misses */
} ordering;

static void write_fan(ordering *order, uint32_t hub)
{
    for (uint32_t corner = order->vertices[hub].first_corner; corner != NONE;
         corner = order->next_corners[corner]) {
        const uint32_t triangle = corner / 3;
        if (order->written[triangle])
            continue;
        order->written[triangle] = true;
        for (uint32_t i = triangle * 3; i < triangle * 3 + 3; i++) {
            mesh_vertex *vertex = &order->vertices[order->source[i]];
            order->result[order->result_count++] = order->source[i];
            order->recent[order->recent_count++] = order->source[i];
            vertex->waiting--;
            if (order->clock - vertex->cached_at > CACHE_SIZE)
                vertex->cached_at = order->clock++;
        }
    }
}

/* The oldest vertex of the last fan that will stay cached through its own; failing that, the latest
 * with any triangles left; failing that, NONE. */
static uint32_t next_hub(ordering *order, uint32_t fan_start)
{
    uint32_t best = NONE, best_age = 0;
    for (uint32_t i = fan_start; i < order->result_count; i++) {
        const mesh_vertex *vertex = &order->vertices[order->result[i]];
        const uint32_t age = order->clock - vertex->cached_at;
        if (vertex->waiting && age > best_age && age + 2 * vertex->waiting <= CACHE_SIZE) {
            best = order->result[i];
            best_age = age;
        }
    }
    while (best == NONE && order->recent_count) {
        const uint32_t index = order->recent[--order->recent_count];
        if (order->vertices[index].waiting)
            best = index;
    }
    return best;
}

void mesh_order_triangles(uint32_t *indices, uint32_t index_count, uint32_t vertex_count)
{
    arena scratch = {0};
    ordering order = {
        .source = arena_copy(&scratch, indices, index_count * sizeof *indices),
        .next_corners = arena_new(&scratch, uint32_t, index_count),
        .written = arena_new(&scratch, bool, index_count / 3),
        .vertices = arena_new(&scratch, mesh_vertex, vertex_count),
        .recent = arena_new(&scratch, uint32_t, index_count),
        .clock = CACHE_SIZE + 1,
    };
    order.result = indices;
    for (uint32_t i = 0; i < vertex_count; i++)
        order.vertices[i].first_corner = NONE;
    for (uint32_t corner = index_count; corner-- > 0;) {
        mesh_vertex *vertex = &order.vertices[order.source[corner]];
        order.next_corners[corner] = vertex->first_corner;
        vertex->first_corner = corner;
        vertex->waiting++;
    }

    for (uint32_t seed = 0; seed < vertex_count; seed++) {
        for (uint32_t hub = seed; hub != NONE && order.vertices[hub].waiting;) {
            const uint32_t fan_start = order.result_count;
            write_fan(&order, hub);
            hub = next_hub(&order, fan_start);
        }
    }
    arena_free(&scratch);
}

uint32_t mesh_renumber_vertices(uint32_t *indices, uint32_t index_count, uint32_t vertex_count,
                                uint32_t *originals)
{
    uint32_t *ranks = mem_new(uint32_t, vertex_count); /* from 1; 0 until used */
    uint32_t used = 0;
    for (uint32_t i = 0; i < index_count; i++) {
        uint32_t *rank = &ranks[indices[i]];
        if (!*rank) {
            originals[used] = indices[i];
            *rank = ++used;
        }
        indices[i] = *rank - 1;
    }
    free(ranks);
    return used;
}
