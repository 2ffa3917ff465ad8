#include "tools/mapbuild/lamps.h"

#include <stdio.h>

#include "formats/entities.h"

enum {
    USUAL_VALUE = 300,
    USUAL_CONE = 40,
    USUAL_DIRT_DEPTH = 128,
    UNIT_DISTANCE = 128, /* at which the inverse kinds give their nominal value */
    FIRST_SWITCHED_STYLE = 32,
    SWITCHED_STYLES = 32,
    MOST_SAMPLES = 4,
    NUDGE = 2,
};
#define USUAL_GATE 0.5f

typedef struct lamp_reader {
    lighting *lights;
    map_source *map;
    const tree_node *world;
    const char *switches[SWITCHED_STYLES];
} lamp_reader;

static q_vec3 color_of(const char *text)
{
    if (!text)
        return v3(1, 1, 1);
    const q_vec3 color = entities_vector(text);
    return MAX(color.x, MAX(color.y, color.z)) > 1 ? v3_scale(color, 1.0f / UINT8_MAX) : color;
}

static q_vec3 colored_value(const key_list *keys, const char *value, const char *color)
{
    return v3_scale(color_of(keys_text(keys, color)), keys_number(keys, value, 0));
}

/* A mangle is a yaw, then a pitch in which -90 is down. */
static dvec direction_of(const char *mangle)
{
    const q_vec3 angles = entities_vector(mangle ? mangle : "0 -90");
    return d3_widen(basis_from_angles(v3(-angles.y, angles.x, 0)).forward);
}

q_vec3 lighting_minimum(const map_source *map, const map_entity *entity)
{
    const key_list *world = &map->entities.items[0].keys;
    const key_list *keys = keys_text(&entity->keys, "_minlight") ? &entity->keys : world;
    return colored_value(keys, keys_text(keys, "_minlight") ? "_minlight" : "light",
                         "_minlight_color");
}

static float attenuate(const lamp *source, float distance)
{
    const float x = MAX(distance * source->distance_scale, 1), ratio = UNIT_DISTANCE / x;
    const float soft = UNIT_DISTANCE / (x + UNIT_DISTANCE);
    switch (source->kind) {
    case LAMP_LINEAR:
        return copysignf(MAX(fabsf(source->value) - x, 0), source->value);
    case LAMP_INVERSE:
        return source->value * ratio;
    case LAMP_INVERSE_SQUARE:
        return source->value * ratio * ratio;
    case LAMP_SOFT_INVERSE_SQUARE:
        return source->value * soft * soft;
    default:
        return source->value;
    }
}

float lamp_value(const lamp *source, double distance, dvec direction)
{
    if (distance >= source->reach)
        return 0;
    const float full = attenuate(source, (float)distance);
    const float value = copysignf(CLAMP(2 * (fabsf(full) - source->gate), 0, fabsf(full)), full);
    const float cosine = (float)d3_dot(direction, source->direction);
    if (source->kind == LAMP_SUN || cosine >= source->cone_inner)
        return value;
    if (cosine <= source->cone_outer)
        return 0;
    return value * (cosine - source->cone_outer) / (source->cone_inner - source->cone_outer);
}

static float find_reach(const lamp *source)
{
    float near = 0, far = 4 * WORLD_LIMIT;
    while (far - near > 1) {
        const float middle = (near + far) / 2;
        *(fabsf(attenuate(source, middle)) < source->gate ? &far : &near) = middle;
    }
    return far;
}

/* ---- Light entities ---- */

static void read_value(lamp *source, const key_list *keys)
{
    const char *text = keys_text(keys, "light");
    source->color = color_of(keys_text(keys, "_color"));
    source->value = keys_number(keys, "light", USUAL_VALUE);
    float numbers[4];
    size_t count = 0;
    for (char *end; text && count < COUNT_OF(numbers); text = end, count++) {
        numbers[count] = strtof(text, &end);
        if (end == text || !isfinite(numbers[count]))
            return;
    }
    if (count == COUNT_OF(numbers)) {
        source->color = color_of(keys_text(keys, "light"));
        source->value = numbers[3];
    }
}

static void read_aim(lamp *source, const map_source *map, const key_list *keys)
{
    const char *mangle = keys_text(keys, "mangle"), *target = keys_text(keys, "target");
    if (mangle)
        source->direction = direction_of(mangle);
    for (size_t i = 0; target && i < map->entities.count; i++) {
        const key_list *other = &map->entities.items[i].keys;
        const char *name = keys_text(other, "targetname");
        if (name && strcmp(name, target) == 0)
            source->direction = d3_normalize(
                d3_sub(d3_widen(entities_vector(keys_text(other, "origin"))), source->origin));
    }
    source->cone_outer = source->cone_inner = -1;
    if (d3_length(source->direction) > 0) {
        const float given = keys_number(keys, "angle", 0), outer = given > 0 ? given : USUAL_CONE;
        const float inner = keys_number(keys, "_softangle", 0);
        source->cone_outer = cosf(radians(outer) / 2);
        source->cone_inner = cosf(radians(inner > 0 ? MIN(inner, outer) : outer) / 2);
    }
}

