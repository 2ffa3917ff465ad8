/* Bakes the lightmaps, and turns them into bytes. */
#include "base/parallel.h"
#include "tools/mapbuild/chart.h"

enum { MAX_LUXELS = 1 << 25 };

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
    const chart_layer *left = a, *right = b;
    if (left->sum != right->sum)
        return left->sum > right->sum ? -1 : 1;
    return left->style - right->style;
}

/* Keeps the steady light, and the brightest other styles. */
static void write_chart(const bakery *work, chart *map, level_face *face)
{
    level *built = work->built;
    const q_vec3 minimum = lighting_minimum(&built->map, built->models.items[face->model].entity);
    qsort(map->layers.items + 1, map->layers.count - 1, sizeof(chart_layer), compare_layers);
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
    work->world = tracer_create(&map->pool, built->models.items[0].trees[0]);
    for (size_t i = 1; i < built->models.count; i++) {
        const level_model *model = &built->models.items[i];
        if (keys_number(&model->entity->keys, "_shadow", 0) > 0)
            array_push(&work->casters, (shadow_caster){tracer_create(&map->pool, model->trees[0]),
                                                       level_model_shift(model)});
    }
    size_t luxels = 0;
    for (size_t i = 0; i < built->faces.count; i++) {
        if (map_is_lit(map, built->faces.items[i].texinfo) &&
            !chart_lay_out(&work->charts[i], built, &built->faces.items[i], error))
            return false;
        luxels += chart_area(&work->charts[i]);
    }
    if (luxels > MAX_LUXELS)
        return error_set(error, "the map has over %d luxels", MAX_LUXELS);
    return lighting_read(&work->lights, map, built->models.items[0].trees[0], error);
}

bool level_light(level *built, q_error *error)
{
    const size_t count = built->faces.count;
    bakery work = {.built = built, .charts = arena_new(&built->map.pool, chart, count)};
    const lighting *lights = &work.lights;
    const bool ok = prepare(&work, error);
    if (ok)
        parallel_for(count, chart_add_lamps, &work);
    if (ok && (lights->bounce > 0 || lights->dirt > 0 || !v3_is_zero(lights->domes[0]) ||
               !v3_is_zero(lights->domes[1])))
        parallel_for(count, chart_gather, &work);
    for (size_t i = 0; i < count; i++) {
        chart *map = &work.charts[i];
        if (map->layers.count)
            write_chart(&work, map, &built->faces.items[i]);
        chart_free(map);
    }
    array_free(&work.lights.lamps);
    array_free(&work.casters);
    return ok;
}
