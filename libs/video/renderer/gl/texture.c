#include "renderer/gl/texture.h"

#include "base/memory.h"

typedef struct texel_format {
    GLenum internal, channels, type;
} texel_format;

static const texel_format formats[] = {
    [GPU_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [GPU_FORMAT_RG32UI] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT},
    [GPU_FORMAT_COLOR] = {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE},
    [GPU_FORMAT_DEPTH] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
};

static void bind_to_edit(gl_context *context, const gpu_texture *texture)
{
    gl_texture_bind(context, context->active_unit, texture);
}

static void apply_sampler(const gl_context *context, GLenum target, gpu_sampler sampler)
{
    static const GLint filters[][GPU_LINEAR + 1] = {
        [GPU_MIP_NONE] = {GL_NEAREST, GL_LINEAR},
        [GPU_MIP_NEAREST] = {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
        [GPU_MIP_LINEAR] = {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
    };
    const GladGLContext *gl = &context->gl;
    const GLint wrap = sampler.clamp ? GL_CLAMP_TO_EDGE : GL_REPEAT;
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, filters[sampler.mip_filter][sampler.filter]);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, filters[GPU_MIP_NONE][sampler.filter]);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
    if (gl->EXT_texture_filter_anisotropic)
        gl->TexParameterf(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, sampler.anisotropy);
}

static void make_storage(const GladGLContext *gl, GLenum target, const gpu_texture_desc *desc)
{
    const texel_format *format = &formats[desc->format];
    if (gl->ARB_texture_storage) {
        if (desc->layers)
            gl->TexStorage3D(target, desc->levels, format->internal, desc->width, desc->height,
                             desc->layers);
        else
            gl->TexStorage2D(target, desc->levels, format->internal, desc->width, desc->height);
        return;
    }
    gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, desc->levels - 1);
    for (uint32_t level = 0; level < desc->levels; level++) {
        const GLsizei width = gpu_level_side(desc->width, level);
        const GLsizei height = gpu_level_side(desc->height, level);
        if (desc->layers)
            gl->TexImage3D(target, level, format->internal, width, height, desc->layers, 0,
                           format->channels, format->type, NULL);
        else
            gl->TexImage2D(target, level, format->internal, width, height, 0, format->channels,
                           format->type, NULL);
    }
}

gpu_texture *gl_texture_create(gpu_backend *backend, const gpu_texture_desc *desc, q_error *error)
{
    gl_context *context = (gl_context *)backend;
    gl_texture *texture = mem_new(gl_texture, 1);
    texture->serial = ++context->last_serial;
    texture->target = desc->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    context->gl.GenTextures(1, &texture->name);
    bind_to_edit(context, &texture->base);
    gl_label(context, GL_TEXTURE, texture->name, desc->label);
    apply_sampler(context, texture->target, desc->sampler);
    make_storage(&context->gl, texture->target, desc);
    if (gl_check_memory(context, error))
        return &texture->base;
    gl_texture_destroy(backend, &texture->base);
    return NULL;
}

bool gl_texture_upload(gpu_backend *backend, gpu_texture *texture, const gpu_upload *upload,
                       q_error *error)
{
    (void)error;
    gl_context *context = (gl_context *)backend;
    const GladGLContext *gl = &context->gl;
    const texel_format *format = &formats[texture->desc.format];
    const q_rect rect = upload->rect;

    bind_to_edit(context, texture);
    gl_set_row_length(context, upload->row_length);
    if (texture->desc.layers)
        gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, upload->level, rect.x, rect.y, upload->layer,
                          rect.width, rect.height, 1, format->channels, format->type,
                          upload->texels);
    else
        gl->TexSubImage2D(GL_TEXTURE_2D, upload->level, rect.x, rect.y, rect.width, rect.height,
                          format->channels, format->type, upload->texels);
    return true;
}

bool gl_texture_set_sampler(gpu_backend *backend, gpu_texture *texture, q_error *error)
{
    (void)error;
    gl_context *context = (gl_context *)backend;
    bind_to_edit(context, texture);
    apply_sampler(context, gl_texture_of(texture)->target, texture->desc.sampler);
    return true;
}

void gl_texture_destroy(gpu_backend *backend, gpu_texture *texture)
{
    ((gl_context *)backend)->gl.DeleteTextures(1, &gl_texture_of(texture)->name);
    free(texture);
}
