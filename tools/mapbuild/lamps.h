/* The light that a map's keys ask for. Values are in a mapper's units, where 255 shows a texture
 * as it is. */
#ifndef MAPBUILD_LAMPS_H
#define MAPBUILD_LAMPS_H

#include "tools/mapbuild/tree.h"

/* The first six are the values of the key "delay". */
typedef enum lamp_kind {
    LAMP_LINEAR,
    LAMP_INVERSE,
    LAMP_INVERSE_SQUARE,
    LAMP_CONSTANT,
    LAMP_FLOOR, /* the least light that what it sees may have */
    LAMP_SOFT_INVERSE_SQUARE,
    LAMP_SUN,
} lamp_kind;

typedef struct lamp {
    lamp_kind kind;
    dvec origin;
    dvec direction; /* that a spot or a sun shines in; otherwise zero */
    q_vec3 color;
    float value, distance_scale, angle_scale;
    float gate, reach;            /* it fades out as it falls to this value, at this distance */
    float cone_outer, cone_inner; /* cosines of half a spot's angles */
    float spread;                 /* of a sun's rays, in radians */
    uint8_t style;
} lamp;

typedef struct lighting {
    ARRAY(lamp) lamps;
    q_vec3 domes[2]; /* the sky above the horizon, and below */
    float angle_scale, range, gamma;
    float bounce, dirt, dirt_depth; /* the first two are 0 when off */
    int samples;                    /* along each side of a luxel */
} lighting;

/* Also gives the lights that have a targetname their styles. Free the lamps whatever the result. */
bool lighting_read(lighting *lights, map_source *map, const tree_node *world, q_error *error);
/* The least light that an entity's faces may have; the world's, unless it has a key of its own. */
q_vec3 lighting_minimum(const map_source *map, const map_entity *entity);
/* What a lamp gives at a distance, along a direction from it, to a face turned towards it. */
float lamp_value(const lamp *source, double distance, dvec direction);

/* The share of that which a face gets at an angle. */
static inline float lamp_incidence(float angle_scale, double cosine)
{
    return 1 - angle_scale + angle_scale * (float)cosine;
}

#endif
