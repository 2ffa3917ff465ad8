/* Where entities are, and what a move would hit. */
#ifndef NQ_SERVER_SPACE_H
#define NQ_SERVER_SPACE_H

#include "nq/server/level.h"
#include "world/hull.h"

/* The numbers are QuakeC's. */
typedef enum sweep_kind {
    SWEEP_ALL,
    SWEEP_SCENERY, /* the world and brush entities alone */
    SWEEP_MISSILE, /* monsters are hit from further off */
} sweep_kind;

typedef struct sweep {
    q_vec3 from, to;
    q_box size; /* zero for a ray */
    sweep_kind kind;
    const entity *mover; /* it passes through itself, its owner and what it owns */
} sweep;

typedef struct sweep_result {
    hull_hit hit;
    entity *obstacle; /* NULL if the way was clear and began in the open */
} sweep_result;

/* Files an entity anew, after a change of its origin, size or solidity. */
void space_place(level *lv, entity *e);
/* The same, and then runs the triggers that it touches. */
void space_arrive(level *lv, entity *e);

sweep_result space_sweep(level *lv, const sweep *path);
/* The entity's own box, against everything. */
sweep_result space_sweep_entity(level *lv, const entity *e, q_vec3 from, q_vec3 to);
/* A ray against scenery. */
hull_hit space_probe(level *lv, const entity *e, q_vec3 from, q_vec3 to);
/* Whether it is inside something solid. */
bool space_is_stuck(level *lv, const entity *e);

#endif
