/* The light on an MDL: that of the floor below it, and of dynamic lights. */
#ifndef RENDERER_LIGHT_MODEL_LIGHT_H
#define RENDERER_LIGHT_MODEL_LIGHT_H

#include "base/array.h"
#include "renderer/light/lightmap.h"

/* Remembers the floor under each entity for as long as it stands still. */
typedef struct floor_sample {
    const q_bsp *map;
    q_vec3 origin;
    q_vec3 light[Q_FACE_STYLES];
    uint8_t styles[Q_FACE_STYLES];
} floor_sample;

/* By entity id. Empty it when a map goes away, and release it with array_free. */
typedef ARRAY(floor_sample) floor_cache;

typedef struct model_lighting {
    const q_bsp *map; /* or NULL */
    const light_styles *styles;
    const light_list *lights;
    floor_cache *floors;
    bool overbright;
} model_lighting;

/* What multiplies the skin where the model neither faces the light nor turns away. `height` is how
 * far the model reaches above its origin. */
q_vec3 model_light(const model_lighting *lighting, const q_entity *entity, float height);

#endif
