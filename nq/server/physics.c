#include "nq/server/physics.h"

#include "nq/server/messages.h"
#include "nq/server/motion.h"
#include "nq/server/peer.h"
#include "world/world.h"

#define BOUNCE 1.5f
#define MIN_BOUNCE_SPEED 60.0f
#define LOUD_FALL_SECONDS 0.1f

/* Clients assume a tenth of a second between thinks: about 25.5 in the protocol's 255ths. */
static bool is_unusual_interval(float seconds)
{
    const int32_t coded = qc_integer(roundf(seconds * UINT8_MAX));
    return coded >= 0 && coded <= UINT8_MAX && coded != 25 && coded != 26;
}

/* Runs its think function if that falls due within this tick. False if that removed it. */
static bool think(level *lv, entity *e)
{
    game_fields *v = e->v;
    if (!(v->nextthink > 0) || v->nextthink > lv->time + lv->tick_seconds)
        return true;
    const float when = MAX(v->nextthink, (float)lv->time), old_frame = v->frame;
    v->nextthink = 0;
    lv->globals->time = when;
    lv->globals->self = e->number;
    lv->globals->other = 0;
    qc_call(lv->vm, v->think);
    e->has_interval = (v->movetype == MOVE_STEP || v->frame != old_frame) &&
                      is_unusual_interval(v->nextthink - when);
    return !e->free;
}

static void play(level *lv, const entity *e, const char *sample)
{
    messages_sound(lv, e, &(sound_event){sample, 0, NQ_DEFAULT_VOLUME, 1});
}

static void notice_water(level *lv, entity *e)
{
    game_fields *v = e->v;
    const q_contents contents = world_contents_at(lv->map, v->origin);
    if (v->watertype == 0) {
        v->watertype = contents;
        v->waterlevel = WATER_FEET;
        return;
    }
    const bool wet = contents <= Q_CONTENTS_WATER;
    if (wet == (v->watertype == Q_CONTENTS_EMPTY))
        play(lv, e, "misc/h2ohit1.wav");
    v->watertype = wet ? contents : Q_CONTENTS_EMPTY;
    v->waterlevel = wet ? WATER_FEET : (float)contents; /* as game code has always seen it */
}

static void spin(const level *lv, entity *e)
{
    e->v->angles = v3_step(e->v->angles, e->v->avelocity, (float)lv->tick_seconds);
}

static void drift(const level *lv, entity *e)
{
    e->v->origin = v3_step(e->v->origin, e->v->velocity, (float)lv->tick_seconds);
}

static void move_projectile(level *lv, entity *e)
{
    game_fields *v = e->v;
    if (entity_has(e, FLAG_ON_GROUND))
        return;
    motion_limit(lv, e);
    if (v->movetype != MOVE_FLY && v->movetype != MOVE_MISSILE)
        motion_fall(lv, e);
    spin(lv, e);
    const sweep_result flight = motion_shove(lv, e, v3_scale(v->velocity, (float)lv->tick_seconds));
    if (flight.hit.fraction == 1 || !flight.obstacle || e->free)
        return;

    const bool bounces = v->movetype == MOVE_BOUNCE;
    v->velocity = motion_deflect(v->velocity, flight.hit.plane.normal, bounces ? BOUNCE : 1);
    if (flight.hit.plane.normal.z > FLOOR_NORMAL &&
        (!bounces || v->velocity.z < MIN_BOUNCE_SPEED)) {
        entity_land_on(e, flight.obstacle);
        v->velocity = v->avelocity = v3(0, 0, 0);
    }
    notice_water(lv, e);
}

/* Monsters walk by builtins as they think; here they only fall. */
static void tick_monster(level *lv, entity *e)
{
    if (!entity_has(e, FLAG_ON_GROUND | FLAG_FLY | FLAG_SWIM)) {
        const bool loud = e->v->velocity.z < -LOUD_FALL_SECONDS * lv->settings->gravity->value;
        motion_fall(lv, e);
        motion_limit(lv, e);
        motion_slide(lv, e, (float)lv->tick_seconds);
        space_arrive(lv, e);
        if (loud && entity_has(e, FLAG_ON_GROUND))
            play(lv, e, "demon/dland2.wav");
    }
    if (think(lv, e))
        notice_water(lv, e);
}

static void reject_move_type(level *lv, const entity *e)
{
    qc_fault(lv->vm, "entity %u (%s) has the bad movetype %g", e->number,
             qc_text(lv->vm, e->v->classname), e->v->movetype);
}

static void tick_entity(level *lv, entity *e)
{
    switch (qc_integer(e->v->movetype)) {
    case MOVE_NONE:
        think(lv, e);
        break;
    case MOVE_PUSH:
        pusher_tick(lv, e);
        break;
    case MOVE_STEP:
        tick_monster(lv, e);
        break;
    case MOVE_NOCLIP:
        if (think(lv, e)) {
            spin(lv, e);
            drift(lv, e);
            space_place(lv, e);
        }
        break;
    case MOVE_FLY:
    case MOVE_TOSS:
    case MOVE_MISSILE:
    case MOVE_BOUNCE:
    case MOVE_GIB:
        if (think(lv, e))
            move_projectile(lv, e);
        break;
    default:
        reject_move_type(lv, e);
    }
}

static void tick_player(level *lv, entity *player)
{
    entity_call(lv, lv->globals->PlayerPreThink, player, level_world(lv));
    motion_limit(lv, player);
    const int32_t move_type = qc_integer(player->v->movetype);
    think(lv, player);
    if (move_type == MOVE_WALK)
        walk_player(lv, player);
    else if (move_type == MOVE_FLY)
        motion_slide(lv, player, (float)lv->tick_seconds);
    else if (move_type == MOVE_NOCLIP)
        drift(lv, player);
    else if (move_type == MOVE_TOSS || move_type == MOVE_BOUNCE || move_type == MOVE_GIB)
        move_projectile(lv, player);
    else if (move_type != MOVE_NONE)
        reject_move_type(lv, player);
    space_arrive(lv, player);
    entity_call(lv, lv->globals->PlayerPostThink, player, level_world(lv));
}

void physics_tick(level *lv, double seconds)
{
    game_globals *globals = lv->globals;
    lv->tick_seconds = seconds;
    globals->frametime = (float)seconds;
    ROSTER_EACH (client, lv->players)
        if (client->stage == STAGE_PLAYING)
            steer_player(lv, peer_entity(lv, client), client->wish);
    entity_call(lv, globals->StartFrame, level_world(lv), level_world(lv));

    const uint32_t count = lv->vm->entity_count;
    for (uint32_t i = 0; i < count && !lv->vm->faulted; i++) {
        entity *e = &lv->entities[i];
        if (!e->free && globals->force_retouch != 0)
            space_arrive(lv, e);
        if (e->free)
            continue;
        const peer *client = roster_of_entity(lv->players, i);
        if (!client)
            tick_entity(lv, e);
        else if (client->stage >= STAGE_SPAWNED)
            tick_player(lv, e);
    }
    if (globals->force_retouch != 0)
        globals->force_retouch--;
    lv->time += seconds;
}
