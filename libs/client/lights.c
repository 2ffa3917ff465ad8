#include "client/lights.h"

#include "base/maths.h"

static uint32_t find_owned(const lights *set, uint32_t owner)
{
    for (uint32_t i = 0; owner && i < set->count; i++)
        if (set->sources[i].owner == owner)
            return i;
    return set->count;
}

static uint32_t nearest_its_end(const lights *set)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < set->count; i++)
        if (set->sources[i].life < set->sources[best].life)
            best = i;
    return best;
}

void lights_add(lights *set, const light_source *source)
{
    uint32_t slot = find_owned(set, source->owner);
    if (slot == LIGHTS_LIMIT)
        slot = nearest_its_end(set);
    else if (slot == set->count)
        set->count++;

    /* Even ids follow an entity, however often its light is renewed. */
    const uint32_t id = source->owner ? source->owner * 2 : ++set->last_id * 2 + 1;
    set->sources[slot] = *source;
    set->shown[slot] = (q_light){id, source->origin, v3(1, 1, 1), source->radius, source->minimum};
}

void lights_advance(lights *set, float seconds)
{
    for (uint32_t i = set->count; i-- > 0;) {
        set->sources[i].life -= seconds;
        set->shown[i].radius -= set->sources[i].decay * seconds;
        if (set->sources[i].life < 0 || set->shown[i].radius <= 0) {
            set->count--;
            set->sources[i] = set->sources[set->count];
            set->shown[i] = set->shown[set->count];
        }
    }
}
