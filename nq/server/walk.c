/* A player's body on foot: water, stairs and ways out of walls. */
#include "nq/server/motion.h"
#include "nq/server/physics.h"
#include "world/world.h"

#define NO_HEADWAY (1.0f / 32)
#define JOG_DISTANCE 2.0f
#define JOG_SECONDS 0.1f
#define JOG_HEADWAY 4.0f

typedef struct body_state {
    q_vec3 origin, velocity;
} body_state;

static void measure_water(const level *lv, game_fields *v)
{
    const float heights[] = {v->mins.z + 1, (v->mins.z + v->maxs.z) / 2, v->view_ofs.z};
    v->waterlevel = WATER_NONE;
    v->watertype = Q_CONTENTS_EMPTY;
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        const q_contents contents =
            world_contents_at(lv->map, v3_add(v->origin, v3(0, 0, heights[i])));
        if (contents > Q_CONTENTS_WATER)
            return;
        if (i == 0)
            v->watertype = contents;
        v->waterlevel++;
    }
}

static bool try_standing_at(level *lv, entity *player, q_vec3 origin)
{
    if (space_sweep_entity(lv, player, origin, origin).hit.start_solid)
        return false;
    player->v->origin = origin;
    space_arrive(lv, player);
    return true;
}

/* Tries the last free place, and then those nearby and above. */
static void work_free(level *lv, entity *player)
{
    const q_vec3 origin = player->v->origin;
    if (!space_is_stuck(lv, player)) {
        player->v->oldorigin = origin;
        return;
    }
    if (try_standing_at(lv, player, player->v->oldorigin))
        return;
    for (int z = 0; z < (int)STEP_HEIGHT; z++)
        for (int x = -1; x <= 1; x++)
            for (int y = -1; y <= 1; y++)
                if (try_standing_at(lv, player, v3_add(origin, v3((float)x, (float)y, (float)z))))
                    return;
}

static float headway(q_vec3 from, q_vec3 to)
{
    return fmaxf(fabsf(to.x - from.x), fabsf(to.y - from.y));
}

static slide_result slide_level(level *lv, entity *player, q_vec3 velocity, float seconds)
{
    player->v->velocity = v3(velocity.x, velocity.y, 0);
    return motion_slide(lv, player, seconds);
}

/* Rounding can catch a hull on a seam between sloping planes; a jog to one side frees it. */
static slide_result jog_past_seam(level *lv, entity *player, q_vec3 velocity)
{
    static const int8_t sides[][2] = {{1, 0}, {0, 1},  {-1, 0}, {0, -1},
                                      {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    const q_vec3 origin = player->v->origin;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        motion_shove(lv, player, v3_scale(v3(sides[i][0], sides[i][1], 0), JOG_DISTANCE));
        const slide_result result = slide_level(lv, player, velocity, JOG_SECONDS);
        if (headway(origin, player->v->origin) > JOG_HEADWAY)
            return result;
        player->v->origin = origin;
    }
    player->v->velocity = v3(0, 0, 0);
    return (slide_result){.hit_wall = true};
}

/* Facing a wall within 60 degrees slows a slide along it. */
static void rub_wall(game_fields *v, q_vec3 normal)
{
    const float facing = v3_dot(normal, basis_from_angles(v->v_angle).forward) + 0.5f;
    if (facing >= 0)
        return;
    const q_vec3 along = v3_step(v->velocity, normal, -v3_dot(normal, v->velocity));
    v->velocity.x = along.x * (1 + facing);
    v->velocity.y = along.y * (1 + facing);
}

/* Makes the move again from a step higher; false if that ends on no floor. */
static bool climb_step(level *lv, entity *player, body_state start, q_vec3 wall_normal)
{
    game_fields *v = player->v;
    v->origin = start.origin;
    motion_shove(lv, player, v3(0, 0, STEP_HEIGHT));
    slide_result above = slide_level(lv, player, start.velocity, (float)lv->tick_seconds);
    if (above.hit_wall)
        wall_normal = above.wall_normal;
    if ((above.hit_wall || above.hit_floor) && headway(start.origin, v->origin) < NO_HEADWAY)
        above = jog_past_seam(lv, player, start.velocity);
    if (above.hit_wall)
        rub_wall(v, wall_normal);
    const float descent = (float)(start.velocity.z * lv->tick_seconds - STEP_HEIGHT);
    return motion_shove(lv, player, v3(0, 0, descent)).hit.plane.normal.z > FLOOR_NORMAL;
}

void walk_player(level *lv, entity *player)
{
    game_fields *v = player->v;
    measure_water(lv, v);
    if (v->waterlevel < WATER_WAIST && !entity_has(player, FLAG_WATER_JUMP))
        motion_fall(lv, player);
    work_free(lv, player);

    const bool has_footing = entity_has(player, FLAG_ON_GROUND) || v->waterlevel != WATER_NONE;
    const body_state start = {v->origin, v->velocity};
    entity_set_flag(player, FLAG_ON_GROUND, false);
    const slide_result below = motion_slide(lv, player, (float)lv->tick_seconds);
    if (!below.hit_wall || !has_footing || v->movetype != MOVE_WALK ||
        lv->settings->no_step->integer || entity_has(player, FLAG_WATER_JUMP))
        return;

    const body_state blocked = {v->origin, v->velocity};
    if (!climb_step(lv, player, start, below.wall_normal)) {
        v->origin = blocked.origin;
        v->velocity = blocked.velocity;
    }
}
