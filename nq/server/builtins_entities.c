/* Builtins that make, move and find entities. */
#include "base/bits.h"
#include "nq/server/builtins.h"
#include "nq/server/messages.h"
#include "nq/server/monster.h"
#include "nq/server/space.h"
#include "world/world.h"

#define DROP_DISTANCE 256.0f
#define WATCH_SECONDS 0.1
#define AIM_HEIGHT 20.0f
#define AIM_RANGE 2048.0f

static void do_spawn(level *lv)
{
    return_entity(lv, entity_create(lv));
}

static void do_remove(level *lv)
{
    entity_remove(lv, arg_entity(lv, 0));
}

static void do_makestatic(level *lv)
{
    entity *e = arg_entity(lv, 0);
    e->v->modelindex = (float)level_model_index(lv, qc_text(lv->vm, e->v->model));
    signon_add_static(lv, e);
    entity_remove(lv, e);
}

static void do_setorigin(level *lv)
{
    entity *e = arg_entity(lv, 0);
    e->v->origin = arg_vector(lv, 1);
    space_place(lv, e);
}

static void resize(level *lv, entity *e, q_box size)
{
    e->v->mins = size.min;
    e->v->maxs = size.max;
    e->v->size = v3_sub(size.max, size.min);
    space_place(lv, e);
}

static void do_setsize(level *lv)
{
    const q_box size = {arg_vector(lv, 1), arg_vector(lv, 2)};
    if (size.min.x > size.max.x || size.min.y > size.max.y || size.min.z > size.max.z)
        qc_fault(lv->vm, "setsize with mins above maxs");
    else
        resize(lv, arg_entity(lv, 0), size);
}

static void do_setmodel(level *lv)
{
    entity *e = arg_entity(lv, 0);
    const char *name = arg_text(lv, 1);
    const uint32_t index = level_model_index(lv, name);
    if (!index && *name) {
        qc_fault(lv->vm, "the model \"%s\" was not precached", name);
        return;
    }
    e->v->model = qc_argument(lv->vm, 1)->string;
    e->v->modelindex = (float)index;
    resize(lv, e, index ? lv->models.items[index]->bounds : (q_box){0});
}

static void do_nextent(level *lv)
{
    uint32_t number = arg_entity(lv, 0)->number + 1;
    while (number < lv->vm->entity_count && lv->entities[number].free)
        number++;
    return_entity(lv, entity_at(lv, number));
}

static void do_find(level *lv)
{
    const qc_machine *vm = lv->vm;
    const uint32_t field = qc_argument(vm, 1)->bits;
    const char *wanted = arg_text(lv, 2);
    if (field >= lv->program->field_words) {
        qc_fault(lv->vm, "use of a bad field");
        return;
    }
    uint32_t number = arg_entity(lv, 0)->number + 1;
    for (; number < vm->entity_count; number++) {
        const char *text = qc_text(vm, qc_fields(vm, number)[field].string);
        if (*text == *wanted && !lv->entities[number].free && !strcmp(text, wanted))
            break;
    }
    return_entity(lv, entity_at(lv, number));
}

/* Game code may change `solid` without telling the grids, so they cannot answer this. */
static void do_findradius(level *lv)
{
    const q_vec3 center = arg_vector(lv, 0);
    const float radius = arg_number(lv, 1);
    const entity *last = level_world(lv);
    for (uint32_t i = 1; i < lv->vm->entity_count; i++) {
        entity *e = &lv->entities[i];
        if (!e->free && e->v->solid != SOLID_NOT &&
            v3_distance(center, entity_center(e)) <= radius) {
            e->v->chain = last->number;
            last = e;
        }
    }
    return_entity(lv, last);
}

static q_vec3 finite_or_zero(q_vec3 point)
{
    return v3_is_finite(point) ? point : v3(0, 0, 0);
}

static void do_traceline(level *lv)
{
    const int32_t kind = qc_integer(arg_number(lv, 2));
    const sweep path = {
        .from = finite_or_zero(arg_vector(lv, 0)),
        .to = finite_or_zero(arg_vector(lv, 1)),
        .kind = kind == SWEEP_SCENERY || kind == SWEEP_MISSILE ? (sweep_kind)kind : SWEEP_ALL,
        .mover = arg_entity(lv, 3),
    };
    const sweep_result result = space_sweep(lv, &path);
    game_globals *globals = lv->globals;
    globals->trace_allsolid = result.hit.all_solid;
    globals->trace_startsolid = result.hit.start_solid;
    globals->trace_fraction = result.hit.fraction;
    globals->trace_endpos = result.hit.end;
    globals->trace_plane_normal = result.hit.plane.normal;
    globals->trace_plane_dist = result.hit.plane.dist;
    globals->trace_ent = result.obstacle ? result.obstacle->number : 0;
    globals->trace_inopen = result.hit.in_open;
    globals->trace_inwater = result.hit.in_water;
}

static void do_pointcontents(level *lv)
{
    return_number(lv, world_contents_at(lv->map, arg_vector(lv, 0)));
}

