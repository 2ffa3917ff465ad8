/* The shared renderer, as each module hands it to a host. */
#ifndef RENDERER_RENDERER_H
#define RENDERER_RENDERER_H

#include "renderer/device/gpu.h"

/* All but the first are as q_module describes them. */
Q_EXPORT q_renderer *renderer_create(gpu_backend_create *backend, const q_host *host,
                                     const q_palette *palette, q_error *error);
Q_EXPORT void renderer_destroy(q_renderer *renderer);
Q_EXPORT void renderer_configure(q_renderer *renderer);
Q_EXPORT q_model *renderer_load_bsp(q_renderer *renderer, const q_bsp *bsp, q_error *error);
Q_EXPORT q_model *renderer_load_mdl(q_renderer *renderer, const q_mdl *mdl, q_error *error);
Q_EXPORT q_model *renderer_load_sprite(q_renderer *renderer, const q_sprite *sprite,
                                       q_error *error);
Q_EXPORT void renderer_release_model(q_renderer *renderer, q_model *model);
Q_EXPORT q_picture *renderer_load_picture(q_renderer *renderer, const q_image *image,
                                          q_error *error);
Q_EXPORT void renderer_release_picture(q_renderer *renderer, q_picture *picture);
Q_EXPORT bool renderer_render(q_renderer *renderer, const q_frame *frame, q_error *error);
Q_EXPORT bool renderer_read_pixels(q_renderer *renderer, const q_frame *frame, q_rgba *pixels,
                                   q_error *error);
Q_EXPORT q_statistics renderer_statistics(const q_renderer *renderer);
Q_EXPORT extern const q_setting renderer_settings[];

/* Defines a module's entry point. */
#define RENDERER_MODULE(module_name, window_kind, backend)                                         \
    static q_renderer *create(const q_host *host, const q_palette *palette, q_error *error)        \
    {                                                                                              \
        return renderer_create(backend, host, palette, error);                                     \
    }                                                                                              \
    Q_EXPORT q_module_entry quench_module;                                                         \
    const q_module *quench_module(uint32_t abi_version)                                            \
    {                                                                                              \
        static const q_module module = {                                                           \
            .name = (module_name),                                                                 \
            .window = (window_kind),                                                               \
            .settings = renderer_settings,                                                         \
            .create = create,                                                                      \
            .destroy = renderer_destroy,                                                           \
            .configure = renderer_configure,                                                       \
            .load_bsp = renderer_load_bsp,                                                         \
            .load_mdl = renderer_load_mdl,                                                         \
            .load_sprite = renderer_load_sprite,                                                   \
            .release_model = renderer_release_model,                                               \
            .load_picture = renderer_load_picture,                                                 \
            .release_picture = renderer_release_picture,                                           \
            .render = renderer_render,                                                             \
            .read_pixels = renderer_read_pixels,                                                   \
            .statistics = renderer_statistics,                                                     \
        };                                                                                         \
        return abi_version == Q_ABI_VERSION ? &module : NULL;                                      \
    }

#endif
