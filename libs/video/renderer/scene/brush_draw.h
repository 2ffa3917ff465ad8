/* Drawing the world and brush entities. */
#ifndef RENDERER_SCENE_BRUSH_DRAW_H
#define RENDERER_SCENE_BRUSH_DRAW_H

#include "renderer/scene/brush_model.h"
#include "renderer/scene/sight.h"

/* A submodel where an entity, or the world, has it. */
typedef struct brush_placing {
    const q_model *model;
    const brush_submodel *submodel;
    bool alternate;
    instance placed;
} brush_placing;

typedef struct placed_face {
    uint32_t placing, face;
} placed_face;

/* Where a group's indices are being gathered; `first` is NULL until it is met. */
typedef struct index_bucket {
    uint32_t *first, *end;
    bool blended;
} index_bucket;

/* Memory that lasts from view to view. A zeroed one is ready. */
typedef struct brush_drawer {
    ARRAY(brush_placing) placings;
    ARRAY(uint32_t) opaque; /* placings */
    ARRAY(placed_face) translucent;
    ARRAY(index_bucket) buckets; /* for each of the world's groups */
    ARRAY(uint32_t) met_groups;
    ARRAY(uint32_t) indices;
    ARRAY(instance) instances;
    sort_keys order;
    uint32_t tick;
} brush_drawer;

void brush_draw_prepare(const sight *seen, const q_model *model);
/* Starts a view, with its world if it has one. */
void brush_draw_begin(brush_drawer *drawer, const sight *seen);
void brush_draw_add(brush_drawer *drawer, const sight *seen, const q_entity *entity);
/* Draws what is opaque of the entities that were added. */
void brush_draw_flush(brush_drawer *drawer, const sight *seen);
void brush_draw_translucent(brush_drawer *drawer, const sight *seen, const order_item *items,
                            size_t count);
void brush_draw_free(brush_drawer *drawer);

#endif
