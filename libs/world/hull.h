/* Moving a box through a map's submodel, or past another box, as Quake's physics does.
 *
 * A hull is the obstacle grown by the size of the mover, so that the mover becomes a point: its
 * origin. All positions are in world space. Obstacles do not rotate. */
#ifndef WORLD_HULL_H
#define WORLD_HULL_H

#include "quench/assets.h"

/* A value, cheap to make for each trace. It borrows the map. */
typedef struct hull_shape {
    const q_bsp *map; /* NULL for a box */
    uint32_t index;   /* below Q_HULLS */
    int32_t root;
    q_box box;     /* if it is a box */
    q_vec3 offset; /* from the hull's own space to the world */
} hull_shape;

typedef struct hull_hit {
    float fraction; /* of the way that was covered; 1 if nothing was hit, and if all_solid */
    q_vec3 end;     /* 1/32 of a unit short of the plane */
    q_plane plane;  /* faces the mover, in the hull's own space; zero if nothing was hit */
    bool start_solid, all_solid;
    bool in_open, in_water; /* passed through empty space; through a liquid or sky */
} hull_hit;

/* A submodel at `origin`, for a mover whose box is relative to its own origin. Its width picks the
 * hull: below 3 a point, up to 32 the player's, otherwise the large one. */
hull_shape hull_of_submodel(const q_bsp *map, uint32_t submodel, q_vec3 origin, q_box mover);
/* A solid box, relative to `origin`. */
hull_shape hull_of_box(q_box solid, q_vec3 origin, q_box mover);

q_contents hull_contents(const hull_shape *hull, q_vec3 point);
/* Only Q_CONTENTS_SOLID stops a move, and only when entered from something else. */
hull_hit hull_trace(const hull_shape *hull, q_vec3 from, q_vec3 to);

#endif
