/* The values that all of a camera's draws share, put in the frame's ring. */
#ifndef RENDERER_SCENE_VIEWS_H
#define RENDERER_SCENE_VIEWS_H

#include "renderer/scene/camera.h"
#include "renderer/scene/draws.h"
#include "renderer/scene/textures.h"

/* Its viewport is empty if the view's does not lie inside the window. */
draw_view views_of_camera(const loader *with, const q_frame *frame, const q_view *view,
                          const camera *from, float sky_fog);
/* The same, but in front of all that the camera's own view draws. */
draw_view views_of_weapon(draw_view of_camera);
draw_view views_of_window(const loader *with, const q_frame *frame);

#endif
