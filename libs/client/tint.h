/* The colour over the view: from liquids, damage, pickups and powerups. */
#ifndef CLIENT_TINT_H
#define CLIENT_TINT_H

#include "client/player.h"

/* All four run from 0 to 255. */
typedef struct tint_layer {
    float red, green, blue, strength;
} tint_layer;

/* A zeroed one is clear. */
typedef struct tint {
    tint_layer air; /* shown outside liquids; set by v_cshift */
    tint_layer damage, bonus;
} tint;

/* `force` is that of view_damage_force. */
void tint_damage(tint *state, float force, int armor_lost, int health_lost);
void tint_bonus(tint *state);
void tint_fade(tint *state, float seconds);
/* `scale` multiplies each layer's strength. */
q_color tint_blend(const tint *state, const player_state *player, q_contents contents, float scale);

#endif
