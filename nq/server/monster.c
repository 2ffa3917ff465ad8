#include "nq/server/monster.h"

#include "nq/server/motion.h"
#include "world/world.h"

/* Flyers and swimmers keep between these heights above their enemy. */
#define HOVER_LOW 30.0f
#define HOVER_HIGH 40.0f
#define HOVER_STEP 8.0f
#define ALIGNED 10.0f /* a goal this near along an axis gives no direction on it */
#define NO_YAW (-1.0f)

enum { CORNERS = 4, COMPASS_POINTS = 8, COMPASS_STEP = 45 };

static q_vec3 low_corner(q_box box, int index)
{
    return v3(index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y, box.min.z);
}

static bool corners_rest_on_world(const level *lv, q_box box)
{
    for (int i = 0; i < CORNERS; i++)
        if (world_contents_at(lv->map, v3_sub(low_corner(box, i), v3(0, 0, 1))) != Q_CONTENTS_SOLID)
            return false;
    return true;
}

static hull_hit sound_depth(level *lv, const entity *e, q_vec3 from)
{
    return space_probe(lv, e, from, v3_sub(from, v3(0, 0, 2 * STEP_HEIGHT)));
}

bool monster_has_footing(level *lv, const entity *e)
{
    const q_box box = box_move(entity_size(e), e->v->origin);
    if (corners_rest_on_world(lv, box))
        return true;
    const q_vec3 center = box_center(box);
    const hull_hit middle = sound_depth(lv, e, v3(center.x, center.y, box.min.z));
    if (middle.fraction == 1)
        return false;
    for (int i = 0; i < CORNERS; i++) {
        const hull_hit corner = sound_depth(lv, e, low_corner(box, i));
        if (corner.fraction == 1 || middle.end.z - corner.end.z > STEP_HEIGHT)
            return false;
    }
    return true;
}

/* Into 0 to 360, in the 16-bit steps that game code compares against. */
static float wrap_yaw(float yaw)
{
    return (float)(qc_integer((float)(yaw * (65536 / 360.0))) & UINT16_MAX) * (360.0f / 65536);
}

void monster_turn(entity *e)
{
    game_fields *v = e->v;
    const float yaw = wrap_yaw(v->angles.v[YAW]);
    float turn = v->ideal_yaw - yaw;
    if (turn == 0)
        return;
    if (fabsf(turn) >= 180)
        turn -= copysignf(360, turn);
    v->angles.v[YAW] = wrap_yaw(yaw + CLAMP(turn, -v->yaw_speed, v->yaw_speed));
}

static bool float_by(level *lv, entity *e, q_vec3 offset)
{
    const q_vec3 from = e->v->origin;
    const entity *enemy = entity_at(lv, e->v->enemy);
    const float height = enemy->number ? from.z - enemy->v->origin.z : HOVER_LOW;
    const float climb = height < HOVER_LOW ? HOVER_STEP : height > HOVER_HIGH ? -HOVER_STEP : 0;
    const q_vec3 to = v3_add(from, offset);
    hull_hit hit = space_sweep_entity(lv, e, from, v3_add(to, v3(0, 0, climb))).hit;
    if (hit.fraction < 1 && climb != 0)
        hit = space_sweep_entity(lv, e, from, to).hit;
    if (hit.fraction < 1 ||
        (entity_has(e, FLAG_SWIM) && world_contents_at(lv->map, hit.end) == Q_CONTENTS_EMPTY))
        return false;
    e->v->origin = hit.end;
    return true;
}

/* A monster that has lost its footing may go anywhere, so that it can regain it. */
static bool tread_by(level *lv, entity *e, q_vec3 offset)
{
    const q_vec3 from = e->v->origin, to = v3_add(from, offset), step = v3(0, 0, STEP_HEIGHT);
    const bool unsteady = entity_has(e, FLAG_PARTIAL_GROUND);
    sweep_result ground = space_sweep_entity(lv, e, v3_add(to, step), v3_sub(to, step));
    if (ground.hit.start_solid && !ground.hit.all_solid) /* under a low ceiling */
        ground = space_sweep_entity(lv, e, to, v3_sub(to, step));
    if (ground.hit.start_solid || ground.hit.all_solid)
        return false;
    if (!ground.obstacle) {
        if (unsteady) {
            e->v->origin = to;
            entity_set_flag(e, FLAG_ON_GROUND, false);
        }
        return unsteady;
    }

    e->v->origin = ground.hit.end;
    if (monster_has_footing(lv, e)) {
        entity_set_flag(e, FLAG_PARTIAL_GROUND, false);
        e->v->groundentity = ground.obstacle->number;
        return true;
    }
    if (!unsteady)
        e->v->origin = from;
    return unsteady;
}

