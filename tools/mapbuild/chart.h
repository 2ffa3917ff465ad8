/* A face's lightmap while it is baked. Values are in a mapper's units. */
#ifndef MAPBUILD_CHART_H
#define MAPBUILD_CHART_H

#include "tools/mapbuild/lamps.h"
#include "tools/mapbuild/level.h"
#include "tools/mapbuild/tracer.h"

typedef struct chart_layer {
    uint8_t style;
    q_vec3 *values;
    float sum;
} chart_layer;

typedef struct chart {
    const level_face *face; /* NULL if that has no lightmap */
    const map_texinfo *texinfo;
    int first[2], size[2]; /* in luxels */
    dvec origin, steps[2]; /* luxel 0, 0 on the face's plane, and the way to the next ones */
    dvec shift;            /* from the model's space to the world */
    q_box bounds;
    ARRAY(chart_layer) layers; /* style 0 first */
    q_vec3 *floors;            /* the least that each luxel may have */
    q_vec3 *gathered;          /* from the sky and other faces */
    float *openness;           /* 0 in a tight corner, 1 in the open */
} chart;

typedef struct shadow_caster {
    tracer scene;
    dvec shift;
} shadow_caster;

typedef struct bakery {
    level *built;
    lighting lights;
    tracer world;
    ARRAY(shadow_caster) casters;
    chart *charts;   /* of each face */
    q_vec3 *albedos; /* of each texture */
} bakery;

#define RAY_LENGTH (4 * WORLD_LIMIT) /* that leaves any map */
#define GOLDEN_ANGLE 2.399963229728653

bool chart_lay_out(chart *map, const level *built, const level_face *face, q_error *error);
void chart_free(chart *map);
/* Adds a dark layer if there is none of that style. */
chart_layer *chart_find_layer(chart *map, uint8_t style);
/* Where in the world to sample the light for some luxel coordinates. */
dvec chart_point(const chart *map, const tracer *world, double s, double t);
/* The index of the luxel nearest to a point on the face. */
size_t chart_luxel_at(const chart *map, dvec point);

/* The two passes, as parallel jobs on a bakery's charts: the lamps; then the sky, dirt and what
 * bounces off the faces that the lamps lit. */
void chart_add_lamps(void *context, size_t index);
void chart_gather(void *context, size_t index);

static inline size_t chart_area(const chart *map)
{
    return (size_t)map->size[0] * map->size[1];
}

#endif
