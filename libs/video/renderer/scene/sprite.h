/* Sprites. */
#ifndef RENDERER_SCENE_SPRITE_H
#define RENDERER_SCENE_SPRITE_H

#include "renderer/scene/model.h"
#include "renderer/scene/sight.h"

/* Fills in a model from model_create. */
bool sprite_model_load(q_model *model, const loader *with, const q_sprite *sprite, q_error *error);

void sprite_draw_prepare(const sight *seen, const q_model *model);
/* The entity is one of the frame's. */
void sprite_draw_add(const sight *seen, const q_entity *entity);
void sprite_draw_translucent(const sight *seen, const order_item *items, size_t count);

#endif
