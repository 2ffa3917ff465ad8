/* Maps, MDLs and sprites as the renderer keeps them. */
#ifndef RENDERER_SCENE_MODEL_H
#define RENDERER_SCENE_MODEL_H

#include "base/arena.h"
#include "base/array.h"
#include "renderer/scene/textures.h"

typedef enum model_kind { MODEL_BRUSH, MODEL_MDL, MODEL_SPRITE } model_kind;

struct q_model {
    model_kind kind;
    const char *name;
    uint32_t serial; /* counts the models loaded; sorting by it brings equal ones together */
    arena pool;      /* holds the model itself */
    /* One for each of the asset's textures, images or pictures, in order; then any made later. */
    ARRAY(material *) materials;
    gpu_buffer *vertices, *indices; /* a sprite has none */
    union {
        struct brush_model *brush;
        struct mdl_model *mdl;
        const q_sprite *sprite;
    };
};

q_model *model_create(model_kind kind, const char *name);
/* Appends it to the model's materials. */
material *model_add_material(q_model *model, const loader *with, material_draft draft,
                             const char *label, q_error *error);
bool model_add_buffers(q_model *model, gpu *device, q_bytes vertices, q_bytes indices,
                       q_error *error);
/* What all kinds have in common. */
void model_destroy(q_model *model, gpu *device);

#endif
