/* What the view and the HUD need to know of the player whose eyes they show. */
#ifndef CLIENT_PLAYER_H
#define CLIENT_PLAYER_H

#include "client/models.h"

/* Bits of the `items` that every Quake protocol sends. */
typedef enum player_item {
    ITEM_INVISIBILITY = 1 << 19,
    ITEM_INVULNERABILITY = 1 << 20,
    ITEM_SUIT = 1 << 21,
    ITEM_QUAD = 1 << 22,
} player_item;

typedef enum level_stage {
    STAGE_PLAYING,
    STAGE_INTERMISSION, /* a fixed camera, and the scores */
    STAGE_FINALE,       /* a fixed camera, and the centred text typed out */
} level_stage;

typedef struct level_tally {
    int32_t monsters, total_monsters, secrets, total_secrets;
    double seconds;
} level_tally;

typedef struct player_state {
    uint32_t entity;
    q_vec3 aim;   /* view angles */
    q_vec3 punch; /* added to them by recoil */
    q_vec3 velocity;
    float view_height;
    bool on_ground;
    uint32_t items;
    int32_t health, armor, ammo;
    level_stage stage;
    level_tally tally;

    const client_model *weapon; /* or NULL */
    uint16_t weapon_frame;
    float weapon_alpha;
    float weapon_interval; /* seconds until its next frame; above 0 */
} player_state;

#endif
