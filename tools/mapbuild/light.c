/* Bakes lightmaps: first the lamps, then what rays from each luxel gather of the sky and of the
 * faces that the lamps lit. */
#include "base/parallel.h"
#include "formats/bsp.h"
#include "formats/entities.h"
#include "tools/mapbuild/lamps.h"
#include "tools/mapbuild/level.h"

/* Each luxel of a square of TILE by TILE casts its own share of the gathering rays, and takes the
 * mean of the square round it. */
enum { TILE = 3, RAYS_PER_LUXEL = 14, RAY_COUNT = TILE * TILE * RAYS_PER_LUXEL };
#define LIFT 0.5  /* of samples off their face */
#define INSET 0.3 /* and away from walls */
#define GOLDEN_ANGLE 2.399963229728653
#define FAR (4 * WORLD_LIMIT)

typedef struct layer {
    uint8_t style;
    q_vec3 *values;
    float sum;
} layer;

/* A face's lightmap. */
typedef struct chart {
    const level_face *face;
    int first[2], size[2]; /* in luxels; the size is 0 if the face has no lightmap */
    dvec origin, steps[2]; /* luxel 0, 0 on the face's plane, and the way to the next ones */
    dvec shift;            /* from the model's space to the world */
    q_box bounds;
    ARRAY(layer) layers; /* style 0 first */
    q_vec3 *floors;      /* the least that each luxel may have */
    q_vec3 *gathered;    /* from the sky and other faces */
    float *openness;     /* 0 in a tight corner, 1 in the open */
} chart;

typedef struct shadow_caster {
    const tree_node *tree;
    dvec shift;
} shadow_caster;

typedef struct bakery {
    level *built;
    const tree_node *world;
    lighting lights;
    chart *charts;
    q_vec3 *albedos; /* of each texture */
    ARRAY(shadow_caster) casters;
    dvec rays[RAY_COUNT]; /* spread evenly over the hemisphere round +z */
} bakery;

static size_t chart_area(const chart *map)
{
    return (size_t)map->size[0] * map->size[1];
}

static dvec model_shift(const level_model *model)
{
    return d3_widen(entities_vector(keys_text(&model->entity->keys, "origin")));
}

static double texel_at(q_projection texels, dvec point)
{
    return d3_dot(d3_widen(texels.axis), point) + texels.offset;
}

static layer *find_layer(chart *map, uint8_t style)
{
    ARRAY_EACH (known, &map->layers)
        if (known->style == style)
            return known;
    array_push(&map->layers, (layer){style, mem_new(q_vec3, chart_area(map)), 0});
    return &map->layers.items[map->layers.count - 1];
}

/* ---- Where luxels are ---- */

/* Rounds as engines do, from the vertices as they are stored. */
static void measure(const level *built, const q_projection texels[2], chart *map)
{
    for (int i = 0; i < 2; i++) {
        float low = FLT_MAX, high = -FLT_MAX;
        for (uint32_t j = 0; j < map->face->corner_count; j++) {
            const uint32_t vertex = built->corners.items[map->face->first_corner + j];
            const float at = (float)texel_at(texels[i], d3_widen(built->vertices.items[vertex]));
            low = MIN(low, at);
            high = MAX(high, at);
        }
        map->first[i] = (int)floorf(low / BSP_LUXEL_TEXELS);
        map->size[i] = (int)ceilf(high / BSP_LUXEL_TEXELS) - map->first[i] + 1;
    }
}

