/* What lies flat over the views: their tints, and 2D. */
#ifndef RENDERER_SCENE_OVERLAY_H
#define RENDERER_SCENE_OVERLAY_H

#include "renderer/scene/draws.h"

struct q_picture {
    material material;
};

/* The view is one from camera_project_window. */
void overlay_prepare(draw_list *draws, const draw_view *view, const q_picture *picture);
void overlay_draw(draw_list *draws, const draw_view *view, const q_frame *frame);
/* Covers the window with a finished frame, corrected for the view's gamma and contrast. */
void overlay_draw_correction(draw_list *draws, const draw_view *view, const gpu_texture *finished);

#endif
