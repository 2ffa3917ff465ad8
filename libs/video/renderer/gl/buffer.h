/* Buffer objects, and the vertex formats in them. */
#ifndef RENDERER_GL_BUFFER_H
#define RENDERER_GL_BUFFER_H

#include "renderer/gl/context.h"

typedef struct gl_buffer {
    gpu_buffer base;
    gl_serial serial;
    GLuint name;
    gpu_usage usage;
} gl_buffer;

/* For gpu_backend_functions. */
gpu_buffer *gl_buffer_create(gpu_backend *backend, gpu_usage usage, q_bytes data, q_error *error);
void gl_buffer_flush(gpu_backend *backend, gpu_buffer *buffer, size_t size);
void gl_buffer_destroy(gpu_backend *backend, gpu_buffer *buffer);

static inline const gl_buffer *gl_buffer_of(gpu_slice slice)
{
    return (const gl_buffer *)slice.buffer;
}

static inline GLenum gl_buffer_target(gpu_usage usage)
{
    return usage == GPU_VERTICES  ? GL_ARRAY_BUFFER
           : usage == GPU_INDICES ? GL_ELEMENT_ARRAY_BUFFER
                                  : GL_UNIFORM_BUFFER;
}

/* To the target of its usage. */
static inline void gl_buffer_bind(gl_context *context, const gl_buffer *buffer)
{
    if (context->buffers[buffer->usage] != buffer->serial)
        context->gl.BindBuffer(gl_buffer_target(buffer->usage), buffer->name);
    context->buffers[buffer->usage] = buffer->serial;
}

/* GL takes offsets into buffers as pointers. */
static inline const void *gl_offset(uintptr_t bytes)
{
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): it is never dereferenced
}

/* Where GL reads one vertex stream from. */
typedef struct gl_binding {
    gl_serial buffer;
    uint32_t offset;
} gl_binding;

/* Moves a binding to a slice, and tells whether GL must be told. Given `first`, the draw can start
 * at any element, so slices that lie whole strides apart share one binding. */
static inline bool gl_binding_move(gl_binding *binding, gpu_slice slice, uint32_t stride,
                                   uint32_t *first)
{
    gl_binding wanted = {gl_buffer_of(slice)->serial, slice.offset};
    if (first) {
        *first = slice.offset / stride;
        wanted.offset = slice.offset % stride;
    }
    const bool moved = wanted.buffer != binding->buffer || wanted.offset != binding->offset;
    *binding = wanted;
    return moved;
}

typedef struct gl_vertex_format {
    GLint size;
    GLenum type;
    GLboolean normalized;
} gl_vertex_format;

static inline gl_vertex_format gl_vertex_format_of(gpu_attribute_type type)
{
    if (type == GPU_UNORM8X4)
        return (gl_vertex_format){4, GL_UNSIGNED_BYTE, GL_TRUE};
    return (gl_vertex_format){(GLint)(type - GPU_FLOAT1 + 1), GL_FLOAT, GL_FALSE};
}

bool gl_same_layout(const gpu_layout *a, const gpu_layout *b);
/* Whether a draw's first vertex or instance moves this stream and no other. */
bool gl_stream_is_alone(const gpu_layout *layout, size_t stream);

#endif
