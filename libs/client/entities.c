#include "client/entities.h"

#include <string.h>

/* A longer move along one axis is a teleport. */
#define LONGEST_MOVE 100.0f

typedef struct entity {
    entity_state state;
    placement from; /* in the previous snapshot, or before the last step */
    pose pose;
    double step_start;
    float step_rate;
    float phase;
    q_vec3 trail_start;
    uint32_t snapshot; /* the last that held it; 0 for none */
    bool moved;        /* in that snapshot */
    bool under_way;    /* `from` differs from where it is */
    bool flashed;      /* since it was last shown, so that a slow frame misses no shot */
} entity;

void entities_clear(entities *set)
{
    set->slots.count = set->present.count = set->static_models.count = set->shown.count = 0;
}

void entities_free(entities *set)
{
    array_free(&set->slots);
    array_free(&set->present);
    array_free(&set->static_models);
    array_free(&set->shown);
}

/* ---- Snapshots ---- */

void entities_begin_snapshot(entities *set, double start, float gap)
{
    set->present.count = 0;
    set->snapshot++;
    set->snapshot_start = start;
    set->snapshot_gap = gap;
}

static entity *slot_of(entities *set, uint32_t number)
{
    if (number >= set->slots.count) {
        const size_t more = number + 1 - set->slots.count;
        memset(array_extend(&set->slots, more), 0, more * sizeof(entity));
    }
    return &set->slots.items[number];
}

static bool is_teleport(q_vec3 from, q_vec3 to)
{
    const q_vec3 move = v3_sub(to, from);
    return fabsf(move.x) > LONGEST_MOVE || fabsf(move.y) > LONGEST_MOVE ||
           fabsf(move.z) > LONGEST_MOVE;
}

static void follow_move(const entities *set, entity *known, const entity_state *state,
                        bool continues)
{
    const placement *last = &known->state.place;
    const bool moved = !v3_equal(last->origin, state->place.origin) ||
                       !v3_equal(last->angles, state->place.angles);
    if (!continues || (moved && is_teleport(last->origin, state->place.origin))) {
        known->under_way = false;
        known->trail_start = state->place.origin;
    } else if (moved) {
        /* One that moves in every snapshot is falling or being pushed, not walking. */
        const bool glides = known->moved && set->snapshot_gap > 0;
        known->step_rate = 1 / (glides ? MIN(set->snapshot_gap, state->interval) : state->interval);
        known->step_start = set->snapshot_start;
        known->from = *last;
        known->under_way = true;
    } else if (!state->steps) {
        known->under_way = false;
    }
    known->moved = moved && continues;
}

void entities_update(entities *set, uint32_t number, const entity_state *state)
{
    entity *known = slot_of(set, number);
    /* Counted from 1, to leave 0 for a slot that was never used. */
    const uint32_t snapshot = set->snapshot + 1;
    const bool continues = known->snapshot && known->snapshot + 1 >= snapshot;
    if (known->snapshot != snapshot)
        array_push(&set->present, number);
    known->snapshot = snapshot;

    follow_move(set, known, state, continues);
    if (continues && state->model == known->state.model) {
        pose_change(&known->pose, state->frame, set->snapshot_start, state->interval);
    } else {
        known->pose = pose_still(state->frame);
        known->phase = state->model && state->model->random_phase ? rng_unit(&set->random) : 0;
        known->trail_start = state->place.origin;
        known->flashed = false;
    }
    if (state->effects & EFFECT_MUZZLE_FLASH) {
        pose_flash(&known->pose);
        known->flashed = true;
    }
    known->state = *state;
}

static inline void place_at(const entity *known, float fraction, q_vec3 *origin, q_vec3 *angles)
{
    const placement *from = &known->from, *to = &known->state.place;
    if (!known->under_way || fraction >= 1 || fraction <= 0) {
        const placement *end = known->under_way && fraction <= 0 ? from : to;
        *origin = end->origin;
        *angles = end->angles;
        return;
    }
    *origin = v3_lerp(from->origin, to->origin, fraction);
    for (int axis = 0; axis < 3; axis++)
        angles->v[axis] = angle_lerp(from->angles.v[axis], to->angles.v[axis], fraction);
}

placement entities_locate(const entities *set, uint32_t number, float fraction)
{
    placement place = {0};
    if (number < set->slots.count) {
        const entity *known = &set->slots.items[number];
        const bool is_moving = known->moved && known->snapshot == set->snapshot + 1;
        place_at(known, is_moving ? fraction : 1, &place.origin, &place.angles);
    }
    return place;
}

void entities_turn(entities *set, uint32_t number, q_vec3 angles)
{
    if (number < set->slots.count) {
        entity *known = &set->slots.items[number];
        known->from.angles = known->state.place.angles = angles;
    }
}

