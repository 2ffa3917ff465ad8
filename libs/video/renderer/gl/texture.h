/* Texture objects, and the units they are bound to. */
#ifndef RENDERER_GL_TEXTURE_H
#define RENDERER_GL_TEXTURE_H

#include "renderer/gl/context.h"

typedef struct gl_texture {
    gpu_texture base;
    gl_serial serial;
    GLuint name;
    GLenum target;
} gl_texture;

/* For gpu_backend_functions. */
gpu_texture *gl_texture_create(gpu_backend *backend, const gpu_texture_desc *desc, q_error *error);
bool gl_texture_upload(gpu_backend *backend, gpu_texture *texture, const gpu_upload *upload,
                       q_error *error);
bool gl_texture_set_sampler(gpu_backend *backend, gpu_texture *texture, q_error *error);
void gl_texture_destroy(gpu_backend *backend, gpu_texture *texture);

static inline const gl_texture *gl_texture_of(const gpu_texture *texture)
{
    return (const gl_texture *)texture;
}

/* Of the texels or pixels that GL is next given. */
static inline void gl_set_row_length(gl_context *context, uint32_t length)
{
    if (context->unpack_row_length != length)
        context->gl.PixelStorei(GL_UNPACK_ROW_LENGTH, length);
    context->unpack_row_length = length;
}

static inline void gl_select_unit(gl_context *context, uint32_t unit)
{
    if (context->active_unit != unit)
        context->gl.ActiveTexture(GL_TEXTURE0 + unit);
    context->active_unit = unit;
}

static inline void gl_texture_bind(gl_context *context, uint32_t unit, const gpu_texture *texture)
{
    const gl_texture *object = gl_texture_of(texture);
    if (context->textures[unit] == object->serial)
        return;
    context->textures[unit] = object->serial;
    gl_select_unit(context, unit);
    context->gl.BindTexture(object->target, object->name);
}

#endif
