/* One map being played: its game code, entities and shared lists. */
#ifndef NQ_SERVER_LEVEL_H
#define NQ_SERVER_LEVEL_H

#include "base/maths.h"
#include "host/host.h"
#include "nq/protocol.h"
#include "nq/server/game.h"
#include "nq/server/grid.h"
#include "nq/server/qc/machine.h"
#include "nq/server/settings.h"

enum { ENTITY_MAX_LEAFS = 32 }; /* one that touches more is always sent */

typedef struct entity {
    grid_item place; /* first, so that an item of a grid is its entity */
    game_fields *v;
    qc_entity number;
    bool free;
    bool has_interval; /* its last think chose an unusual time for the next */
    bool leafs_known;
    float alpha; /* from the map, for game code that has no such field */
    double freed_at;
    nq_entity_state baseline;
    uint32_t leaf_count, leafs[ENTITY_MAX_LEAFS];
} entity;

/* What every client needs once, and the places where it may be cut into messages. */
typedef struct signon_data {
    writer bytes;
    ARRAY(size_t) cuts;
} signon_data;

/* The player whom monsters may notice at present. */
typedef struct watched_player {
    uint32_t number;
    double since;
    uint64_t *visible; /* leafs */
} watched_player;

typedef struct pushed_entity {
    entity *moved;
    q_vec3 from;
} pushed_entity;

/* What outlasts a level. */
typedef struct level_context {
    host *host;
    const server_settings *settings;
    struct roster *players;
} level_context;

typedef struct level {
    host *host;
    const server_settings *settings;
    struct roster *players; /* player n is entity n + 1 */
    const char *name;
    const q_bsp *map;
    nq_protocol protocol;
    arena memory;

    qc_program *program;
    qc_machine *vm;
    game_globals *globals;
    const qc_definition *alpha_field, *scale_field, *gravity_field, *items2_field; /* or NULL */

    entity *entities;    /* vm->entity_count of them; they never move */
    uint32_t first_free; /* none below this is free */
    grid solids, triggers;

    /* Item 0 of these two stands for none. */
    ARRAY(const model_asset *) models;
    ARRAY(const char *) sounds;
    writer styles[NQ_MAX_STYLES];

    signon_data signon;
    writer reliable, unreliable; /* for every client, with the next update */

    double time, tick_seconds;
    bool loading;
    bool leaving;           /* the game has asked for the next map */
    bool weapon_as_index;   /* the mission packs send a bit's number in place of the bit */
    bool overflow_reported; /* of an update */
    watched_player watched;
    rng random;

    /* Working memory. Those who call QuakeC while using `found` treat it as a stack. */
    grid_results found;
    ARRAY(pushed_entity) pushed;
    uint64_t *visible;
    writer text;
} level;

/* The file of a map's name; the caller frees it. */
char *level_map_path(const char *name);
/* Loads the map and the game code, and runs none of it. */
level *level_open(const level_context *context, const char *name, q_error *error);
/* Accepts NULL. */
void level_close(level *lv);
/* Makes the world, the players' entities and those of the map. It may fault. */
void level_populate(level *lv, float server_flags);

/* ---- Models and sounds. Indices are 0 for a name that is not listed. ---- */

uint32_t level_model_index(const level *lv, const char *name);
uint32_t level_sound_index(const level *lv, const char *name);
bool level_add_model(level *lv, const char *name, q_error *error);
bool level_add_sound(level *lv, const char *name, q_error *error);

/* ---- Entities ---- */

/* A cleared one; at the limit, a fault and NULL. */
entity *entity_create(level *lv);
void entity_clear(level *lv, entity *e);
/* Its memory stays, and game code may go on reading it. The world and players are not removed. */
void entity_remove(level *lv, entity *e);
/* NULL if its modelindex names none. */
const model_asset *entity_model(const level *lv, const entity *e);

/* Runs a function with `self` and `other` set, at the level's time. */
void entity_call(level *lv, qc_function function, const entity *self, const entity *other);
/* The same from within other game code, whose `self` and `other` are put back. */
void entity_interrupt(level *lv, qc_function function, const entity *self, const entity *other);

/* The world, for a bad reference. */
static inline entity *entity_at(const level *lv, qc_entity number)
{
    return &lv->entities[number < lv->vm->entity_count ? number : 0];
}

static inline entity *level_world(const level *lv)
{
    return lv->entities;
}

/* Whether it has any of these. */
static inline bool entity_has(const entity *e, game_flag flags)
{
    return qc_integer(e->v->flags) & (int32_t)flags;
}

static inline void entity_set_flag(entity *e, game_flag flag, bool on)
{
    const int32_t flags = qc_integer(e->v->flags);
    e->v->flags = (float)(on ? flags | (int32_t)flag : flags & ~(int32_t)flag);
}

static inline void entity_land_on(entity *e, const entity *ground)
{
    entity_set_flag(e, FLAG_ON_GROUND, true);
    e->v->groundentity = ground->number;
}

/* Relative to its origin. */
static inline q_box entity_size(const entity *e)
{
    return (q_box){e->v->mins, e->v->maxs};
}

static inline q_vec3 entity_center(const entity *e)
{
    return v3_add(e->v->origin, box_center(entity_size(e)));
}

static inline q_vec3 entity_eye(const entity *e)
{
    return v3_add(e->v->origin, e->v->view_ofs);
}

/* A number that game code need not declare. */
static inline float entity_extra(const entity *e, const qc_definition *field, float absent)
{
    return field ? ((const qc_word *)e->v)[field->offset].number : absent;
}

#endif
