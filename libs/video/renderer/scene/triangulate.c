#include "renderer/scene/triangulate.h"

#include <string.h>

enum { MAX_SEARCHED = 32 };

/* Rasterisers pay for the length of edges, so the best ear leaves the shortest new one. A corner
 * in the middle of a side goes first: its ear has no area, and only closes the crack there. */
static uint32_t best_ear(const mesh_vertex *vertices, const uint32_t *corners, uint32_t count)
{
    uint32_t best = 0;
    float lowest = FLT_MAX;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        const q_vec3 a = vertices[corners[before]].position, b = vertices[corners[i]].position;
        const q_vec3 c = vertices[corners[i + 1 < count ? i + 1 : 0]].position;
        const q_vec3 cut = v3_sub(c, a), twice_area = v3_cross(v3_sub(b, a), cut);
        const float length_squared = v3_dot(cut, cut);
        const bool straight = v3_dot(twice_area, twice_area) < 0.01f * length_squared;
        const float cost = straight ? -1 / (1 + length_squared) : length_squared;
        if (cost < lowest) {
            lowest = cost;
            best = i;
        }
    }
    return best;
}

void triangulate(const mesh_vertex *vertices, uint32_t *corners, uint32_t count, uint32_t *indices)
{
    for (; count >= 3; count--) {
        const uint32_t ear =
            count > MAX_SEARCHED || count == 3 ? count - 2 : best_ear(vertices, corners, count);
        *indices++ = corners[ear ? ear - 1 : count - 1];
        *indices++ = corners[ear];
        *indices++ = corners[ear + 1 < count ? ear + 1 : 0];
        memmove(corners + ear, corners + ear + 1, (count - ear - 1) * sizeof *corners);
    }
}
