#include "renderer/light/model_light.h"

#include <string.h>

#include "base/maths.h"
#include "world/world.h"

/* Light is in luxel units here; limits are on the sum of the channels. */
enum {
    NEUTRAL = 200,
    WEAPON_MINIMUM = 72,
    PLAYER_MINIMUM = 24,
    OVERBRIGHT_MAXIMUM = 288,
    FLOOR_REACH = 8192,
    MAX_CACHED_ID = 65535,
};

static bool sample_below(const q_bsp *map, q_vec3 from, floor_sample *sample)
{
    memset(sample->styles, Q_STYLE_NONE, sizeof sample->styles);
    world_spot spot;
    if (!world_trace_spot(map, from, v3_add(from, v3(0, 0, -FLOOR_REACH)), &spot) ||
        spot.face->first_luxel < 0)
        return false;
    bool lit = false;
    for (uint32_t slot = 0; slot < Q_FACE_STYLES && spot.face->styles[slot] != Q_STYLE_NONE;
         slot++) {
        sample->styles[slot] = spot.face->styles[slot];
        sample->light[slot] = world_spot_light(map, &spot, slot);
        lit |= !v3_is_zero(sample->light[slot]);
    }
    return lit;
}

static q_vec3 baked_light(const model_lighting *lighting, const q_entity *entity, float height)
{
    const q_bsp *map = lighting->map;
    if (!map || !map->luxel_count)
        return v3(255, 255, 255);

    floor_cache *floors = lighting->floors;
    const uint32_t slot = entity->id <= MAX_CACHED_ID ? entity->id : 0;
    while (floors->count <= slot)
        array_push(floors, (floor_sample){0});
    floor_sample *sample = &floors->items[slot];
    if (sample->map != map || !v3_equal(sample->origin, entity->origin)) {
        sample->map = map;
        sample->origin = entity->origin;
        /* Some models have their origin just under the floor. */
        if (!sample_below(map, entity->origin, sample))
            sample_below(map, v3_add(entity->origin, v3(0, 0, height / 2)), sample);
    }
    q_vec3 light = {0};
    for (uint32_t i = 0; i < Q_FACE_STYLES && sample->styles[i] != Q_STYLE_NONE; i++)
        light = v3_step(light, sample->light[i], lighting->styles->values[sample->styles[i]]);
    return light;
}

q_vec3 model_light(const model_lighting *lighting, const q_entity *entity, float height)
{
    q_vec3 light = baked_light(lighting, entity, height);
    for (uint32_t i = 0; i < lighting->lights->count; i++) {
        const q_light *source = &lighting->lights->lights[i];
        const q_vec3 gap = v3_sub(source->origin, entity->origin);
        if (v3_dot(gap, gap) < source->radius * source->radius)
            light = v3_step(light, source->color, source->radius - v3_length(gap));
    }

    const float sum = light.x + light.y + light.z;
    const float minimum = entity->flags & Q_ENTITY_WEAPON   ? WEAPON_MINIMUM
                          : entity->flags & Q_ENTITY_PLAYER ? PLAYER_MINIMUM
                                                            : 0;
    if (sum < minimum)
        light = v3_step(light, v3(1, 1, 1), (minimum - sum) / 3);
    if (!lighting->overbright)
        return v3_min(v3_scale(light, 1.0f / NEUTRAL), v3(1, 1, 1));
    return v3_scale(light,
                    2.0f / NEUTRAL * (sum > OVERBRIGHT_MAXIMUM ? OVERBRIGHT_MAXIMUM / sum : 1));
}
