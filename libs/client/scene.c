#include "client/scene.h"

#include <string.h>

#include "world/world.h"

#define DEFAULT_GRAVITY 800.0f
/* Each piece of a trail has at least one particle, so a high frame rate must not lay more. */
#define TRAIL_INTERVAL (1 / 72.0)

void scene_init(scene *world, const client_settings *settings, assets *store, logger *log)
{
    *world = (scene){
        .settings = settings,
        .log = log,
        .models = {.store = store},
        .particles = {.palette = assets_palette(store)},
    };
}

void scene_free(scene *world)
{
    models_free(&world->models);
    entities_free(&world->entities);
    particles_free(&world->particles);
}

void scene_clear(scene *world)
{
    models_retire(&world->models);
    entities_clear(&world->entities);
    particles_clear(&world->particles);
    memset(&world->level, 0, sizeof world->level);
    world->level.player.weapon_alpha = 1;
    world->level.player.weapon_interval = DEFAULT_INTERVAL;
}

static const client_model *load(scene *world, const char *name, q_error *error)
{
    return models_load(&world->models, name, world->level.map, world->settings->r_nolerp_list->text,
                       error);
}

const client_model *scene_load_map(scene *world, const char *name, q_error *error)
{
    const client_model *model = load(world, name, error);
    if (!model)
        return NULL;
    if (!model->asset->bsp) {
        error_format(error, "%s: not a map", name);
        return NULL;
    }
    world->level.map = model->asset;
    world->level.fog = fog_from_setting(world_setting(model->asset->bsp, "fog"));
    return model;
}

const client_model *scene_load_model(scene *world, const char *name)
{
    q_error error;
    const client_model *model = load(world, name, &error);
    if (!model)
        log_warning(world->log, "%s", error.text);
    return model;
}

/* ---- Events ---- */

static void light_explosion(scene *world, q_vec3 origin)
{
    const light_source flash = {.origin = origin, .radius = 350, .life = 0.5f, .decay = 300};
    lights_add(&world->level.lights, &flash);
}

void scene_burst(scene *world, burst_kind kind, q_vec3 origin)
{
    particles *pool = &world->particles;
    const q_vec3 still = v3(0, 0, 0);
    switch (kind) {
    case BURST_SPIKE:
        particles_puff(pool, origin, still, 0, 10);
        break;
    case BURST_GUNSHOT:
        particles_puff(pool, origin, still, 0, 20);
        break;
    case BURST_WIZARD_SPIKE:
        particles_puff(pool, origin, still, 20, 30);
        break;
    case BURST_KNIGHT_SPIKE:
        particles_puff(pool, origin, still, 226, 20);
        break;
    case BURST_EXPLOSION:
        particles_explosion(pool, origin);
        light_explosion(world, origin);
        break;
    case BURST_TAR_EXPLOSION:
        particles_blob_explosion(pool, origin);
        break;
    case BURST_LAVA_SPLASH:
        particles_lava_splash(pool, origin);
        break;
    case BURST_TELEPORT:
        particles_teleport(pool, origin);
        break;
    }
}

void scene_colored_explosion(scene *world, q_vec3 origin, uint8_t color, uint8_t shades)
{
    particles_colored_explosion(&world->particles, origin, color, shades);
    light_explosion(world, origin);
}

void scene_beam(scene *world, beam_kind kind, uint32_t owner, q_vec3 start, q_vec3 end)
{
    static const char *const names[BEAM_KINDS] = {"progs/bolt.mdl", "progs/bolt2.mdl",
                                                  "progs/bolt3.mdl", "progs/beam.mdl"};
    scene_level *level = &world->level;
    if (!level->beam_models_tried[kind])
        level->beam_models[kind] = scene_load_model(world, names[kind]);
    level->beam_models_tried[kind] = true;
    if (level->beam_models[kind])
        beams_add(&level->beams, level->beam_models[kind], owner, start, end);
}

void scene_damage(scene *world, int armor_lost, int health_lost, q_vec3 source)
{
    scene_level *level = &world->level;
    const float force = view_damage_force(armor_lost, health_lost);
    const placement body = entities_locate(&world->entities, level->player.entity, 1);
    tint_damage(&level->tint, force, armor_lost, health_lost);
    view_kick(&level->motion, world->settings, level->player.aim, v3_sub(source, body.origin),
              force);
}

/* ---- Frames ---- */

void scene_age(scene *world)
{
    scene_level *level = &world->level;
    const cvar *gravity = world->settings->sv_gravity;
    particles_advance(&world->particles, level->shown_seconds,
                      *gravity->text ? gravity->value : DEFAULT_GRAVITY);
    lights_advance(&level->lights, level->shown_seconds);
    beams_advance(&level->beams, level->shown_seconds);
    level->shown_seconds = 0;
}

static bool take_trail_turn(scene *world)
{
    scene_level *level = &world->level;
    if (level->trail_snapshot == world->entities.snapshot &&
        fabs(level->time - level->trail_time) < TRAIL_INTERVAL)
        return false;
    level->trail_snapshot = world->entities.snapshot;
    level->trail_time = level->time;
    return true;
}

