/* One level as the client sees it. A protocol fills it in; scene_show turns it into a frame. */
#ifndef CLIENT_SCENE_H
#define CLIENT_SCENE_H

#include "client/beams.h"
#include "client/fog.h"
#include "client/styles.h"
#include "client/tint.h"
#include "client/view.h"

typedef enum burst_kind {
    BURST_SPIKE,
    BURST_GUNSHOT,
    BURST_WIZARD_SPIKE,
    BURST_KNIGHT_SPIKE,
    BURST_EXPLOSION,
    BURST_TAR_EXPLOSION,
    BURST_LAVA_SPLASH,
    BURST_TELEPORT,
} burst_kind;

typedef enum beam_kind { BEAM_BOLT, BEAM_BOLT2, BEAM_BOLT3, BEAM_ROPE, BEAM_KINDS } beam_kind;

/* All that is forgotten between levels. */
typedef struct scene_level {
    const model_asset *map; /* NULL when there is no level */
    player_state player;
    double time;    /* the game time to show: from 0 to SCENE_TIME_LIMIT */
    float fraction; /* of the way from the previous snapshot to the latest */
    bool paused;

    lights lights;
    beams beams;
    styles styles;
    fog fog;
    tint tint;
    view_motion motion;

    const client_model *beam_models[BEAM_KINDS];
    bool beam_models_tried[BEAM_KINDS];
    const client_model *weapon; /* the one that `weapon_pose` belongs to */
    pose weapon_pose;
    bool fired;

    bool shown;          /* at least once */
    double shown_time;   /* of the last frame */
    float shown_seconds; /* from the one before to that one, until the effects have aged by it */
    double trail_time;   /* when trails were last laid */
    uint32_t trail_snapshot; /* and in which snapshot */
} scene_level;

#define SCENE_TIME_LIMIT 1e9

typedef struct scene {
    const client_settings *settings;
    logger *log;
    model_set models;
    entities entities;
    particles particles;
    scene_level level;
    q_view view; /* of the last frame */
} scene;

/* Borrows its arguments. */
void scene_init(scene *world, const client_settings *settings, assets *store, logger *log);
void scene_free(scene *world);

/* Forgets the level. Its models stay in memory until models_sweep, for the next one to share. */
void scene_clear(scene *world);
/* Starts a level in a cleared scene. */
const client_model *scene_load_map(scene *world, const char *name, q_error *error);
/* Warns and gives NULL if it cannot be loaded. */
const client_model *scene_load_model(scene *world, const char *name);

void scene_burst(scene *world, burst_kind kind, q_vec3 origin);
void scene_colored_explosion(scene *world, q_vec3 origin, uint8_t color, uint8_t shades);
void scene_beam(scene *world, beam_kind kind, uint32_t owner, q_vec3 start, q_vec3 end);
void scene_damage(scene *world, int armor_lost, int health_lost, q_vec3 source);

/* Ages the effects that the last frame showed. Call it before the next frame's news arrive, so
 * that what they bring is first seen as it is born. */
void scene_age(scene *world);
/* Fills in all of a frame but its size and quads, with pointers into the scene. Needs a map. */
void scene_show(scene *world, pixel_size window, float real_seconds, q_frame *frame);

#endif
