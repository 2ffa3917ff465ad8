/* From a frame's views, entities and 2D to draws in queues. */
#ifndef RENDERER_SCENE_SCENE_H
#define RENDERER_SCENE_SCENE_H

#include "renderer/scene/draws.h"
#include "renderer/scene/textures.h"

typedef struct scene scene;

/* Both are borrowed. */
scene *scene_create(const loader *with, draw_list *draws, q_error *error);
/* With all its models and pictures. */
void scene_destroy(scene *self);
/* Follows a change of settings. */
void scene_configure(scene *self);

q_model *scene_load_bsp(scene *self, const q_bsp *map, q_error *error);
q_model *scene_load_mdl(scene *self, const q_mdl *mdl, q_error *error);
q_model *scene_load_sprite(scene *self, const q_sprite *sprite, q_error *error);
void scene_release_model(scene *self, q_model *model);
q_picture *scene_load_picture(scene *self, const q_image *image, q_error *error);
void scene_release_picture(scene *self, q_picture *picture);

/* Adds the frame to the draw list. Gives the view that covers the window, for more to be added. */
const draw_view *scene_draw(scene *self, const q_frame *frame);

#endif
