/* MDLs: loading them, and drawing them in instances. */
#ifndef RENDERER_SCENE_MDL_H
#define RENDERER_SCENE_MDL_H

#include "renderer/scene/model.h"
#include "renderer/scene/sight.h"

/* A skin's image in a player's colours. */
typedef struct colored_skin {
    uint32_t image;
    uint8_t top, bottom;
    uint32_t material;
} colored_skin;

typedef struct mdl_model {
    q_model *model;
    const q_mdl *mdl;
    gpu_texture *poses; /* NULL where the CPU blends them */
    q_box *pose_bounds; /* in the poses' own bytes */
    float radius;       /* about the origin, of all poses */
    ARRAY(colored_skin) colored;
} mdl_model;

typedef struct mdl_placing {
    const q_model *model;
    uint32_t material;
    bool weapon, lit;
    instance placed;
} mdl_placing;

/* Memory that lasts from view to view. A zeroed one is ready. */
typedef struct mdl_drawer {
    ARRAY(mdl_placing) placings;
    ARRAY(instance) instances;
    sort_keys opaque;
    sort_keys blended;
} mdl_drawer;

/* Fills in a model from model_create. Release it whether this fails or not. */
bool mdl_model_load(q_model *model, const loader *with, const q_mdl *mdl, q_error *error);
void mdl_model_release(mdl_model *loaded, gpu *device);

void mdl_draw_prepare(const sight *seen, const q_model *model);
void mdl_draw_begin(mdl_drawer *drawer);
void mdl_draw_add(mdl_drawer *drawer, const sight *seen, const q_entity *entity);
/* Draws the opaque ones of the entities that were added. */
void mdl_draw_flush(mdl_drawer *drawer, const sight *seen);
void mdl_draw_translucent(mdl_drawer *drawer, const sight *seen, const order_item *items,
                          size_t count);
void mdl_draw_free(mdl_drawer *drawer);

#endif
