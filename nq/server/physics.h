/* Time passing in a level. */
#ifndef NQ_SERVER_PHYSICS_H
#define NQ_SERVER_PHYSICS_H

#include "nq/server/level.h"

/* What a player asks for, in units a second. */
typedef struct player_wish {
    float forward, side, up;
} player_wish;

/* Lets every entity think and move, and advances the level's time. */
void physics_tick(level *lv, double seconds);

/* ---- Its parts ---- */

/* Doors, lifts and the like: they move on a clock of their own, which stops while they are
 * blocked. */
void pusher_tick(level *lv, entity *pusher);
/* Turns a wish into velocity. */
void steer_player(level *lv, entity *player, player_wish wish);
/* Turns velocity into movement, with gravity, water and stairs. */
void walk_player(level *lv, entity *player);

#endif