static bool assign_style(lamp_reader *work, key_list *keys, q_error *error)
{
    const char *name = keys_text(keys, "targetname");
    if (!name)
        return true;
    int index = 0;
    while (index < SWITCHED_STYLES && work->switches[index] &&
           strcmp(work->switches[index], name) != 0)
        index++;
    if (index == SWITCHED_STYLES)
        return error_set(error, "lights have over %d targetnames", SWITCHED_STYLES);
    work->switches[index] = name;
    char style[16];
    snprintf(style, sizeof style, "%d", FIRST_SWITCHED_STYLE + index);
    keys_set(keys, "style", arena_string(&work->map->pool, style, strlen(style)));
    return true;
}

static dvec out_of_solid(const tree_node *world, dvec origin)
{
    for (int i = 0; i < 6; i++) {
        const dvec step = d3_scale(d3_axis(i / 2), i % 2 ? -1 : 1);
        /* Looking a little way back as well frees a light that lies exactly on a wall. */
        const dvec back = d3_step(origin, step, -ON_PLANE), moved = d3_step(origin, step, NUDGE);
        if (tree_is_solid(tree_leaf_at(world, back)) && !tree_is_solid(tree_leaf_at(world, moved)))
            return moved;
    }
    return origin;
}

static void add_lamp(const lamp_reader *work, const key_list *keys)
{
    const key_list *world = &work->map->entities.items[0].keys;
    const float wait = keys_number(keys, "wait", 1), falloff = keys_number(keys, "_falloff", 0);
    lamp source = {
        .kind = (lamp_kind)CLAMP(keys_number(keys, "delay", 0), 0, LAMP_SOFT_INVERSE_SQUARE),
        .origin = out_of_solid(work->world, d3_widen(entities_vector(keys_text(keys, "origin")))),
        .distance_scale = (wait > 0 ? wait : 1) * keys_number(world, "_dist", 1),
        .angle_scale = keys_number(keys, "_anglescale", work->lights->angle_scale),
        .gate = MAX(keys_number(world, "_gate", USUAL_GATE), USUAL_GATE),
        .style = (uint8_t)CLAMP(keys_number(keys, "style", 0), 0, Q_STYLE_NONE - 1)};
    read_value(&source, keys);
    read_aim(&source, work->map, keys);
    if (source.kind == LAMP_LINEAR && falloff > 0)
        source.distance_scale = fabsf(source.value) / falloff;
    if (keys_number(keys, "_sun", 0) != 0) {
        source.kind = LAMP_SUN;
        source.direction = d3_length(source.direction) > 0 ? source.direction : direction_of(NULL);
    }
    source.reach = find_reach(&source);
    array_push(&work->lights->lamps, source);
}

static void add_world_sun(lighting *lights, const key_list *keys)
{
    const char *mangle = keys_text(keys, "_sunlight_mangle");
    const lamp sun = {.kind = LAMP_SUN,
                      .direction = direction_of(mangle ? mangle : keys_text(keys, "_sun_mangle")),
                      .color = color_of(keys_text(keys, "_sunlight_color")),
                      .value = keys_number(keys, "_sunlight", 0),
                      .angle_scale = lights->angle_scale,
                      .reach = INFINITY,
                      .spread = radians(keys_number(keys, "_sunlight_penumbra", 0))};
    if (sun.value != 0)
        array_push(&lights->lamps, sun);
}

bool lighting_read(lighting *lights, map_source *map, const tree_node *world, q_error *error)
{
    const key_list *keys = &map->entities.items[0].keys;
    *lights = (lighting){
        .domes = {colored_value(keys, "_sunlight2", "_sunlight2_color"),
                  colored_value(keys, "_sunlight3", "_sunlight3_color")},
        .angle_scale = keys_number(keys, "_anglescale", 0.5f),
        .range = keys_number(keys, "_range", 0.5f),
        .gamma = keys_number(keys, "_gamma", 1),
        .bounce = keys_number(keys, "_bounce", 0) > 0 ? keys_number(keys, "_bouncescale", 1) : 0,
        .dirt = keys_number(keys, "_dirt", 0) > 0 ? keys_number(keys, "_dirtscale", 1) : 0,
        .dirt_depth = MAX(1, keys_number(keys, "_dirtdepth", USUAL_DIRT_DEPTH)),
        .samples = (int)CLAMP(keys_number(keys, "_samples", 1), 1, MOST_SAMPLES)};
    add_world_sun(lights, keys);
    lamp_reader work = {lights, map, world, {0}};
    ARRAY_EACH (entity, &map->entities) {
        const char *class = keys_text(&entity->keys, "classname");
        if (!class || strncmp(class, "light", strlen("light")) != 0)
            continue;
        if (!assign_style(&work, &entity->keys, error))
            return false;
        if (keys_number(&entity->keys, "_nostaticlight", 0) == 0)
            add_lamp(&work, &entity->keys);
    }
    return true;
}
