#include "renderer/gl/buffer.h"

#include <string.h>

#include "base/memory.h"

static bool make_ring(const gl_context *context, gl_buffer *buffer, size_t size, q_error *error)
{
    const GladGLContext *gl = &context->gl;
    if (!context->mapped_rings) {
        buffer->base.mapped = mem_resize(NULL, size, 1);
        gl->BufferData(gl_buffer_target(buffer->usage), (GLsizeiptr)size, NULL, GL_STREAM_DRAW);
        return true;
    }
    const GLenum target = gl_buffer_target(buffer->usage);
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    gl->BufferStorage(target, (GLsizeiptr)size, NULL, access);
    buffer->base.mapped = gl->MapBufferRange(target, 0, (GLsizeiptr)size, access);
    return buffer->base.mapped || error_set(error, "OpenGL could not map %zu bytes", size);
}

gpu_buffer *gl_buffer_create(gpu_backend *backend, gpu_usage usage, q_bytes data, q_error *error)
{
    gl_context *context = (gl_context *)backend;
    gl_buffer *buffer = mem_new(gl_buffer, 1);
    buffer->serial = ++context->last_serial;
    buffer->usage = usage;
    context->gl.GenBuffers(1, &buffer->name);
    gl_buffer_bind(context, buffer);
    gl_label(context, GL_BUFFER, buffer->name, data.data ? "static" : "ring");

    if (data.data)
        context->gl.BufferData(gl_buffer_target(usage), (GLsizeiptr)data.size, data.data,
                               GL_STATIC_DRAW);
    if (data.data ? gl_check_memory(context, error) : make_ring(context, buffer, data.size, error))
        return &buffer->base;
    gl_buffer_destroy(backend, &buffer->base);
    return NULL;
}

void gl_buffer_flush(gpu_backend *backend, gpu_buffer *buffer, size_t size)
{
    gl_context *context = (gl_context *)backend;
    if (context->mapped_rings)
        return;
    const gl_buffer *ring = (const gl_buffer *)buffer;
    gl_buffer_bind(context, ring);
    context->gl.BufferSubData(gl_buffer_target(ring->usage), 0, (GLsizeiptr)size, buffer->mapped);
}

void gl_buffer_destroy(gpu_backend *backend, gpu_buffer *buffer)
{
    const gl_context *context = (const gl_context *)backend;
    context->gl.DeleteBuffers(1, &((gl_buffer *)buffer)->name);
    if (!context->mapped_rings)
        free(buffer->mapped);
    free(buffer);
}

bool gl_same_layout(const gpu_layout *a, const gpu_layout *b)
{
    for (size_t i = 0; i < GPU_MAX_STREAMS; i++)
        if (a->streams[i].stride != b->streams[i].stride ||
            a->streams[i].per_instance != b->streams[i].per_instance)
            return false;
    return memcmp(a->attributes, b->attributes, sizeof a->attributes) == 0;
}

bool gl_stream_is_alone(const gpu_layout *layout, size_t stream)
{
    for (size_t i = 0; i < GPU_MAX_STREAMS; i++)
        if (i != stream && layout->streams[i].stride &&
            layout->streams[i].per_instance == layout->streams[stream].per_instance)
            return false;
    return true;
}
