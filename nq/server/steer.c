/* How a player gains and loses speed. */
#include "nq/server/physics.h"
#include "nq/server/space.h"

#define AIR_SPEED 30.0f /* the most that can be gained along one direction in the air */
#define SWIM_FACTOR 0.7f
#define SINK_SPEED 60.0f
#define EDGE_AHEAD 16.0f
#define EDGE_DEPTH 34.0f
#define PUNCH_DECAY 10.0f /* degrees a second */
#define LEAN_ANGLE 8.0f
#define LEAN_SPEED 200.0f

/* A direction, and a speed of at most sv_maxspeed. */
typedef struct heading {
    q_vec3 direction;
    float speed;
} heading;

static heading heading_of(const level *lv, q_vec3 velocity)
{
    return (heading){v3_normalize(velocity),
                     fminf(v3_length(velocity), lv->settings->max_speed->value)};
}

static q_vec3 wished_velocity(q_vec3 angles, player_wish wish)
{
    const basis axes = basis_from_angles(angles);
    return v3_step(v3_scale(axes.forward, wish.forward), axes.right, wish.side);
}

/* Gains up to `shortfall` of speed, at a rate that grows with the speed wished for. */
static void accelerate(const level *lv, game_fields *v, heading goal, float shortfall)
{
    const float gain = (float)(lv->settings->accelerate->value * lv->tick_seconds * goal.speed);
    if (shortfall > 0)
        v->velocity = v3_step(v->velocity, goal.direction, MIN(gain, shortfall));
}

/* Returns what is left of `speed`, which is the velocity's by some measure. */
static float brake(const level *lv, game_fields *v, float speed, float deceleration)
{
    const float left = fmaxf((float)(speed - lv->tick_seconds * deceleration), 0);
    if (speed > 0)
        v->velocity = v3_scale(v->velocity, left / speed);
    return left;
}

static void rub_ground(level *lv, entity *player)
{
    game_fields *v = player->v;
    const server_settings *settings = lv->settings;
    const q_vec3 level_velocity = v3(v->velocity.x, v->velocity.y, 0);
    const float speed = v3_length(level_velocity);
    if (speed == 0)
        return;
    q_vec3 toes = v3_step(v->origin, level_velocity, EDGE_AHEAD / speed);
    toes.z += v->mins.z;
    float friction = settings->friction->value;
    if (space_probe(lv, player, toes, v3_sub(toes, v3(0, 0, EDGE_DEPTH))).fraction == 1)
        friction *= settings->edge_friction->value;
    brake(lv, v, speed, MAX(speed, settings->stop_speed->value) * friction);
}

static void run_or_fly(level *lv, entity *player, player_wish wish)
{
    game_fields *v = player->v;
    if (lv->time < v->teleport_time) /* no backing into the teleporter that was just left */
        wish.forward = MAX(wish.forward, 0);
    q_vec3 velocity = wished_velocity(v->angles, wish);
    velocity.z = v->movetype == MOVE_WALK ? 0 : wish.up;
    const heading goal = heading_of(lv, velocity);
    if (v->movetype == MOVE_NOCLIP) {
        v->velocity = v3_scale(goal.direction, goal.speed);
        return;
    }
    const bool grounded = entity_has(player, FLAG_ON_GROUND);
    if (grounded)
        rub_ground(lv, player);
    const float top_speed = grounded ? goal.speed : MIN(goal.speed, AIR_SPEED);
    accelerate(lv, v, goal, top_speed - v3_dot(v->velocity, goal.direction));
}

static void swim(const level *lv, game_fields *v, player_wish wish)
{
    q_vec3 velocity = wished_velocity(v->v_angle, wish);
    velocity.z += wish.forward == 0 && wish.side == 0 && wish.up == 0 ? -SINK_SPEED : wish.up;
    heading goal = heading_of(lv, velocity);
    goal.speed *= SWIM_FACTOR;
    const float speed = v3_length(v->velocity);
    accelerate(lv, v, goal,
               goal.speed - brake(lv, v, speed, speed * lv->settings->friction->value));
}

static void glide(const level *lv, game_fields *v, player_wish wish)
{
    q_vec3 velocity = wished_velocity(v->v_angle, wish);
    velocity.z += 2 * wish.up;
    const heading goal = heading_of(lv, velocity);
    v->velocity = v3_scale(goal.direction, goal.speed);
}

/* Game code starts the leap, with its direction in movedir and its end in teleport_time. */
static void leap_from_water(const level *lv, entity *player)
{
    game_fields *v = player->v;
    if (lv->time > v->teleport_time || v->waterlevel == WATER_NONE) {
        entity_set_flag(player, FLAG_WATER_JUMP, false);
        v->teleport_time = 0;
    }
    v->velocity.x = v->movedir.x;
    v->velocity.y = v->movedir.y;
}

/* The body leans into turns, and shows a third of the view's pitch. */
static void pose_body(game_fields *v)
{
    const float sideways = v3_dot(v->velocity, basis_from_angles(v->angles).right);
    v->angles.v[ROLL] = LEAN_ANGLE * CLAMP(sideways / LEAN_SPEED, -1, 1);
    if (v->fixangle == 0) {
        const q_vec3 view = v3_add(v->v_angle, v->punchangle);
        v->angles.v[PITCH] = -view.v[PITCH] / 3;
        v->angles.v[YAW] = view.v[YAW];
    }
}

void steer_player(level *lv, entity *player, player_wish wish)
{
    game_fields *v = player->v;
    if (v->movetype == MOVE_NONE)
        return;
    const float punch = v3_length(v->punchangle) - PUNCH_DECAY * (float)lv->tick_seconds;
    v->punchangle = v3_scale(v3_normalize(v->punchangle), MAX(punch, 0));
    if (v->health <= 0)
        return;

    pose_body(v);
    const bool noclip = v->movetype == MOVE_NOCLIP;
    if (entity_has(player, FLAG_WATER_JUMP))
        leap_from_water(lv, player);
    else if (noclip && lv->settings->free_noclip->integer)
        glide(lv, v, wish);
    else if (!noclip && v->waterlevel >= WATER_WAIST)
        swim(lv, v, wish);
    else
        run_or_fly(lv, player, wish);
}
