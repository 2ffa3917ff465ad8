#include "renderer/scene/overlay.h"

#include "renderer/scene/quads.h"

static const material untextured = {.queue = QUEUE_OVERLAY};

static batch batch_of(const draw_view *view, const q_picture *picture)
{
    return (batch){view, picture ? &picture->material : &untextured, QUAD_FEATURES, QUEUE_OVERLAY,
                   NULL};
}

static void draw_quads(draw_list *draws, batch shading, const q_quad *quads, size_t count)
{
    quad_writer out = quads_begin(draws, shading, count);
    for (const q_quad *flat = quads; flat < quads + count; flat++)
        quads_add(&out,
                  &(quad){v3(flat->x, flat->y, 0), v3(flat->width, 0, 0), v3(0, flat->height, 0),
                          flat->u0, flat->v0, flat->u1, flat->v1, flat->color});
    quads_finish(&out);
}

static void cover(draw_list *draws, batch shading, q_rect area, q_rgba color)
{
    const q_quad flat = {
        .x = area.x, .y = area.y, .width = area.width, .height = area.height, .color = color};
    draw_quads(draws, shading, &flat, 1);
}

void overlay_prepare(draw_list *draws, const draw_view *view, const q_picture *picture)
{
    const batch shading = batch_of(view, picture);
    draws_prepare(draws, &shading);
}

void overlay_draw(draw_list *draws, const draw_view *view, const q_frame *frame)
{
    for (uint32_t i = 0; i < frame->view_count; i++) {
        const q_rgba tint = rgba_of(frame->views[i].tint);
        if (tint.a)
            cover(draws, batch_of(view, NULL), frame->views[i].viewport, tint);
    }
    for (uint32_t start = 0, end = 0; start < frame->quad_count; start = end) {
        const q_picture *picture = frame->quads[start].picture;
        while (end < frame->quad_count && frame->quads[end].picture == picture)
            end++;
        draw_quads(draws, batch_of(view, picture), frame->quads + start, end - start);
    }
}

void overlay_draw_correction(draw_list *draws, const draw_view *view, const gpu_texture *finished)
{
    const batch shading = {view, &untextured, FEATURE_MESH | FEATURE_CORRECTION, QUEUE_CORRECTION,
                           finished};
    cover(draws, shading, view->device.viewport, (q_rgba){0});
}