static void do_droptofloor(level *lv)
{
    entity *e = builtin_self(lv);
    const q_vec3 from = e->v->origin;
    const sweep_result fall =
        space_sweep_entity(lv, e, from, v3_sub(from, v3(0, 0, DROP_DISTANCE)));
    const bool landed = fall.hit.fraction < 1 && !fall.hit.all_solid && fall.obstacle;
    if (landed) {
        e->v->origin = fall.hit.end;
        space_place(lv, e);
        entity_land_on(e, fall.obstacle);
    }
    return_number(lv, landed);
}

static void do_checkbottom(level *lv)
{
    return_number(lv, monster_has_footing(lv, arg_entity(lv, 0)));
}

static void do_walkmove(level *lv)
{
    return_number(lv, monster_walk(lv, builtin_self(lv), arg_number(lv, 0), arg_number(lv, 1)));
}

static void do_movetogoal(level *lv)
{
    monster_chase(lv, builtin_self(lv), arg_number(lv, 0));
}

static void do_changeyaw(level *lv)
{
    monster_turn(builtin_self(lv));
}

/* Monsters look for one player at a time, so that one set of leafs serves them all. */
static void watch_next_player(level *lv)
{
    watched_player *watched = &lv->watched;
    const entity *player = level_world(lv);
    for (uint32_t i = 0; i < lv->players->count; i++) {
        watched->number = watched->number % lv->players->count + 1;
        player = &lv->entities[watched->number];
        if (player->v->health > 0 && !entity_has(player, FLAG_NO_TARGET))
            break;
    }
    watched->since = lv->time;
    memset(watched->visible, 0, world_set_words(lv->map) * sizeof *watched->visible);
    world_add_visible(lv->map, world_leaf_at(lv->map, entity_eye(player)), watched->visible);
}

static void do_checkclient(level *lv)
{
    if (lv->time - lv->watched.since >= WATCH_SECONDS)
        watch_next_player(lv);
    const entity *player = &lv->entities[lv->watched.number];
    const uint32_t leaf = world_leaf_at(lv->map, entity_eye(builtin_self(lv)));
    const bool in_view =
        leaf && leaf <= lv->map->visible_leaf_count && bits_test(lv->watched.visible, leaf - 1);
    return_entity(lv, in_view && player->v->health > 0 ? player : NULL);
}

static bool is_fair_game(const level *lv, const entity *shooter, const entity *e)
{
    const float team = shooter->v->team;
    return e && e != shooter && e->v->takedamage == DAMAGE_AIM &&
           !(lv->settings->teamplay->value != 0 && team > 0 && team == e->v->team);
}

static const entity *first_in_line(level *lv, const entity *shooter, q_vec3 from, q_vec3 to)
{
    return space_sweep(lv, &(sweep){.from = from, .to = to, .mover = shooter}).obstacle;
}

/* The target in clear view that is nearest to straight ahead, within sv_aim; or NULL. */
static const entity *best_target(level *lv, const entity *shooter, q_vec3 muzzle, q_vec3 ahead)
{
    const entity *best = NULL;
    float best_cosine = lv->settings->aim->value;
    for (uint32_t i = 1; i < lv->vm->entity_count; i++) {
        const entity *e = &lv->entities[i];
        if (!is_fair_game(lv, shooter, e))
            continue;
        const float cosine = v3_dot(v3_normalize(v3_sub(entity_center(e), muzzle)), ahead);
        if (cosine >= best_cosine && first_in_line(lv, shooter, muzzle, entity_center(e)) == e) {
            best = e;
            best_cosine = cosine;
        }
    }
    return best;
}

/* Helps with the height of a shot, never with its bearing. */
static void do_aim(level *lv)
{
    const entity *shooter = arg_entity(lv, 0);
    const q_vec3 ahead = lv->globals->v_forward;
    const q_vec3 muzzle = v3_add(shooter->v->origin, v3(0, 0, AIM_HEIGHT));
    const entity *direct = first_in_line(lv, shooter, muzzle, v3_step(muzzle, ahead, AIM_RANGE));
    const entity *target =
        is_fair_game(lv, shooter, direct) ? NULL : best_target(lv, shooter, muzzle, ahead);
    q_vec3 shot = ahead;
    if (target) {
        const q_vec3 offset = v3_sub(target->v->origin, shooter->v->origin);
        shot = v3_scale(ahead, v3_dot(offset, ahead));
        shot = v3_normalize(v3(shot.x, shot.y, offset.z));
    }
    return_vector(lv, shot);
}

static builtin *const functions[] = {
    [2] = do_setorigin,      [3] = do_setmodel,    [4] = do_setsize,      [14] = do_spawn,
    [15] = do_remove,        [16] = do_traceline,  [17] = do_checkclient, [18] = do_find,
    [22] = do_findradius,    [32] = do_walkmove,   [34] = do_droptofloor, [40] = do_checkbottom,
    [41] = do_pointcontents, [44] = do_aim,        [47] = do_nextent,     [49] = do_changeyaw,
    [67] = do_movetogoal,    [69] = do_makestatic,
};

const builtin_table builtins_entities = {functions, COUNT_OF(functions)};
