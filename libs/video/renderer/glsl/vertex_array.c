#include "renderer/glsl/vertex_array.h"

#include "base/memory.h"

static void describe_layout(const GladGLContext *gl, const gpu_layout *layout)
{
    for (GLuint location = 0; location < GPU_MAX_ATTRIBUTES; location++) {
        const gpu_attribute *attribute = &layout->attributes[location];
        if (attribute->type == GPU_ATTRIBUTE_UNUSED)
            continue;
        const gl_vertex_format format = gl_vertex_format_of(attribute->type);
        const GLuint divisor = layout->streams[attribute->stream].per_instance;
        gl->EnableVertexAttribArray(location);
        if (gl->ARB_vertex_attrib_binding) {
            gl->VertexAttribFormat(location, format.size, format.type, format.normalized,
                                   attribute->offset);
            gl->VertexAttribBinding(location, attribute->stream);
            gl->VertexBindingDivisor(attribute->stream, divisor);
        } else {
            gl->VertexAttribDivisor(location, divisor);
        }
    }
}

glsl_vertex_array *glsl_vertex_array_for(gl_context *context, glsl_vertex_arrays *arrays,
                                         const gpu_layout *layout)
{
    for (glsl_vertex_array *array = arrays->first; array; array = array->next) {
        if (gl_same_layout(&array->layout, layout)) {
            glsl_vertex_array_bind(context, arrays, array);
            return array;
        }
    }
    glsl_vertex_array *array = mem_new(glsl_vertex_array, 1);
    array->layout = *layout;
    array->next = arrays->first;
    arrays->first = array;
    context->gl.GenVertexArrays(1, &array->name);
    glsl_vertex_array_bind(context, arrays, array);
    describe_layout(&context->gl, layout);
    return array;
}

void glsl_vertex_array_bind(gl_context *context, glsl_vertex_arrays *arrays,
                            glsl_vertex_array *array)
{
    if (arrays->bound == array)
        return;
    if (arrays->bound)
        arrays->bound->indices = context->buffers[GPU_INDICES];
    context->buffers[GPU_INDICES] = array->indices;
    arrays->bound = array;
    context->gl.BindVertexArray(array->name);
}

void glsl_vertex_array_point(gl_context *context, const glsl_vertex_array *array, uint32_t stream,
                             const gl_buffer *buffer)
{
    const GladGLContext *gl = &context->gl;
    const GLsizei stride = array->layout.streams[stream].stride;
    const uint32_t offset = array->streams[stream].offset;
    if (gl->ARB_vertex_attrib_binding) {
        gl->BindVertexBuffer(stream, buffer->name, offset, stride);
        return;
    }
    gl_buffer_bind(context, buffer);
    for (GLuint location = 0; location < GPU_MAX_ATTRIBUTES; location++) {
        const gpu_attribute *attribute = &array->layout.attributes[location];
        if (attribute->type == GPU_ATTRIBUTE_UNUSED || attribute->stream != stream)
            continue;
        const gl_vertex_format format = gl_vertex_format_of(attribute->type);
        gl->VertexAttribPointer(location, format.size, format.type, format.normalized, stride,
                                gl_offset(offset + attribute->offset));
    }
}

void glsl_vertex_arrays_forget(gl_context *context, glsl_vertex_arrays *arrays,
                               const gl_buffer *buffer)
{
    if (!context->gl.ARB_vertex_attrib_binding)
        return;
    for (glsl_vertex_array *array = arrays->first; array; array = array->next) {
        for (GLuint stream = 0; stream < GPU_MAX_STREAMS; stream++) {
            if (array->streams[stream].buffer != buffer->serial)
                continue;
            glsl_vertex_array_bind(context, arrays, array);
            context->gl.BindVertexBuffer(stream, 0, 0, 0);
        }
    }
}

void glsl_vertex_arrays_free(const gl_context *context, glsl_vertex_arrays *arrays)
{
    while (arrays->first) {
        glsl_vertex_array *array = arrays->first;
        arrays->first = array->next;
        context->gl.DeleteVertexArrays(1, &array->name);
        free(array);
    }
    arrays->bound = NULL;
}
