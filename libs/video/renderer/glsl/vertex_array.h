/* Vertex array objects: one for each layout, shared by the pipelines that have it. */
#ifndef RENDERER_GLSL_VERTEX_ARRAY_H
#define RENDERER_GLSL_VERTEX_ARRAY_H

#include "renderer/gl/buffer.h"

typedef struct glsl_vertex_array {
    struct glsl_vertex_array *next;
    GLuint name;
    gpu_layout layout;
    gl_binding streams[GPU_MAX_STREAMS];
    gl_serial indices; /* while it is not bound; the context mirrors the one that is */
} glsl_vertex_array;

/* A zeroed one is empty. */
typedef struct glsl_vertex_arrays {
    glsl_vertex_array *first, *bound;
} glsl_vertex_arrays;

/* Makes it if there is none, and leaves it bound. It lasts until glsl_vertex_arrays_free. */
glsl_vertex_array *glsl_vertex_array_for(gl_context *context, glsl_vertex_arrays *arrays,
                                         const gpu_layout *layout);
void glsl_vertex_array_bind(gl_context *context, glsl_vertex_arrays *arrays,
                            glsl_vertex_array *array);
/* Tells GL that a stream of the bound array has moved, to this buffer. */
void glsl_vertex_array_point(gl_context *context, const glsl_vertex_array *array, uint32_t stream,
                             const gl_buffer *buffer);
/* Before a buffer is deleted: Mesa would take a later one with its name for the same buffer. */
void glsl_vertex_arrays_forget(gl_context *context, glsl_vertex_arrays *arrays,
                               const gl_buffer *buffer);
void glsl_vertex_arrays_free(const gl_context *context, glsl_vertex_arrays *arrays);

#endif
