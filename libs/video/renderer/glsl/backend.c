#include "renderer/glsl/backend.h"

#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "renderer/gl/texture.h"
#include "renderer/glsl/program.h"
#include "renderer/glsl/vertex_array.h"

typedef struct glsl_pipeline {
    gpu_pipeline base;
    GLuint program;
    glsl_vertex_array *array;
    bool shifts[GPU_MAX_STREAMS]; /* the stream is moved by a draw's first vertex or instance */
} glsl_pipeline;

typedef struct glsl_backend {
    gl_context context;
    glsl_vertex_arrays arrays;
    GLuint program;
    gl_binding uniforms;
    GLuint framebuffer; /* of the passes that draw to textures */
} glsl_backend;

/* ---- Objects ---- */

static void buffer_destroy(gpu_backend *base, gpu_buffer *buffer)
{
    glsl_backend *backend = (glsl_backend *)base;
    glsl_vertex_arrays_forget(&backend->context, &backend->arrays, (const gl_buffer *)buffer);
    gl_buffer_destroy(base, buffer);
}

static gpu_pipeline *pipeline_create(gpu_backend *base, const gpu_pipeline_desc *desc,
                                     q_error *error)
{
    glsl_backend *backend = (glsl_backend *)base;
    const GLuint program = glsl_program_create(&backend->context, desc, error);
    if (!program)
        return NULL;
    glsl_pipeline *pipeline = mem_new(glsl_pipeline, 1);
    pipeline->program = backend->program = program;
    pipeline->array = glsl_vertex_array_for(&backend->context, &backend->arrays, &desc->layout);

    /* A first vertex is added to gl_VertexID; a first instance leaves gl_InstanceID alone. */
    const bool shifts_vertices = !strstr(desc->vertex_shader, "gl_VertexID");
    const bool shifts_instances = backend->context.gl.ARB_base_instance;
    for (size_t i = 0; i < GPU_MAX_STREAMS; i++)
        pipeline->shifts[i] =
            gl_stream_is_alone(&desc->layout, i) &&
            (desc->layout.streams[i].per_instance ? shifts_instances : shifts_vertices);
    return &pipeline->base;
}

static void use_program(glsl_backend *backend, GLuint program)
{
    if (backend->program != program)
        backend->context.gl.UseProgram(backend->program = program);
}

static void pipeline_destroy(gpu_backend *base, gpu_pipeline *pipeline)
{
    glsl_backend *backend = (glsl_backend *)base;
    use_program(backend, 0);
    backend->context.gl.DeleteProgram(((glsl_pipeline *)pipeline)->program);
    free(pipeline);
}

/* ---- Draws ---- */

static void set_pipeline(glsl_backend *backend, const glsl_pipeline *pipeline)
{
    use_program(backend, pipeline->program);
    gl_set_state(&backend->context, pipeline->base.desc.state);
    glsl_vertex_array_bind(&backend->context, &backend->arrays, pipeline->array);
}

static void set_uniforms(glsl_backend *backend, gpu_slice slice)
{
    if (!slice.buffer || !gl_binding_move(&backend->uniforms, slice, 0, NULL))
        return;
    const gl_buffer *buffer = gl_buffer_of(slice);
    backend->context.gl.BindBufferRange(GL_UNIFORM_BUFFER, GLSL_VIEW_BINDING, buffer->name,
                                        slice.offset, GPU_MAX_UNIFORM_BYTES);
    backend->context.buffers[GPU_UNIFORMS] = buffer->serial;
}

