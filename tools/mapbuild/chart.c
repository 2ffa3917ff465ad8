#include "tools/mapbuild/chart.h"

#include "formats/bsp.h"

#define TEXEL_LIMIT 1e8
#define LIFT 0.5  /* of samples off their face */
#define INSET 0.3 /* and away from walls */

static double texel_at(q_projection texels, dvec point)
{
    return d3_dot(d3_widen(texels.axis), point) + texels.offset;
}

chart_layer *chart_find_layer(chart *map, uint8_t style)
{
    ARRAY_EACH (known, &map->layers)
        if (known->style == style)
            return known;
    array_push(&map->layers, (chart_layer){style, mem_new(q_vec3, chart_area(map)), 0});
    return &map->layers.items[map->layers.count - 1];
}

/* Rounds as engines do, from the vertices as they are stored. */
static bool measure(const level *built, const q_projection texels[2], chart *map)
{
    for (int i = 0; i < 2; i++) {
        float low = FLT_MAX, high = -FLT_MAX;
        for (uint32_t j = 0; j < map->face->corner_count; j++) {
            const uint32_t vertex = built->corners.items[map->face->first_corner + j];
            const float at = (float)texel_at(texels[i], d3_widen(built->vertices.items[vertex]));
            low = MIN(low, at);
            high = MAX(high, at);
        }
        if (!(low > -TEXEL_LIMIT && high < TEXEL_LIMIT &&
              high - low < (BSP_MAX_LIGHT_SIDE - 2) * BSP_LUXEL_TEXELS))
            return false;
        map->first[i] = (int)floorf(low / BSP_LUXEL_TEXELS);
        map->size[i] = (int)ceilf(high / BSP_LUXEL_TEXELS) - map->first[i] + 1;
    }
    return true;
}

bool chart_lay_out(chart *map, const level *built, const level_face *face, q_error *error)
{
    map->texinfo = map_texinfo_at(&built->map, face->texinfo);
    const q_projection *texels = map->texinfo->texels;
    const dvec s = d3_widen(texels[0].axis), t = d3_widen(texels[1].axis), n = face->plane.normal;
    const double volume = d3_dot(s, d3_cross(t, n));
    const dvec center = winding_center(face->polygon);
    map->face = face;
    if (fabs(volume) < 1e-9 || !measure(built, texels, map))
        return error_set(error, "the texture at %g %g %g is edge-on, or too fine", center.x,
                         center.y, center.z);
    map->steps[0] = d3_scale(d3_cross(t, n), BSP_LUXEL_TEXELS / volume);
    map->steps[1] = d3_scale(d3_cross(n, s), BSP_LUXEL_TEXELS / volume);
    map->origin = center;
    for (int i = 0; i < 2; i++)
        map->origin = d3_step(map->origin, map->steps[i],
                              map->first[i] - texel_at(texels[i], center) / BSP_LUXEL_TEXELS);
    map->shift = face->model ? level_model_shift(&built->models.items[face->model]) : d3(0, 0, 0);
    map->bounds = box_grow(box_move(winding_bounds(face->polygon), d3_narrow(map->shift)), 1);
    return true;
}

/* False if the point is well inside the face; otherwise finds the nearest one that is inside. */
static bool find_inside(const level_face *face, dvec point, dvec *inside)
{
    double nearest = INFINITY;
    bool astray = false;
    for (size_t i = 0; i < face->polygon.count; i++) {
        const dvec from = face->polygon.points[i], offset = d3_sub(point, from);
        const dvec edge = d3_sub(winding_point(face->polygon, i + 1), from);
        const double squared = d3_dot(edge, edge);
        if (d3_dot(d3_cross(face->plane.normal, edge), offset) < -INSET * sqrt(squared))
            continue;
        astray = true;
        const dvec on_edge = d3_step(from, edge, CLAMP(d3_dot(offset, edge) / squared, 0, 1));
        const double distance = d3_length(d3_sub(point, on_edge));
        if (distance < nearest) {
            nearest = distance;
            *inside = on_edge;
        }
    }
    if (astray) {
        const dvec inward = d3_sub(winding_center(face->polygon), *inside);
        *inside = d3_step(*inside, inward, MIN(1, 2 * INSET / d3_length(inward)));
    }
    return astray;
}

/* A sample off the edge of its face stays there, to match the next face's; but it comes back if it
 * would be in or behind a wall. */
dvec chart_point(const chart *map, const tracer *world, double s, double t)
{
    const dvec point = d3_step(d3_step(map->origin, map->steps[0], s), map->steps[1], t);
    const dvec lift = d3_step(map->shift, map->face->plane.normal, LIFT);
    dvec inside = point;
    if (find_inside(map->face, point, &inside)) {
        const dvec way = d3_sub(point, inside), start = d3_step(inside, lift, 1);
        if (tracer_cast(world, start, d3_normalize(way), d3_length(way) + INSET).leaf)
            return start;
    }
    return d3_step(point, lift, 1);
}

size_t chart_luxel_at(const chart *map, dvec point)
{
    size_t luxel[2];
    for (int i = 0; i < 2; i++) {
        const double at = texel_at(map->texinfo->texels[i], point) / BSP_LUXEL_TEXELS;
        luxel[i] = (size_t)CLAMP(at - map->first[i] + 0.5, 0, map->size[i] - 1);
    }
    return luxel[1] * map->size[0] + luxel[0];
}

void chart_free(chart *map)
{
    ARRAY_EACH (layer, &map->layers)
        free(layer->values);
    array_free(&map->layers);
    free(map->floors);
    free(map->gathered);
    free(map->openness);
}