static bool lay_out(const level *built, const level_face *face, chart *map, q_error *error)
{
    const q_projection *texels = map_texinfo_at(&built->map, face->texinfo)->texels;
    const dvec s = d3_widen(texels[0].axis), t = d3_widen(texels[1].axis), n = face->plane.normal;
    const double volume = d3_dot(s, d3_cross(t, n));
    const dvec center = winding_center(face->polygon);
    if (fabs(volume) < 1e-9 || fabs(texel_at(texels[0], center)) > INT32_MAX ||
        fabs(texel_at(texels[1], center)) > INT32_MAX)
        return error_set(error, "the texture at %g %g %g is edge-on, or too fine", center.x,
                         center.y, center.z);
    map->face = face;
    measure(built, texels, map);
    map->steps[0] = d3_scale(d3_cross(t, n), BSP_LUXEL_TEXELS / volume);
    map->steps[1] = d3_scale(d3_cross(n, s), BSP_LUXEL_TEXELS / volume);
    map->origin = center;
    for (int i = 0; i < 2; i++)
        map->origin = d3_step(map->origin, map->steps[i],
                              map->first[i] - texel_at(texels[i], center) / BSP_LUXEL_TEXELS);
    map->shift = face->model ? model_shift(&built->models.items[face->model]) : d3(0, 0, 0);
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
static dvec sample_point(const bakery *work, const chart *map, double s, double t)
{
    const dvec point = d3_step(d3_step(map->origin, map->steps[0], s), map->steps[1], t);
    const dvec lift = d3_step(map->shift, map->face->plane.normal, LIFT);
    dvec inside = point;
    if (find_inside(map->face, point, &inside)) {
        const dvec way = d3_sub(point, inside), start = d3_step(inside, lift, 1);
        if (tree_trace(work->world, start, d3_normalize(way), d3_length(way) + INSET).leaf)
            return start;
    }
    return d3_step(point, lift, 1);
}

/* ---- Lamps ---- */

static float incidence(float angle_scale, double cosine)
{
    return 1 - angle_scale + angle_scale * (float)cosine;
}

/* A point of an even spiral over the unit disc. */
static dvec spiral(int index, int count)
{
    const double radius = sqrt((index + 0.5) / count), angle = index * GOLDEN_ANGLE;
    return d3(radius * cos(angle), radius * sin(angle), 0);
}

static dvec about(dvec axis, dvec local)
{
    const dvec x = d3_perpendicular(axis), y = d3_cross(axis, x);
    return d3_step(d3_step(d3_scale(x, local.x), y, local.y), axis, local.z);
}

static bool reaches(const bakery *work, const lamp *source, dvec point, dvec toward, double length)
{
    const tree_hit hit = tree_trace(work->world, point, toward, length);
    if (source->kind == LAMP_SUN ? !hit.leaf || hit.leaf->matter != MATTER_SKY : hit.leaf != NULL)
        return false;
    ARRAY_EACH (caster, &work->casters)
        if (tree_trace(caster->tree, d3_sub(point, caster->shift), toward, hit.distance).leaf)
            return false;
    return true;
}

/* `sunward` is the way to a sun. */
static float shine(const bakery *work, const chart *map, const lamp *source, dvec point,
                   dvec sunward)
{
    const dvec offset = d3_sub(source->origin, point);
    const bool is_sun = source->kind == LAMP_SUN;
    const double distance = is_sun ? 0 : d3_length(offset);
    const dvec toward = is_sun ? sunward : d3_scale(offset, 1 / MAX(distance, ON_PLANE));
    const double cosine = d3_dot(toward, map->face->plane.normal);
    if (cosine < 0 && !map->face->two_sided)
        return 0;
    const float value = lamp_value(source, distance, d3_scale(toward, -1));
    if (value == 0 || !reaches(work, source, point, toward, is_sun ? FAR : distance))
        return 0;
    return source->kind == LAMP_FLOOR ? value
                                      : value * incidence(source->angle_scale, fabs(cosine));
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

static void add_lamp_light(const bakery *work, chart *map, const lamp *source, const dvec *points)
{
    const int count = work->lights.samples * work->lights.samples;
    const size_t area = chart_area(map);
    for (int sample = 0; sample < count; sample++) {
        dvec sunward = d3_scale(source->direction, -1);
        if (source->spread > 0 && count > 1)
            sunward = d3_normalize(
                d3_step(sunward, about(sunward, spiral(sample, count)), source->spread));
        for (size_t i = 0; i < area; i++) {
            const float value = shine(work, map, source, points[sample * area + i], sunward);
            if (value == 0)
                continue;
            if (source->kind == LAMP_FLOOR) {
                map->floors[i] = v3_max(map->floors[i], v3_scale(source->color, value));
                continue;
            }
            layer *lit = find_layer(map, source->style);
            lit->values[i] = v3_step(lit->values[i], source->color, value / (float)count);
            lit->sum += value;
        }
    }
}

static void light_chart(void *context, size_t index)
{
    const bakery *work = context;
    chart *map = &work->charts[index];
    if (!map->face)
        return;
    const int side = work->lights.samples;
    const size_t area = chart_area(map);
    dvec *points = mem_new(dvec, area * side * side), *point = points;
    for (int sample = 0; sample < side * side; sample++) {
        const div_t cell = div(sample, side);
        for (int t = 0; t < map->size[1]; t++)
            for (int s = 0; s < map->size[0]; s++)
                *point++ = sample_point(work, map, s + (cell.rem + 0.5) / side - 0.5,
                                        t + (cell.quot + 0.5) / side - 0.5);
    }
    find_layer(map, 0);
    map->floors = mem_new(q_vec3, area);
    ARRAY_EACH (source, &work->lights.lamps)
        if (may_light(map, source))
            add_lamp_light(work, map, source, points);
    free(points);
}

/* ---- Gathering ---- */

typedef struct harvest {
    q_vec3 light;
    float openness;
} harvest;

/* The steady light that leaves the face of a leaf at a point. */
static q_vec3 reflected(const bakery *work, const tree_node *leaf, dvec point)
{
    for (const leaf_mark *mark = leaf->marks; mark; mark = mark->next) {
        const chart *map = &work->charts[mark->face];
        if (!map->face || fabs(dplane_distance(map->face->plane, point)) > LIFT ||
            !box_overlaps(map->bounds, box_around(d3_narrow(point), 0)))
            continue;
        const map_texinfo *info = map_texinfo_at(&work->built->map, map->face->texinfo);
        int luxel[2];
        for (int i = 0; i < 2; i++) {
            const double at = texel_at(info->texels[i], point) / BSP_LUXEL_TEXELS - map->first[i];
            luxel[i] = (int)CLAMP(at + 0.5, 0, map->size[i] - 1);
        }
        return v3_mul(map->layers.items[0].values[luxel[1] * map->size[0] + luxel[0]],
                      work->albedos[info->texture]);
    }
    return v3(0, 0, 0);
}

static harvest gather_at(const bakery *work, dvec point, const dvec *rays, dvec normal)
{
    const lighting *lights = &work->lights;
    harvest sum = {0};
    for (int i = 0; i < RAYS_PER_LUXEL; i++) {
        const dvec ray = rays[i * TILE * TILE];
        const double cosine = d3_dot(ray, normal);
        const tree_hit hit = tree_trace(work->world, point, ray, FAR);
        if (!hit.leaf || hit.leaf->matter == MATTER_SKY) {
            sum.openness += 1;
            sum.light = v3_step(sum.light, lights->domes[ray.z < 0],
                                incidence(lights->angle_scale, cosine));
        } else if (hit.before) {
            sum.openness += MIN(1, (float)hit.distance / lights->dirt_depth);
            if (lights->bounce > 0)
                sum.light = v3_step(sum.light,
                                    reflected(work, hit.before, d3_step(point, ray, hit.distance)),
                                    2 * (float)cosine * lights->bounce);
        }
    }
    return sum;
}

static int tile_place(int luxel)
{
    return (luxel % TILE + TILE) % TILE;
}

static void gather_chart(void *context, size_t index)
{
    const bakery *work = context;
    chart *map = &work->charts[index];
    if (!map->face)
        return;
    /* Both sides of a liquid take their light from above. */
    const dplane plane = map->face->plane;
    const dvec normal =
        (map->face->two_sided && plane.normal.z < 0 ? dplane_flip(plane) : plane).normal;
    dvec rays[RAY_COUNT];
    for (int i = 0; i < RAY_COUNT; i++)
        rays[i] = about(normal, work->rays[i]);

    map->gathered = mem_new(q_vec3, chart_area(map));
    map->openness = mem_new(float, chart_area(map));
    for (int t = -1; t <= map->size[1]; t++)
        for (int s = -1; s <= map->size[0]; s++) {
            const int share = tile_place(map->first[0] + s) + TILE * tile_place(map->first[1] + t);
            const harvest got =
                gather_at(work, sample_point(work, map, s, t), rays + share, normal);
            for (int y = MAX(t - 1, 0); y <= MIN(t + 1, map->size[1] - 1); y++)
                for (int x = MAX(s - 1, 0); x <= MIN(s + 1, map->size[0] - 1); x++) {
                    const int at = y * map->size[0] + x;
                    map->gathered[at] = v3_step(map->gathered[at], got.light, 1.0f / RAY_COUNT);
                    map->openness[at] += got.openness / RAY_COUNT;
                }
        }
}

/* ---- Results ---- */

static void write_luxel(const lighting *lights, q_vec3 value, writer *out)
{
    for (int i = 0; i < 3; i++) {
        const float linear = CLAMP(value.v[i] * lights->range / UINT8_MAX, 0, UINT16_MAX);
        value.v[i] = lights->gamma > 0 ? powf(linear, 1 / lights->gamma) : linear;
    }
    const float peak = MAX(MAX(value.x, value.y), MAX(value.z, 1));
    for (int i = 0; i < 3; i++)
        write_u8(out, (uint32_t)CLAMP(value.v[i] / peak * UINT8_MAX + 0.5f, 0, UINT8_MAX));
}

static int compare_layers(const void *a, const void *b)
{
    const layer *left = a, *right = b;
    if (left->sum != right->sum)
        return left->sum > right->sum ? -1 : 1;
    return left->style - right->style;
}

/* Keeps the steady light, and the brightest other styles. */
static void write_chart(const bakery *work, chart *map, level_face *face)
{
    level *built = work->built;
    const q_vec3 minimum = lighting_minimum(&built->map, built->models.items[face->model].entity);
    qsort(map->layers.items + 1, map->layers.count - 1, sizeof(layer), compare_layers);
    face->first_luxel = (int32_t)(built->luxels.count / 3);
    for (size_t slot = 0; slot < MIN(map->layers.count, Q_FACE_STYLES); slot++) {
        face->styles[slot] = map->layers.items[slot].style;
        for (size_t i = 0; i < chart_area(map); i++) {
            q_vec3 value = map->layers.items[slot].values[i];
            if (slot == 0 && map->gathered)
                value = v3_add(value, map->gathered[i]);
            if (map->openness)
                value = v3_scale(value, 1 - work->lights.dirt * (1 - map->openness[i]));
            if (slot == 0)
                value = v3_max(value, v3_max(minimum, map->floors[i]));
            write_luxel(&work->lights, value, &built->luxels);
        }
    }
}

static q_vec3 mean_color(const q_image *image, const q_palette *palette)
{
    if (!palette)
        return v3(0.5f, 0.5f, 0.5f);
    const size_t count = (size_t)image->width * image->height;
    q_vec3 sum = v3(0, 0, 0);
    for (size_t i = 0; i < count; i++) {
        const q_rgba color = palette->colors[image->pixels[i]];
        sum = v3_add(sum, v3(color.r, color.g, color.b));
    }
    return v3_scale(sum, 1.0f / UINT8_MAX / (float)count);
}

static bool prepare(bakery *work, q_error *error)
{
    level *built = work->built;
    map_source *map = &built->map;
    work->albedos = arena_new(&map->pool, q_vec3, map->textures.count);
    for (size_t i = 0; i < map->textures.count; i++)
        work->albedos[i] = mean_color(&map->textures.items[i].image, map->input->palette);
    for (int i = 0; i < RAY_COUNT; i++) {
        const double z = (i + 0.5) / RAY_COUNT;
        work->rays[i] = d3_step(d3(0, 0, z), d3_normalize(spiral(i, RAY_COUNT)), sqrt(1 - z * z));
    }
    for (size_t i = 1; i < built->models.count; i++) {
        const level_model *model = &built->models.items[i];
        if (keys_number(&model->entity->keys, "_shadow", 0) > 0)
            array_push(&work->casters, (shadow_caster){model->trees[0], model_shift(model)});
    }
    for (size_t i = 0; i < built->faces.count; i++)
        if (map_is_lit(map, built->faces.items[i].texinfo) &&
            !lay_out(built, &built->faces.items[i], &work->charts[i], error))
            return false;
    return lighting_read(&work->lights, map, work->world, error);
}

bool level_light(level *built, q_error *error)
{
    const size_t count = built->faces.count;
    bakery work = {.built = built,
                   .world = built->models.items[0].trees[0],
                   .charts = arena_new(&built->map.pool, chart, count)};
    const lighting *lights = &work.lights;
    const bool ok = prepare(&work, error);
    if (ok)
        parallel_for(count, light_chart, &work);
    if (ok && (lights->bounce > 0 || lights->dirt > 0 || !v3_is_zero(lights->domes[0]) ||
               !v3_is_zero(lights->domes[1])))
        parallel_for(count, gather_chart, &work);
    for (size_t i = 0; i < count; i++) {
        chart *map = &work.charts[i];
        if (map->layers.count)
            write_chart(&work, map, &built->faces.items[i]);
        ARRAY_EACH (lit, &map->layers)
            free(lit->values);
        array_free(&map->layers);
        free(map->floors);
        free(map->gathered);
        free(map->openness);
    }
    array_free(&work.lights.lamps);
    array_free(&work.casters);
    return ok;
}
