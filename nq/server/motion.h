/* Ways of moving that all kinds of entity share. */
#ifndef NQ_SERVER_MOTION_H
#define NQ_SERVER_MOTION_H

#include "nq/server/space.h"

#define STEP_HEIGHT 18.0f
#define FLOOR_NORMAL 0.7f /* anything whose normal points up more than this can be stood on */

/* What a slide ran into. */
typedef struct slide_result {
    bool hit_floor, hit_wall; /* an upright wall; both are set if it was trapped */
    q_vec3 wall_normal;
} slide_result;

/* Holds its velocity within sv_maxvelocity, and rids it and the origin of NaNs. */
void motion_limit(const level *lv, entity *e);
/* A tick's worth of gravity. */
void motion_fall(const level *lv, entity *e);
/* A bounce of 1 takes away the part that goes into the plane; 2 would mirror it. */
q_vec3 motion_deflect(q_vec3 velocity, q_vec3 normal, float bounce);

/* Moves straight until something is in the way, and runs triggers and touch functions. */
sweep_result motion_shove(level *lv, entity *e, q_vec3 offset);
/* Moves at its velocity, along whatever is in the way, and runs touch functions. The caller files
 * it in space afterwards. */
slide_result motion_slide(level *lv, entity *e, float seconds);

#endif
