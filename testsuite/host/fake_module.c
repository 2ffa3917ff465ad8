/* A renderer module that draws nothing and logs each call. Its setting fake_fail names a call that
 * is to fail. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "quench/plugin.h"

struct q_renderer {
    const q_host *host;
    char handles[64];
    size_t handle_count;
};

static bool note(const q_host *host, const char *call, q_error *error)
{
    host->log(host->context, Q_LOG_INFO, call);
    if (strcmp(host->value(host->context, "fake_fail"), call) != 0)
        return true;
    snprintf(error->text, sizeof error->text, "told to fail");
    return false;
}

static void *new_handle(q_renderer *renderer, const char *call, q_error *error)
{
    if (!note(renderer->host, call, error))
        return NULL;
    return &renderer->handles[renderer->handle_count++ % sizeof renderer->handles];
}

static q_renderer *create(const q_host *host, const q_palette *palette, q_error *error)
{
    (void)palette;
    q_renderer *renderer = note(host, "create", error) ? calloc(1, sizeof *renderer) : NULL;
    if (renderer)
        renderer->host = host;
    return renderer;
}

static void destroy(q_renderer *renderer)
{
    note(renderer->host, "destroy", &(q_error){""});
    free(renderer);
}

static void configure(q_renderer *renderer)
{
    note(renderer->host, "configure", &(q_error){""});
}

static q_model *load_bsp(q_renderer *renderer, const q_bsp *bsp, q_error *error)
{
    return new_handle(renderer, bsp->name, error);
}

static q_model *load_mdl(q_renderer *renderer, const q_mdl *mdl, q_error *error)
{
    return new_handle(renderer, mdl->name, error);
}

static q_model *load_sprite(q_renderer *renderer, const q_sprite *sprite, q_error *error)
{
    return new_handle(renderer, sprite->name, error);
}

static void release_model(q_renderer *renderer, q_model *model)
{
    (void)model;
    note(renderer->host, "release_model", &(q_error){""});
}

static q_picture *load_picture(q_renderer *renderer, const q_image *image, q_error *error)
{
    (void)image;
    return new_handle(renderer, "load_picture", error);
}

static void release_picture(q_renderer *renderer, q_picture *picture)
{
    (void)picture;
    note(renderer->host, "release_picture", &(q_error){""});
}

static bool render(q_renderer *renderer, const q_frame *frame, q_error *error)
{
    (void)frame;
    return note(renderer->host, "render", error);
}

static bool read_pixels(q_renderer *renderer, const q_frame *frame, q_rgba *pixels, q_error *error)
{
    memset(pixels, 0xff, sizeof *pixels * frame->width * frame->height);
    return note(renderer->host, "read_pixels", error);
}

static q_statistics statistics(const q_renderer *renderer)
{
    return (q_statistics){.draws = (uint32_t)renderer->handle_count};
}

Q_EXPORT q_module_entry quench_module;

const q_module *quench_module(uint32_t abi_version)
{
    static const q_setting settings[] = {
        {"fake_fail", "", "the call that fails", false},
        {"r_fake", "1", "a look", true},
        {0},
    };
    static const q_module module = {
        "fake",       Q_WINDOW_VULKAN, settings, create,      destroy,
        configure,    load_bsp,        load_mdl, load_sprite, release_model,
        load_picture, release_picture, render,   read_pixels, statistics,
    };
    return abi_version == Q_ABI_VERSION && !getenv("FAKE_OTHER_ABI") ? &module : NULL;
}
