/* Brush entities that carry and shove whatever they meet. */
#include "nq/server/motion.h"
#include "nq/server/physics.h"

#define CLEARANCE (1.0f / 32)

static bool rides_on(const entity *e, const entity *pusher)
{
    return e->v->groundentity == pusher->number && entity_has(e, FLAG_ON_GROUND);
}

static bool is_in_the_way(level *lv, const entity *e, const entity *pusher)
{
    const float move_type = e->v->movetype;
    if (e->free || move_type == MOVE_NONE || move_type == MOVE_PUSH || move_type == MOVE_NOCLIP)
        return false;
    if (rides_on(e, pusher))
        return true;
    for (int axis = 0; axis < 3; axis++)
        if (e->place.box.min.v[axis] >= pusher->place.box.max.v[axis] ||
            e->place.box.max.v[axis] <= pusher->place.box.min.v[axis])
            return false;
    return space_is_stuck(lv, e);
}

/* Far from the map's origin, rounding can sink a rider into its lift. */
static bool lift_clear(level *lv, entity *rider)
{
    const float height = rider->v->origin.z;
    rider->v->origin.z += CLEARANCE;
    if (!space_is_stuck(lv, rider))
        return true;
    rider->v->origin.z = height;
    return false;
}

/* False if it has nowhere to go. */
static bool carry(level *lv, entity *e, entity *pusher, q_vec3 offset)
{
    game_fields *v = e->v;
    const bool riding = rides_on(e, pusher);
    if (v->movetype != MOVE_WALK)
        entity_set_flag(e, FLAG_ON_GROUND, false);
    const float solid = pusher->v->solid;
    if (solid == SOLID_NOT || solid == SOLID_TRIGGER)
        return true;

    array_push(&lv->pushed, (pushed_entity){e, v->origin});
    pusher->v->solid = SOLID_NOT;
    motion_shove(lv, e, offset);
    pusher->v->solid = solid;
    if (!space_is_stuck(lv, e) || v->mins.x == v->maxs.x)
        return true;
    if (v->solid == SOLID_NOT || v->solid == SOLID_TRIGGER) {
        v->mins.x = v->mins.y = 0; /* corpses and items are crushed to a point */
        v->maxs = v->mins;
        return true;
    }
    return riding && lift_clear(lv, e);
}

/* The obstacle is the last entity that was pushed. */
static void turn_back(level *lv, entity *pusher, q_vec3 from)
{
    const pushed_entity obstacle = lv->pushed.items[lv->pushed.count - 1];
    obstacle.moved->v->origin = obstacle.from;
    space_arrive(lv, obstacle.moved);
    pusher->v->origin = from;
    space_place(lv, pusher);
    if (pusher->v->blocked)
        entity_call(lv, pusher->v->blocked, pusher, obstacle.moved);
    ARRAY_EACH (pushed, &lv->pushed) {
        pushed->moved->v->origin = pushed->from;
        space_place(lv, pushed->moved);
    }
}

static void advance(level *lv, entity *pusher, float seconds)
{
    game_fields *v = pusher->v;
    v->ltime += seconds;
    if (v3_is_zero(v->velocity))
        return;
    const q_vec3 from = v->origin, offset = v3_scale(v->velocity, seconds);
    v->origin = v3_add(from, offset);
    space_place(lv, pusher);

    lv->pushed.count = 0;
    for (uint32_t i = 1; i < lv->vm->entity_count; i++) {
        entity *e = &lv->entities[i];
        if (is_in_the_way(lv, e, pusher) && !carry(lv, e, pusher, offset)) {
            v->ltime -= seconds;
            turn_back(lv, pusher, from);
            return;
        }
    }
}

void pusher_tick(level *lv, entity *pusher)
{
    game_fields *v = pusher->v;
    const float before = v->ltime, due = v->nextthink;
    const float seconds = due < before + lv->tick_seconds ? due - before : (float)lv->tick_seconds;
    if (seconds > 0)
        advance(lv, pusher, seconds);
    if (due > before && due <= v->ltime) {
        v->nextthink = 0;
        entity_call(lv, v->think, pusher, level_world(lv));
    }
}