/* ---- Effects ---- */

static void cast_lights(entities *set, entity *known, light_source light, q_vec3 angles,
                        lights *out)
{
    const uint8_t effects = known->state.effects;
    if (known->state.model->trail == TRAIL_ROCKET) {
        light.radius = 200;
    } else if (effects & EFFECT_DIM_LIGHT) {
        light.radius = rng_between(&set->random, 200, 231);
    } else if (effects & EFFECT_BRIGHT_LIGHT) {
        light.origin.z += 16;
        light.radius = rng_between(&set->random, 400, 431);
    } else if (known->flashed || effects & EFFECT_MUZZLE_FLASH) {
        light.origin = v3_step(light.origin, basis_from_angles(angles).forward, 18);
        light.origin.z += 16;
        light.radius = rng_between(&set->random, 200, 231);
        light.minimum = 32;
        light.life = 0.1f;
    }
    known->flashed = false;
    if (light.radius > 0)
        lights_add(out, &light);
}

static void cast_effects(entities *set, uint32_t number, placement place, const entity_showing *how)
{
    entity *known = &set->slots.items[number];
    const light_source light = {.owner = number, .origin = place.origin, .life = 0.001f};
    cast_lights(set, known, light, place.angles, how->lights);
    if (!how->particles)
        return;
    if (known->state.effects & EFFECT_SWARM)
        particles_swarm(how->particles, place.origin, how->time);
    if (known->state.model->trail != TRAIL_NONE)
        particles_trail(how->particles, known->state.model->trail, known->trail_start,
                        place.origin);
    known->trail_start = place.origin;
}

/* ---- Showing ---- */

q_entity_flags entities_model_flags(const client_model *model, const entity_showing *how)
{
    const q_entity_flags allowed = (how->blending == POSE_BLEND_ALL ? 0 : Q_ENTITY_NO_BLEND) |
                                   (how->fullbright ? Q_ENTITY_FULLBRIGHT : 0);
    return (model->flags & allowed) | (how->blending == POSE_SNAP ? Q_ENTITY_NO_BLEND : 0);
}

static inline void describe(q_entity *out, const entity_state *state)
{
    out->model = state->model->asset->model;
    out->submodel = state->model->asset->submodel;
    out->scale = state->scale;
    out->colormod = (q_color){1, 1, 1, state->alpha};
    out->frame = state->frame;
    out->skin = state->skin;
    out->top_color = state->colors >> 4;
    out->bottom_color = state->colors & 15;
}

void entities_add_static(entities *set, const entity_state *state)
{
    if (!state->model)
        return;
    const uint32_t index = (uint32_t)set->static_models.count;
    q_entity shown = {
        .id = WEAPON_ENTITY_ID + 2 * (index + 1),
        .origin = state->place.origin,
        .angles = state->place.angles,
    };
    describe(&shown, state);
    set->shown.count = index;
    array_push(&set->shown, shown);
    array_push(&set->static_models, state->model);
}

static inline float fraction_of(const entity *known, const entity_showing *how)
{
    if (!known->state.steps)
        return how->fraction;
    const float done = (float)(how->time - known->step_start) * known->step_rate;
    return how->smooth_steps ? done : 1;
}

void entities_show(entities *set, const entity_showing *how)
{
    array_reserve(&set->shown, set->static_models.count + set->present.count);
    q_entity *out = set->shown.items;
    ARRAY_EACH (model, &set->static_models) {
        out->model = (*model)->asset->model;
        out->flags = Q_ENTITY_STATIC | entities_model_flags(*model, how);
        out++;
    }

    const float spin = (float)fmod(100 * how->time, 360);
    ARRAY_EACH (number, &set->present) {
        const entity *known = &set->slots.items[*number];
        const client_model *model = known->state.model;
        if (!model)
            continue;
        place_at(known, fraction_of(known, how), &out->origin, &out->angles);
        if (model->rotates)
            out->angles.v[YAW] = spin;
        if (known->state.effects || known->flashed || model->trail != TRAIL_NONE)
            cast_effects(set, *number, (placement){out->origin, out->angles}, how);
        if (*number == how->hidden)
            continue;

        describe(out, &known->state);
        out->id = *number * 2;
        out->flags = known->state.flags | entities_model_flags(model, how);
        const bool blends = model->is_mdl && !(out->flags & Q_ENTITY_NO_BLEND);
        out->previous_frame = known->pose.previous;
        out->previous_weight = blends ? pose_weight(&known->pose, how->time, how->blending) : 0;
        out->phase = known->phase;
        out++;
    }
    set->shown.count = (size_t)(out - set->shown.items);
}