static bool take_step(level *lv, entity *e, float yaw, float distance)
{
    const q_vec3 offset = v3_scale(v3(cosf(radians(yaw)), sinf(radians(yaw)), 0), distance);
    return entity_has(e, FLAG_FLY | FLAG_SWIM) ? float_by(lv, e, offset) : tread_by(lv, e, offset);
}

static bool can_step(const entity *e)
{
    return entity_has(e, FLAG_ON_GROUND | FLAG_FLY | FLAG_SWIM);
}

bool monster_walk(level *lv, entity *e, float yaw, float distance)
{
    if (!can_step(e) || !take_step(lv, e, yaw, distance))
        return false;
    space_arrive(lv, e);
    return true;
}

/* Turns towards a direction, and tells whether it is open. */
static bool head_towards(level *lv, entity *e, float yaw, float distance)
{
    game_fields *v = e->v;
    const q_vec3 from = v->origin;
    v->ideal_yaw = yaw;
    monster_turn(e);
    const bool open = take_step(lv, e, yaw, distance);
    /* The step waits for the turn, but as in Quake only when the difference is positive. */
    const float still_to_turn = v->angles.v[YAW] - v->ideal_yaw;
    if (still_to_turn > COMPASS_STEP && still_to_turn < 360 - COMPASS_STEP)
        v->origin = from;
    space_arrive(lv, e);
    return open;
}

static float yaw_along(float distance, float positive_yaw)
{
    return distance > ALIGNED ? positive_yaw : distance < -ALIGNED ? positive_yaw + 180 : NO_YAW;
}

static float diagonal_towards(q_vec3 offset)
{
    if (fabsf(offset.x) <= ALIGNED || fabsf(offset.y) <= ALIGNED)
        return NO_YAW;
    if (offset.x > 0)
        return offset.y > 0 ? 45 : 315;
    return offset.y > 0 ? 135 : 215; /* not 225: monsters have always veered so */
}

/* Tries the diagonal and the axes towards the goal, the old course, all the compass, and last of
 * all the way back. */
static void choose_course(level *lv, entity *e, const entity *goal, float distance)
{
    const q_vec3 offset = v3_sub(goal->v->origin, e->v->origin);
    const float old = wrap_yaw(truncf(e->v->ideal_yaw / COMPASS_STEP) * COMPASS_STEP);
    const float back = wrap_yaw(old - 180);
    const float along_x = yaw_along(offset.x, 0), along_y = yaw_along(offset.y, 90);
    const bool y_first = rng_next(&lv->random) & 1 || fabsf(offset.y) > fabsf(offset.x);
    const bool clockwise = rng_next(&lv->random) & 1;

    enum { DIRECT = 4 };
    float courses[DIRECT + COMPASS_POINTS] = {diagonal_towards(offset), y_first ? along_y : along_x,
                                              y_first ? along_x : along_y, old};
    for (int i = 0; i < COMPASS_POINTS; i++)
        courses[DIRECT + i] = (float)((clockwise ? COMPASS_POINTS - 1 - i : i) * COMPASS_STEP);
    for (size_t i = 0; i < COUNT_OF(courses); i++)
        if (courses[i] != NO_YAW && courses[i] != back && head_towards(lv, e, courses[i], distance))
            return;
    if (head_towards(lv, e, back, distance))
        return;
    e->v->ideal_yaw = old;
    if (!monster_has_footing(lv, e))
        entity_set_flag(e, FLAG_PARTIAL_GROUND, true);
}

void monster_chase(level *lv, entity *e, float distance)
{
    if (!can_step(e))
        return;
    const entity *goal = entity_at(lv, e->v->goalentity);
    const q_vec3 reach = v3(distance, distance, distance);
    const q_box near = {v3_sub(e->place.box.min, reach), v3_add(e->place.box.max, reach)};
    if (e->v->enemy && box_overlaps(near, goal->place.box))
        return;
    const bool on_a_whim = rng_next(&lv->random) % 4 == 0;
    if (on_a_whim || !head_towards(lv, e, e->v->ideal_yaw, distance))
        choose_course(lv, e, goal, distance);
}
