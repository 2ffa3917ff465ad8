/* Light straight from lamps and suns. */
#include "tools/mapbuild/chart.h"

#define FAINT 8 /* a light whose shadows need no smooth edge */

/* One lamp on one chart. */
typedef struct exposure {
    const bakery *work;
    const chart *map;
    const lamp *source;
} exposure;

static bool reaches(const exposure *view, dvec point, dvec toward, double length)
{
    const tracer_hit hit = tracer_cast(&view->work->world, point, toward, length);
    const bool in_sky = hit.leaf && hit.leaf->matter == MATTER_SKY;
    if (view->source->kind == LAMP_SUN ? !in_sky : hit.leaf != NULL)
        return false;
    ARRAY_EACH (caster, &view->work->casters)
        if (tracer_cast(&caster->scene, d3_sub(point, caster->shift), toward, hit.distance).leaf)
            return false;
    return true;
}

/* `sunward` is the way to a sun. */
static float shine(const exposure *view, dvec point, dvec sunward)
{
    const lamp *source = view->source;
    const dvec offset = d3_sub(source->origin, point);
    const bool is_sun = source->kind == LAMP_SUN;
    const double distance = is_sun ? 0 : d3_length(offset);
    const dvec toward = is_sun ? sunward : d3_scale(offset, 1 / MAX(distance, ON_PLANE));
    const double cosine = d3_dot(toward, view->map->face->plane.normal);
    if (cosine < 0 && !view->map->face->two_sided)
        return 0;
    const float value = lamp_value(source, distance, d3_scale(toward, -1));
    if (value == 0 || !reaches(view, point, toward, is_sun ? RAY_LENGTH : distance))
        return 0;
    return source->kind == LAMP_FLOOR ? value
                                      : value * lamp_incidence(source->angle_scale, fabs(cosine));
}

/* The mean of a grid of samples over a luxel, each of which takes its own point of a sun's disc. */
static float shine_smoothly(const exposure *view, int s, int t)
{
    const int side = view->work->lights.samples, count = side * side;
    const dvec middle = d3_scale(view->source->direction, -1);
    float sum = 0;
    for (int i = 0; i < count; i++) {
        const div_t cell = div(i, side);
        const dvec point =
            chart_point(view->map, &view->work->world, s + (cell.rem + 0.5) / side - 0.5,
                        t + (cell.quot + 0.5) / side - 0.5);
        const double tilt = view->source->spread * sqrt((i + 0.5) / count);
        sum += shine(view, point, d3_about(middle, cos(tilt), i * GOLDEN_ANGLE));
    }
    return sum / (float)count;
}

/* From the values at a luxel's corners, and from more samples if a shadow's edge parts them. */
static float between_corners(const exposure *view, const float *values, int s, int t)
{
    const float *above = values + t * (view->map->size[0] + 1) + s;
    const float *below = above + view->map->size[0] + 1;
    const float mean = (above[0] + above[1] + below[0] + below[1]) / 4;
    const bool in_shadow = above[0] == 0 || above[1] == 0 || below[0] == 0 || below[1] == 0;
    return in_shadow && fabsf(mean) > FAINT ? shine_smoothly(view, s, t) : mean;
}

static bool may_light(const chart *map, const lamp *source)
{
    if (source->kind == LAMP_SUN)
        return true;
    const q_vec3 origin = d3_narrow(source->origin);
    const q_vec3 nearest = v3_max(map->bounds.min, v3_min(origin, map->bounds.max));
    return v3_distance(origin, nearest) < source->reach &&
           (map->face->two_sided ||
            dplane_distance(map->face->plane, d3_sub(source->origin, map->shift)) > 0);
}

static void add_value(chart *map, const lamp *source, size_t luxel, float value)
{
    if (source->kind == LAMP_FLOOR) {
        map->floors[luxel] = v3_max(map->floors[luxel], v3_scale(source->color, value));
    } else if (value != 0) {
        chart_layer *layer = chart_find_layer(map, source->style);
        layer->values[luxel] = v3_step(layer->values[luxel], source->color, value);
        layer->sum += value;
    }
}

static void add_lamp(const bakery *work, chart *map, const lamp *source, const dvec *points,
                     size_t count)
{
    const exposure view = {work, map, source};
    float *values = mem_new(float, count);
    for (size_t i = 0; i < count; i++)
        values[i] = shine(&view, points[i], d3_scale(source->direction, -1));
    for (int t = 0, i = 0; t < map->size[1]; t++)
        for (int s = 0; s < map->size[0]; s++, i++)
            add_value(map, source, i,
                      work->lights.samples > 1 ? between_corners(&view, values, s, t) : values[i]);
    free(values);
}

void chart_add_lamps(void *context, size_t index)
{
    const bakery *work = context;
    chart *map = &work->charts[index];
    if (!map->face)
        return;
    const int at_corners = work->lights.samples > 1; /* of the luxels, instead of their centres */
    const int width = map->size[0] + at_corners, height = map->size[1] + at_corners;
    dvec *points = mem_new(dvec, width * height);
    for (int t = 0; t < height; t++)
        for (int s = 0; s < width; s++)
            points[t * width + s] =
                chart_point(map, &work->world, s - at_corners / 2.0, t - at_corners / 2.0);
    chart_find_layer(map, 0);
    map->floors = mem_new(q_vec3, chart_area(map));
    ARRAY_EACH (source, &work->lights.lamps)
        if (may_light(map, source))
            add_lamp(work, map, source, points, width * height);
    free(points);
}