static void draw_triangles(gl_context *context, const gpu_draw *draw)
{
    const GladGLContext *gl = &context->gl;
    const glsl_pipeline *pipeline = (const glsl_pipeline *)draw->pipeline;
    for (uint32_t unit = 0; unit < pipeline->base.desc.texture_count; unit++)
        gl_texture_bind(context, unit, draw->textures[unit]);

    glsl_vertex_array *array = pipeline->array;
    uint32_t first_vertex = 0, first_instance = 0;
    for (uint32_t i = 0; i < GPU_MAX_STREAMS; i++) {
        const gpu_stream stream = array->layout.streams[i];
        uint32_t *first = stream.per_instance ? &first_instance : &first_vertex;
        if (stream.stride && gl_binding_move(&array->streams[i], draw->streams[i], stream.stride,
                                             pipeline->shifts[i] ? first : NULL))
            glsl_vertex_array_point(context, array, i, gl_buffer_of(draw->streams[i]));
    }

    const void *indices = gl_offset(draw->indices.offset);
    const GLsizei instances = MAX(draw->instance_count, 1);
    gl_buffer_bind(context, gl_buffer_of(draw->indices));
    if (first_instance)
        gl->DrawElementsInstancedBaseVertexBaseInstance(GL_TRIANGLES, draw->index_count,
                                                        GL_UNSIGNED_INT, indices, instances,
                                                        first_vertex, first_instance);
    else
        gl->DrawElementsInstancedBaseVertex(GL_TRIANGLES, draw->index_count, GL_UNSIGNED_INT,
                                            indices, instances, first_vertex);
}

/* ---- Passes ---- */

static void draw_pass(glsl_backend *backend, const gpu_pass *pass, uint32_t height)
{
    gl_context *context = &backend->context;
    gl_begin_pass(context, pass);
    for (size_t i = 0; i < pass->draw_count; i++) {
        const gpu_draw *draw = &pass->draws[i];
        if (i == 0 || draw->view != draw[-1].view) {
            gl_set_viewport(context, draw->view, height);
            set_uniforms(backend, draw->view->uniforms);
        }
        if (i == 0 || draw->pipeline != draw[-1].pipeline)
            set_pipeline(backend, (const glsl_pipeline *)draw->pipeline);
        draw_triangles(context, draw);
    }
    gl_end_pass(context);
}

static void attach(const GladGLContext *gl, GLenum attachment, const gpu_texture *texture)
{
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, GL_TEXTURE_2D,
                             texture ? gl_texture_of(texture)->name : 0, 0);
}

static bool submit(gpu_backend *base, const gpu_frame *frame, q_error *error)
{
    glsl_backend *backend = (glsl_backend *)base;
    const GladGLContext *gl = &backend->context.gl;
    const size_t target_passes = frame->pass_count - 1;
    if (target_passes) {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, backend->framebuffer);
        for (const gpu_pass *pass = frame->passes; pass < frame->passes + target_passes; pass++) {
            attach(gl, GL_COLOR_ATTACHMENT0, pass->color);
            attach(gl, GL_DEPTH_ATTACHMENT, pass->depth);
            draw_pass(backend, pass, pass->color->desc.height);
        }
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    }
    draw_pass(backend, &frame->passes[target_passes], frame->height);
    return gl_present(&backend->context, frame, error);
}

/* ---- The back end ---- */

static void destroy(gpu_backend *base)
{
    glsl_backend *backend = (glsl_backend *)base;
    backend->context.gl.DeleteFramebuffers(1, &backend->framebuffer);
    glsl_vertex_arrays_free(&backend->context, &backend->arrays);
    gl_context_close(&backend->context);
    free(backend);
}

gpu_backend *glsl_backend_create(const q_host *host, q_error *error)
{
    static const gpu_backend_functions functions = {
        .destroy = destroy,
        .buffer_create = gl_buffer_create,
        .buffer_flush = gl_buffer_flush,
        .buffer_destroy = buffer_destroy,
        .texture_create = gl_texture_create,
        .texture_upload = gl_texture_upload,
        .texture_set_sampler = gl_texture_set_sampler,
        .texture_destroy = gl_texture_destroy,
        .pipeline_create = pipeline_create,
        .pipeline_destroy = pipeline_destroy,
        .submit = submit,
    };
    glsl_backend *backend = mem_new(glsl_backend, 1);
    gl_context *context = &backend->context;
    if (!gl_context_open(context, host, 3, 3, error)) {
        free(backend);
        return NULL;
    }
    context->base.functions = &functions;
    context->base.caps.language = GPU_LANGUAGE_GLSL_330;
    context->base.caps.max_layers = gl_limit(context, GL_MAX_ARRAY_TEXTURE_LAYERS);
    context->gl.GenFramebuffers(1, &backend->framebuffer);
    /* An index buffer can be bound, and so filled, only while some array is. */
    glsl_vertex_array_for(context, &backend->arrays, &(gpu_layout){0});
    return &context->base;
}
