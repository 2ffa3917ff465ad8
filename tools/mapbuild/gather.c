/* Light from the sky's dome and from other faces, and how open each place is.
 *
 * These change slowly, so rays leave from a coarse grid of stations. The four stations of a square
 * each cast their own quarter of the directions, and a luxel's filter weighs the quarters equally:
 * that gives the smoothness of all the rays for the cost of a few. */
#include "tools/mapbuild/chart.h"

enum { SHARES = 4, RAYS_PER_STATION = 14, RAY_COUNT = SHARES * RAYS_PER_STATION, SPACING = 16 };

typedef struct harvest {
    q_vec3 light;
    float openness;
} harvest;

/* The steady light that leaves the face of a leaf at a point. */
static q_vec3 reflected(const bakery *work, const tree_node *leaf, dvec point)
{
    const q_box at = box_around(d3_narrow(point), 0);
    for (const leaf_mark *mark = leaf->marks; mark; mark = mark->next) {
        const chart *map = &work->charts[mark->face];
        if (map->face && box_overlaps(map->bounds, at) &&
            fabs(dplane_distance(map->face->plane, point)) < 1)
            return v3_mul(map->layers.items[0].values[chart_luxel_at(map, point)],
                          work->albedos[map->texinfo->texture]);
    }
    return v3(0, 0, 0);
}

/* A sum over every fourth ray. */
static harvest gather_at(const bakery *work, dvec point, const dvec *rays, dvec normal)
{
    const lighting *lights = &work->lights;
    harvest sum = {0};
    for (int i = 0; i < RAYS_PER_STATION; i++) {
        const dvec ray = rays[i * SHARES];
        const double cosine = d3_dot(ray, normal);
        const tracer_hit hit = tracer_cast(&work->world, point, ray, RAY_LENGTH);
        if (!hit.leaf || hit.leaf->matter == MATTER_SKY) {
            sum.openness += 1;
            sum.light = v3_step(sum.light, lights->domes[ray.z < 0],
                                lamp_incidence(lights->angle_scale, cosine));
        } else if (hit.before) {
            sum.openness += MIN(1, hit.distance / lights->dirt_depth);
            if (lights->bounce > 0)
                sum.light = v3_step(sum.light,
                                    reflected(work, hit.before, d3_step(point, ray, hit.distance)),
                                    2 * (float)cosine * lights->bounce);
        }
    }
    return sum;
}

/* The weights of every other station add up to 1, wherever the luxel is. */
static float weight(int luxels_away, int stride)
{
    return CLAMP(1.5f - (float)abs(luxels_away) / (float)stride, 0, 1);
}

static void spread(chart *map, int s, int t, const int strides[2], harvest got)
{
    for (int y = MAX(t - 2 * strides[1], 0); y < MIN(t + 2 * strides[1], map->size[1]); y++)
        for (int x = MAX(s - 2 * strides[0], 0); x < MIN(s + 2 * strides[0], map->size[0]); x++) {
            const float share = weight(x - s, strides[0]) * weight(y - t, strides[1]) / RAY_COUNT;
            const int at = y * map->size[0] + x;
            map->gathered[at] = v3_step(map->gathered[at], got.light, share);
            map->openness[at] += got.openness * share;
        }
}

void chart_gather(void *context, size_t index)
{
    const bakery *work = context;
    chart *map = &work->charts[index];
    if (!map->face)
        return;
    /* Both sides of a liquid take their light from above. */
    const dvec facing = map->face->plane.normal;
    const dvec normal = d3_scale(facing, map->face->two_sided && facing.z < 0 ? -1 : 1);
    dvec rays[RAY_COUNT];
    for (int i = 0; i < RAY_COUNT; i++)
        rays[i] = d3_about(normal, (i + 0.5) / RAY_COUNT, i * GOLDEN_ANGLE);

    /* Stations count from the texture's origin, so that neighbouring faces share them. */
    int strides[2], first[2], last[2];
    for (int i = 0; i < 2; i++) {
        strides[i] = (int)CLAMP(SPACING / d3_length(map->steps[i]) + 0.5, 1, SPACING);
        first[i] = (int)floor((double)map->first[i] / strides[i] - 0.5);
        last[i] = (int)ceil((double)(map->first[i] + map->size[i] - 1) / strides[i] + 0.5);
    }
    map->gathered = mem_new(q_vec3, chart_area(map));
    map->openness = mem_new(float, chart_area(map));
    for (int row = first[1]; row <= last[1]; row++)
        for (int column = first[0]; column <= last[0]; column++) {
            const int s = column * strides[0] - map->first[0], t = row * strides[1] - map->first[1];
            const dvec *share = rays + (column & 1) + 2 * (row & 1);
            const dvec point = chart_point(map, &work->world, s, t);
            spread(map, s, t, strides, gather_at(work, point, share, normal));
        }
}
