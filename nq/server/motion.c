#include "nq/server/motion.h"

#define REST_SPEED 0.1f

enum { MAX_BUMPS = 4 };

/* The planes that a slide has met without making headway, and its velocity before them. */
typedef struct corner {
    q_vec3 velocity;
    q_vec3 normals[MAX_BUMPS];
    int count;
} corner;

void motion_limit(const level *lv, entity *e)
{
    const float limit = lv->settings->max_velocity->value;
    for (int axis = 0; axis < 3; axis++) {
        const float speed = e->v->velocity.v[axis];
        e->v->velocity.v[axis] = isnan(speed) ? 0 : CLAMP(speed, -limit, limit);
        if (!isfinite(e->v->origin.v[axis]))
            e->v->origin.v[axis] = 0;
    }
}

void motion_fall(const level *lv, entity *e)
{
    const float weight = entity_extra(e, lv->gravity_field, 0);
    const float gravity = (weight != 0 ? weight : 1) * lv->settings->gravity->value;
    e->v->velocity.z = (float)(e->v->velocity.z - gravity * lv->tick_seconds);
}

q_vec3 motion_deflect(q_vec3 velocity, q_vec3 normal, float bounce)
{
    velocity = v3_step(velocity, normal, -v3_dot(velocity, normal) * bounce);
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(velocity.v[axis]) < REST_SPEED)
            velocity.v[axis] = 0;
    return velocity;
}

static void feel_touch(level *lv, const entity *e, const entity *other)
{
    if (e->v->touch && e->v->solid != SOLID_NOT)
        entity_interrupt(lv, e->v->touch, e, other);
}

static void collide(level *lv, const entity *mover, const entity *obstacle)
{
    feel_touch(lv, mover, obstacle);
    feel_touch(lv, obstacle, mover);
}

sweep_result motion_shove(level *lv, entity *e, q_vec3 offset)
{
    sweep path = {e->v->origin, v3_add(e->v->origin, offset), entity_size(e), SWEEP_ALL, e};
    if (e->v->movetype == MOVE_MISSILE)
        path.kind = SWEEP_MISSILE;
    else if (e->v->solid == SOLID_NOT || e->v->solid == SOLID_TRIGGER)
        path.kind = SWEEP_SCENERY;
    const sweep_result result = space_sweep(lv, &path);
    e->v->origin = result.hit.end;
    space_arrive(lv, e);
    if (result.obstacle)
        collide(lv, e, result.obstacle);
    return result;
}

static bool clears_others(const corner *planes, int own, q_vec3 velocity)
{
    for (int i = 0; i < planes->count; i++)
        if (i != own && v3_dot(velocity, planes->normals[i]) < 0)
            return false;
    return true;
}

/* Finds a velocity along one of the planes, or along the crease of two. */
static bool find_way_out(const corner *planes, q_vec3 *velocity)
{
    for (int i = 0; i < planes->count; i++) {
        const q_vec3 along = motion_deflect(planes->velocity, planes->normals[i], 1);
        if (clears_others(planes, i, along)) {
            *velocity = along;
            return true;
        }
    }
    if (planes->count != 2)
        return false;
    const q_vec3 crease = v3_cross(planes->normals[0], planes->normals[1]);
    *velocity = v3_scale(crease, v3_dot(crease, *velocity));
    return true;
}

static void note_surface(entity *e, const sweep_result *step, slide_result *result)
{
    const q_vec3 normal = step->hit.plane.normal;
    if (normal.z > FLOOR_NORMAL) {
        result->hit_floor = true;
        if (step->obstacle->v->solid == SOLID_BSP)
            entity_land_on(e, step->obstacle);
    } else if (normal.z == 0) {
        result->hit_wall = true;
        result->wall_normal = normal;
    }
}

static slide_result trapped(entity *e, slide_result so_far)
{
    e->v->velocity = v3(0, 0, 0);
    return (slide_result){true, true, so_far.wall_normal};
}

slide_result motion_slide(level *lv, entity *e, float seconds)
{
    game_fields *v = e->v;
    const q_vec3 intended = v->velocity;
    corner planes = {.velocity = intended};
    slide_result result = {0};
    for (int bump = 0; bump < MAX_BUMPS && !v3_is_zero(v->velocity); bump++) {
        const sweep_result step =
            space_sweep_entity(lv, e, v->origin, v3_step(v->origin, v->velocity, seconds));
        if (step.hit.all_solid)
            return trapped(e, result);
        if (step.hit.fraction > 0) {
            v->origin = step.hit.end;
            planes = (corner){.velocity = v->velocity};
        }
        if (step.hit.fraction == 1 || !step.obstacle)
            break;
        note_surface(e, &step, &result);
        collide(lv, e, step.obstacle);
        if (e->free)
            break;
        seconds -= seconds * step.hit.fraction;
        planes.normals[planes.count++] = step.hit.plane.normal;
        if (!find_way_out(&planes, &v->velocity))
            return trapped(e, result);
        /* Turning back would make it tremble in a sloping corner. */
        if (v3_dot(v->velocity, intended) <= 0)
            v->velocity = v3(0, 0, 0);
    }
    return result;
}
