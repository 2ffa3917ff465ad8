#include "client/beams.h"

#define PART_LENGTH 30.0f
#define BEAM_LIFE 0.2f

void beams_add(beams *set, const client_model *model, uint32_t owner, q_vec3 start, q_vec3 end)
{
    uint32_t slot = 0;
    while (slot < set->count && set->items[slot].owner != owner)
        slot++;
    if (slot == BEAMS_LIMIT)
        return;
    set->count += slot == set->count;
    set->items[slot] = (beam){model, owner, start, end, BEAM_LIFE};
}

void beams_advance(beams *set, float seconds)
{
    for (uint32_t i = set->count; i-- > 0;) {
        set->items[i].life -= seconds;
        if (set->items[i].life < 0)
            set->items[i] = set->items[--set->count];
    }
}

void beams_follow(beams *set, uint32_t owner, q_vec3 origin)
{
    for (uint32_t i = 0; i < set->count; i++)
        if (set->items[i].owner == owner)
            set->items[i].start = origin;
}

static void show_beam(const beam *line, entities *out, const entity_showing *how, rng *random)
{
    const q_vec3 span = v3_sub(line->end, line->start), heading = v3_normalize(span);
    const float wanted = ceilf(v3_length(span) / PART_LENGTH);
    const int count = (int)CLAMP(wanted, 0, BEAM_PARTS_LIMIT);
    q_entity part = {
        .model = line->model->asset->model,
        .flags = entities_model_flags(line->model, how),
        .angles =
            v3(degrees(atan2f(span.z, hypotf(span.x, span.y))), degrees(atan2f(span.y, span.x)), 0),
        .scale = 1,
        .colormod = {1, 1, 1, 1},
    };
    for (int i = 0; i < count; i++) {
        part.origin = v3_step(line->start, heading, i * PART_LENGTH);
        part.angles.v[ROLL] = rng_between(random, 0, 360);
        array_push(&out->shown, part);
    }
}

void beams_show(const beams *set, entities *out, const entity_showing *how)
{
    /* Seeded by the time, they crackle no faster at a high frame rate, and stop in a pause. */
    const double crackles_a_second = 72;
    rng random = {(uint64_t)(how->time * crackles_a_second)};
    for (uint32_t i = 0; i < set->count; i++)
        show_beam(&set->items[i], out, how, &random);
}
