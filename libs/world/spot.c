/* Reading the lightmap where a ray lands. */
#include "base/maths.h"
#include "world/world.h"

/* Slivers too thin to be given any light would turn a model black, so a ray that meets a face with
 * none goes on this far in search of a better one. */
static const float DARK_FACE_REACH = 8;
/* In luxels: half a texel, so that rounding opens no cracks between faces. */
static const float EDGE_SLACK = 1.0f / 32;

/* Its points are from + t * delta, for t up to `limit`. */
typedef struct ray {
    const q_bsp *map;
    q_vec3 from, delta;
    float limit;
    world_spot spot; /* the best so far; no face until there is one */
} ray;

static bool find_on_face(const q_bsp_face *face, q_vec3 point, world_spot *spot)
{
    const float last[2] = {(float)face->light_width - 1, (float)face->light_height - 1};
    for (int axis = 0; axis < 2; axis++) {
        const float luxel = v3_dot(face->luxels[axis].axis, point) + face->luxels[axis].offset;
        if (!(luxel >= -EDGE_SLACK && luxel <= last[axis] + EDGE_SLACK))
            return false;
        spot->luxel[axis] = CLAMP(luxel, 0, last[axis]);
    }
    spot->face = face;
    return true;
}

static bool stops_rays(const q_bsp *map, const q_bsp_face *face)
{
    return face->corner_count && !map->texinfos[face->texinfo].special;
}

/* True if the ray ends here, on a face with light. */
static bool land(ray *trace, const q_bsp_node *node, float t)
{
    const q_vec3 point = v3_step(trace->from, trace->delta, t);
    for (uint32_t i = 0; i < node->face_count; i++) {
        const q_bsp_face *face = &trace->map->faces[node->first_face + i];
        world_spot spot;
        if (!find_on_face(face, point, &spot) || !stops_rays(trace->map, face))
            continue;
        if (face->first_luxel >= 0) {
            trace->spot = spot;
            return true;
        }
        if (!trace->spot.face) {
            trace->spot = spot;
            trace->limit = t + DARK_FACE_REACH / v3_length(trace->delta);
        }
    }
    return false;
}

/* Follows the part from `start` to `end`, nearest first. True once the search is over. */
static bool follow(ray *trace, int32_t at, float start, float end)
{
    const q_vec3 from = trace->from, delta = trace->delta;
    while (at >= 0) {
        const q_bsp_node *node = &trace->map->nodes[at];
        const float distance = plane_distance(node->plane, from);
        const float slope = v3_dot(node->plane.normal, delta);
        const bool behind = distance + slope * start < 0;
        at = node->children[behind];
        if (behind == (distance + slope * end < 0))
            continue;
        const float crossing = -distance / slope;
        if (follow(trace, at, start, crossing) || crossing > trace->limit ||
            land(trace, node, crossing))
            return true;
        at = node->children[!behind];
        start = crossing;
    }
    return false;
}

bool world_trace_spot(const q_bsp *map, q_vec3 from, q_vec3 to, world_spot *spot)
{
    ray trace = {.map = map, .from = from, .delta = v3_sub(to, from), .limit = 1};
    follow(&trace, map->submodels[0].roots[0], 0, 1);
    *spot = trace.spot;
    return spot->face != NULL;
}

static q_vec3 luxel_color(const uint8_t *rgb)
{
    return v3(rgb[0], rgb[1], rgb[2]);
}

q_vec3 world_spot_light(const q_bsp *map, const world_spot *spot, uint32_t slot)
{
    const q_bsp_face *face = spot->face;
    if (face->first_luxel < 0 || face->styles[slot] == Q_STYLE_NONE)
        return v3(0, 0, 0);
    const size_t width = face->light_width, height = face->light_height;
    const uint32_t x = (uint32_t)spot->luxel[0], y = (uint32_t)spot->luxel[1];
    const uint8_t *top =
        map->luxels + ((size_t)face->first_luxel + (slot * height + y) * width + x) * 3;
    const uint8_t *bottom = y + 1 < height ? top + width * 3 : top;
    const size_t right = x + 1 < width ? 3 : 0;
    const float across = spot->luxel[0] - (float)x, down = spot->luxel[1] - (float)y;
    return v3_lerp(v3_lerp(luxel_color(top), luxel_color(top + right), across),
                   v3_lerp(luxel_color(bottom), luxel_color(bottom + right), across), down);
}
