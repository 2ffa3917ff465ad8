/* How monsters walk, fly and swim: in whole steps, which are taken or not. */
#ifndef NQ_SERVER_MONSTER_H
#define NQ_SERVER_MONSTER_H

#include "nq/server/level.h"

/* Whether no corner of its box hangs over a drop of more than a step. */
bool monster_has_footing(level *lv, const entity *e);
/* Turns towards ideal_yaw by at most yaw_speed. */
void monster_turn(entity *e);
/* False if the way is blocked or leads over an edge, or if the monster is falling. */
bool monster_walk(level *lv, entity *e, float yaw, float distance);
/* A step towards goalentity, round obstacles by trial. */
void monster_chase(level *lv, entity *e, float distance);

#endif
