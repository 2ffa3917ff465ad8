/* What everything that is drawn into one view of a frame shares. */
#ifndef RENDERER_SCENE_SIGHT_H
#define RENDERER_SCENE_SIGHT_H

#include "renderer/light/model_light.h"
#include "renderer/scene/bsp_pass.h"
#include "renderer/scene/draws.h"
#include "renderer/scene/liquids.h"
#include "renderer/scene/order.h"
#include "renderer/scene/textures.h"

/* The kinds of order_item. */
typedef enum translucent_kind {
    TRANSLUCENT_FACE,
    TRANSLUCENT_MDL,
    TRANSLUCENT_SPRITE,
    TRANSLUCENT_PARTICLE,
} translucent_kind;

enum { LEAF_HINTS = 8192 };

typedef struct sight {
    const q_frame *frame;
    const loader *loader;
    camera camera;
    const draw_view *view, *weapon_view;
    const q_model *world; /* or NULL, */
    const bsp_pass *pass; /* and then this too */
    uint32_t *leaf_hints; /* LEAF_HINTS of them, which last from frame to frame */
    model_lighting lighting;
    liquid_opacity opacity;
    const material *white;
    draw_list *draws;
    order_list *translucent; /* drawn last, once it is sorted */
} sight;

/* `box` holds the entity. */
static inline bool sight_sees(const sight *seen, const q_entity *entity, q_box box)
{
    return camera_sees_box(&seen->camera, box) &&
           (!seen->pass ||
            bsp_pass_reaches(seen->pass, box, &seen->leaf_hints[entity->id % LEAF_HINTS]));
}

static inline void sight_defer(const sight *seen, translucent_kind kind, size_t index,
                               q_vec3 center)
{
    array_push(&seen->translucent->items,
               (order_item){.center = center, .kind = kind, .index = (uint32_t)index});
}

#endif