static entity_showing showing_of(scene *world)
{
    const client_settings *settings = world->settings;
    scene_level *level = &world->level;
    const bool chased = settings->chase_active->integer && level->player.stage == STAGE_PLAYING;
    return (entity_showing){
        .time = level->time,
        .fraction = level->fraction,
        .hidden = chased ? 0 : level->player.entity,
        .blending = CLAMP(settings->r_lerpmodels->integer, POSE_SNAP, POSE_BLEND_ALL),
        .smooth_steps = settings->r_lerpmove->integer,
        /* Without overbright, flames would be too dim. */
        .fullbright = settings->gl_fullbrights->integer && !settings->gl_overbright_models->integer,
        .lights = &level->lights,
        .particles = take_trail_turn(world) ? &world->particles : NULL,
    };
}

static void show_weapon(scene *world, placement place, const entity_showing *how)
{
    scene_level *level = &world->level;
    const player_state *player = &level->player;
    if (level->weapon != player->weapon)
        level->weapon_pose = pose_still(player->weapon_frame);
    level->weapon = player->weapon;
    pose_change(&level->weapon_pose, player->weapon_frame, level->time, player->weapon_interval);
    if (level->fired)
        pose_flash(&level->weapon_pose);
    level->fired = false;

    if (!player->weapon || !player->weapon->is_mdl || player->stage != STAGE_PLAYING ||
        player->health <= 0 || player->items & ITEM_INVISIBILITY ||
        world->settings->chase_active->integer || !world->settings->r_drawviewmodel->integer)
        return;
    const q_entity_flags flags = entities_model_flags(player->weapon, how);
    const float weight = pose_weight(&level->weapon_pose, level->time, how->blending);
    const q_entity weapon = {
        .model = player->weapon->asset->model,
        .id = WEAPON_ENTITY_ID,
        .flags = Q_ENTITY_WEAPON | flags,
        .origin = place.origin,
        .angles = place.angles,
        .scale = 1,
        .colormod = {1, 1, 1, player->weapon_alpha},
        .frame = player->weapon_frame,
        .previous_frame = level->weapon_pose.previous,
        .previous_weight = flags & Q_ENTITY_NO_BLEND ? 0 : weight,
    };
    array_push(&world->entities.shown, weapon);
}

static void aim_view(scene *world, placement eye, pixel_size window)
{
    const client_settings *settings = world->settings;
    const scene_level *level = &world->level;
    const q_contents contents = world_contents_at(level->map->bsp, eye.origin);
    const float tinting = settings->gl_polyblend->integer ? settings->gl_cshiftpercent->value : 0;
    world->view = (q_view){
        .world = level->map->model,
        .origin = eye.origin,
        .angles = eye.angles,
        .fog = fog_at(&level->fog, level->time),
        .tint = tint_blend(&level->tint, &level->player, contents, tinting / 100),
    };
    view_fit(&world->view, settings, window, level->player.stage != STAGE_PLAYING);
    if (settings->r_waterwarp->value != 0 && contents <= Q_CONTENTS_WATER &&
        contents >= Q_CONTENTS_LAVA)
        view_warp(&world->view, level->time);
}

static void show_entities(scene *world, pixel_size window, float real_seconds)
{
    scene_level *level = &world->level;
    const player_state *player = &level->player;
    const view_input input = {
        .settings = world->settings,
        .player = player,
        .map = level->map->bsp,
        .body = entities_locate(&world->entities, player->entity, level->fraction),
        .time = level->time,
        .game_seconds = level->shown_seconds,
        .real_seconds = level->paused ? 0 : real_seconds,
    };
    const view_result placed = view_place(&level->motion, &input);
    aim_view(world, placed.eye, window);

    const entity_showing how = showing_of(world);
    if (!how.hidden) {
        const q_vec3 stance = v3(-0.3f * player->aim.v[PITCH], player->aim.v[YAW], 0);
        entities_turn(&world->entities, player->entity, stance);
    }
    entities_show(&world->entities, &how);
    beams_follow(&level->beams, player->entity, input.body.origin);
    beams_show(&level->beams, &world->entities, &how);
    show_weapon(world, placed.weapon, &how);
}

void scene_show(scene *world, pixel_size window, float real_seconds, q_frame *frame)
{
    const client_settings *settings = world->settings;
    scene_level *level = &world->level;
    level->shown_seconds = level->shown ? (float)MAX(level->time - level->shown_time, 0) : 0;
    level->shown_time = level->time;
    level->shown = true;

    tint_fade(&level->tint, real_seconds);
    show_entities(world, window, real_seconds);
    styles_animate(&level->styles, level->time,
                   CLAMP(settings->r_flatlightstyles->integer, STYLE_ANIMATED, STYLE_PEAK),
                   CLAMP(settings->r_lerplightstyles->integer, STYLE_STEP, STYLE_BLEND_ALL));

    frame->time = level->time;
    frame->views = &world->view;
    frame->view_count = 1;
    frame->entities = world->entities.shown.items;
    frame->entity_count = settings->r_drawentities->integer ? world->entities.shown.count : 0;
    frame->lights = level->lights.shown;
    frame->light_count = level->lights.count;
    frame->particles = world->particles.shown.items;
    frame->particle_count = (uint32_t)world->particles.shown.count;
    frame->styles = level->styles.values;
    frame->style_count = level->styles.count;
}
