#include "renderer/renderer.h"

#include "renderer/log.h"
#include "renderer/passes.h"
#include "renderer/scene/quads.h"
#include "renderer/scene/scene.h"

/* The longest recipe: a lit, tinted fence that glows. */
enum { COMBINERS_NEEDED = 4 };

struct q_renderer {
    q_palette palette;
    settings settings;
    loader loader;
    pass_runner passes;
    draw_list draws;
    scene *scene;
};

static bool start(q_renderer *renderer, q_error *error)
{
    gpu *device = renderer->loader.device;
    const gpu_caps *caps = gpu_capabilities(device);
    if (caps->language == GPU_LANGUAGE_NONE && caps->max_combiners < COMBINERS_NEEDED)
        return error_set(error, "%s has %u texture units; %d are needed", caps->name,
                         caps->max_combiners, COMBINERS_NEEDED);
    renderer->draws = (draw_list){device, &renderer->settings, &renderer->passes.plan,
                                  .quad_indices = quads_create_indices(device, error)};
    if (!renderer->draws.quad_indices ||
        !passes_configure(&renderer->passes, &renderer->loader, error))
        return false;
    renderer->scene = scene_create(&renderer->loader, &renderer->draws, error);
    return renderer->scene;
}

q_renderer *renderer_create(gpu_backend_create *backend, const q_host *host,
                            const q_palette *palette, q_error *error)
{
    gpu *device = gpu_create(backend, host, error);
    if (!device)
        return NULL;
    q_renderer *renderer = mem_new(q_renderer, 1);
    renderer->palette = *palette;
    for (size_t i = 0; i < COUNT_OF(palette->colors); i++)
        renderer->palette.colors[i].a = 255;
    renderer->settings = settings_read(host);
    renderer->loader = (loader){device, host, &renderer->settings, &renderer->palette};
    if (!start(renderer, error)) {
        renderer_destroy(renderer);
        return NULL;
    }
    renderer_log(host, Q_LOG_INFO, "Drawing with %s", gpu_capabilities(device)->name);
    return renderer;
}

void renderer_destroy(q_renderer *renderer)
{
    if (!renderer)
        return;
    gpu *device = renderer->loader.device;
    scene_destroy(renderer->scene);
    passes_free(&renderer->passes, device);
    gpu_buffer_destroy(device, renderer->draws.quad_indices);
    draws_free(&renderer->draws);
    gpu_destroy(device);
    free(renderer);
}

void renderer_configure(q_renderer *renderer)
{
    const loader *with = &renderer->loader;
    renderer->settings = settings_read(with->host);
    if (!passes_configure(&renderer->passes, with, &renderer->draws.error))
        renderer->draws.failed = true;
    scene_configure(renderer->scene);
}

q_model *renderer_load_bsp(q_renderer *renderer, const q_bsp *bsp, q_error *error)
{
    return scene_load_bsp(renderer->scene, bsp, error);
}

q_model *renderer_load_mdl(q_renderer *renderer, const q_mdl *mdl, q_error *error)
{
    return scene_load_mdl(renderer->scene, mdl, error);
}

q_model *renderer_load_sprite(q_renderer *renderer, const q_sprite *sprite, q_error *error)
{
    return scene_load_sprite(renderer->scene, sprite, error);
}

void renderer_release_model(q_renderer *renderer, q_model *model)
{
    if (model)
        scene_release_model(renderer->scene, model);
}

q_picture *renderer_load_picture(q_renderer *renderer, const q_image *image, q_error *error)
{
    return scene_load_picture(renderer->scene, image, error);
}

void renderer_release_picture(q_renderer *renderer, q_picture *picture)
{
    if (picture)
        scene_release_picture(renderer->scene, picture);
}

bool renderer_read_pixels(q_renderer *renderer, const q_frame *frame, q_rgba *pixels,
                          q_error *error)
{
    if (!frame->width || !frame->height)
        return true;
    draws_clear(&renderer->draws);
    const draw_view *window = scene_draw(renderer->scene, frame);
    const gpu_frame output = {frame->width, frame->height, renderer->settings.vsync,
                              .capture = pixels};
    return passes_submit(&renderer->passes, &renderer->draws, window, output, error);
}

bool renderer_render(q_renderer *renderer, const q_frame *frame, q_error *error)
{
    return renderer_read_pixels(renderer, frame, NULL, error);
}

q_statistics renderer_statistics(const q_renderer *renderer)
{
    return gpu_statistics(renderer->loader.device);
}
