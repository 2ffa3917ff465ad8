/* Entities as a server reports them, in snapshots, and as they are shown in between. */
#ifndef CLIENT_ENTITIES_H
#define CLIENT_ENTITIES_H

#include "client/lights.h"
#include "client/models.h"
#include "client/pose.h"

/* Numbered entities have even ids and static ones odd ids above this. */
enum { WEAPON_ENTITY_ID = 1 };

typedef enum entity_effects {
    EFFECT_SWARM = 1 << 0,
    EFFECT_MUZZLE_FLASH = 1 << 1,
    EFFECT_BRIGHT_LIGHT = 1 << 2,
    EFFECT_DIM_LIGHT = 1 << 3,
} entity_effects;

typedef struct placement {
    q_vec3 origin, angles;
} placement;

/* All numbers are finite. */
typedef struct entity_state {
    const client_model *model; /* NULL if it is not drawn */
    placement place;
    float alpha, scale;
    float interval; /* seconds until its next frame or step; above 0 */
    uint16_t frame;
    uint8_t skin;
    uint8_t effects; /* entity_effects */
    uint8_t flags;   /* Q_ENTITY_PLAYER and Q_ENTITY_COLORS */
    uint8_t colors;  /* the top's palette row in the high four bits, the bottom's in the low */
    bool steps;      /* it moves in jumps, as monsters do */
} entity_state;

/* A zeroed one is empty. */
typedef struct entities {
    ARRAY(struct entity) slots; /* by number */
    ARRAY(uint32_t) present;    /* the numbers in the latest snapshot */
    ARRAY(const client_model *) static_models;
    ARRAY(q_entity) shown; /* the static ones, and then the rest of the last frame's */
    uint32_t snapshot;     /* counts them */
    double snapshot_start;
    float snapshot_gap;
    rng random;
} entities;

/* How the entities are to be shown in one frame. */
typedef struct entity_showing {
    double time;
    float fraction;  /* of the way from the previous snapshot to the latest */
    uint32_t hidden; /* the number of one that casts its effects but is not drawn, or 0 */
    pose_blending blending;
    bool smooth_steps;
    bool fullbright; /* models that glow ignore light */
    lights *lights;
    particles *particles; /* NULL to leave the trails for a later frame */
} entity_showing;

void entities_clear(entities *set);
void entities_free(entities *set);

/* Only before the frame is shown, or after it has been drawn. */
void entities_add_static(entities *set, const entity_state *state);

/* Those that get no update in a snapshot vanish. Its changes begin to show at the game time
 * `start`, and it is `gap` seconds newer than the one before. */
void entities_begin_snapshot(entities *set, double start, float gap);
/* Memory grows with the number, so the caller limits it. */
void entities_update(entities *set, uint32_t number, const entity_state *state);
/* Where it is, or was last seen; zeros if it never was. */
placement entities_locate(const entities *set, uint32_t number, float fraction);
/* Turns an entity to face these angles until its next update. */
void entities_turn(entities *set, uint32_t number, q_vec3 angles);

/* Fills `shown`, and lets each entity cast its lights and particles. */
void entities_show(entities *set, const entity_showing *how);
/* The flags that a model has under these settings. */
q_entity_flags entities_model_flags(const client_model *model, const entity_showing *how);

#endif
