#include "renderer/gl/backend.h"

#include <string.h>

#include "base/array.h"
#include "base/maths.h"
#include "renderer/gl/buffer.h"
#include "renderer/gl/combiner.h"
#include "renderer/gl/texture.h"

enum {
    ARRAY_COUNT = GPU_FIXED_UV0 + GPU_MAX_TEXTURES,
    MATRIX_FLOATS = 16,
};

typedef struct fixed_pipeline {
    gpu_pipeline base;
    gpu_layout layout;            /* without the attributes that nothing reads */
    bool shifts[GPU_MAX_STREAMS]; /* the stream is moved by a draw's first vertex */
} fixed_pipeline;

typedef struct fixed_backend {
    gl_context context;
    gpu_texture *blank;   /* a unit combines only while it has a texture */
    ARRAY(q_rgba) pixels; /* for the colour map */

    /* The rest mirrors GL's state. */
    gl_combiners combiners;
    gpu_layout layout;
    gl_binding streams[GPU_MAX_STREAMS];
    uint32_t client_unit;
    bool alpha_testing, fogging;
    float alpha_reference, fog_density;
    q_color fog_color;
    float view[MATRIX_FLOATS], projection[MATRIX_FLOATS];
} fixed_backend;

/* ---- Pipelines ---- */

static gpu_pipeline *pipeline_create(gpu_backend *backend, const gpu_pipeline_desc *desc,
                                     q_error *error)
{
    (void)error;
    const GladGLContext *gl = &((gl_context *)backend)->gl;
    fixed_pipeline *pipeline = mem_new(fixed_pipeline, 1);
    pipeline->layout = desc->layout;
    for (size_t i = GPU_FIXED_UV0 + desc->texture_count; i < GPU_MAX_ATTRIBUTES; i++)
        pipeline->layout.attributes[i] = (gpu_attribute){0};
    for (size_t i = 0; i < GPU_MAX_STREAMS; i++)
        pipeline->shifts[i] =
            gl->ARB_draw_elements_base_vertex && gl_stream_is_alone(&desc->layout, i);
    return &pipeline->base;
}

static void pipeline_destroy(gpu_backend *backend, gpu_pipeline *pipeline)
{
    (void)backend;
    free(pipeline);
}

/* Gives the array's name, having made its unit the client's active one. */
static GLenum select_array(fixed_backend *backend, uint32_t location)
{
    if (location < GPU_FIXED_UV0)
        return location == GPU_FIXED_POSITION ? GL_VERTEX_ARRAY : GL_COLOR_ARRAY;
    const uint32_t unit = location - GPU_FIXED_UV0;
    if (backend->client_unit != unit)
        backend->context.gl.ClientActiveTexture(GL_TEXTURE0 + unit);
    backend->client_unit = unit;
    return GL_TEXTURE_COORD_ARRAY;
}

static void set_layout(fixed_backend *backend, const gpu_layout *layout)
{
    const GladGLContext *gl = &backend->context.gl;
    if (gl_same_layout(layout, &backend->layout))
        return;
    for (uint32_t location = 0; location < ARRAY_COUNT; location++) {
        const bool used = layout->attributes[location].type != GPU_ATTRIBUTE_UNUSED;
        if (used == (backend->layout.attributes[location].type != GPU_ATTRIBUTE_UNUSED))
            continue;
        (used ? gl->EnableClientState : gl->DisableClientState)(select_array(backend, location));
        if (!used && location == GPU_FIXED_COLOR) /* the array left the colour undefined */
            gl->Color4f(1, 1, 1, 1);
    }
    backend->layout = *layout;
    memset(backend->streams, 0, sizeof backend->streams);
}

static void set_fragment_stages(fixed_backend *backend, const gpu_pipeline_desc *desc)
{
    gl_context *context = &backend->context;
    const gpu_fixed_function *fixed = &desc->fixed;
    gl_set_state(context, desc->state);
    gl_combiners_set(context, &backend->combiners, fixed);
    for (uint32_t unit = desc->texture_count; unit < fixed->combiner_count; unit++)
        gl_texture_bind(context, unit, backend->blank);

    gl_switch(context, GL_ALPHA_TEST, &backend->alpha_testing, fixed->alpha_test > 0);
    if (backend->alpha_testing && backend->alpha_reference != fixed->alpha_test)
        context->gl.AlphaFunc(GL_GEQUAL, backend->alpha_reference = fixed->alpha_test);
}

/* ---- Views ---- */

static bool update_matrix(float *mirror, const float *matrix)
{
    bool changed = false;
    for (size_t i = 0; i < MATRIX_FLOATS; i++) {
        changed |= mirror[i] != matrix[i];
        mirror[i] = matrix[i];
    }
    return changed;
}

static void set_view(fixed_backend *backend, const gpu_view *view, uint32_t window_height)
{
    const GladGLContext *gl = &backend->context.gl;
    gl_set_viewport(&backend->context, view, window_height);
    if (update_matrix(backend->projection, view->fixed.projection)) {
        gl->MatrixMode(GL_PROJECTION);
        gl->LoadMatrixf(view->fixed.projection);
        gl->MatrixMode(GL_MODELVIEW);
    }
    if (update_matrix(backend->view, view->fixed.view))
        gl->LoadMatrixf(view->fixed.view);
}

static void set_fog(fixed_backend *backend, const gpu_draw *draw)
{
    const GladGLContext *gl = &backend->context.gl;
    const float density = draw->view->fixed.fog_density;
    const q_color color = draw->view->fixed.fog_color;
    gl_switch(&backend->context, GL_FOG, &backend->fogging,
              draw->pipeline->desc.fixed.fog && density > 0);
    if (!backend->fogging)
        return;
    if (backend->fog_density != density)
        gl->Fogf(GL_FOG_DENSITY, backend->fog_density = density);
    if (!gl_same_color(backend->fog_color, color))
        gl->Fogfv(GL_FOG_COLOR, (const GLfloat[]){color.r, color.g, color.b, color.a});
    backend->fog_color = color;
}

/* ---- Draws ---- */

static void point_arrays(fixed_backend *backend, uint32_t stream, const gl_buffer *buffer)
{
    const GladGLContext *gl = &backend->context.gl;
    gl_buffer_bind(&backend->context, buffer);
    for (uint32_t location = 0; location < ARRAY_COUNT; location++) {
        const gpu_attribute *attribute = &backend->layout.attributes[location];
        if (attribute->type == GPU_ATTRIBUTE_UNUSED || attribute->stream != stream)
            continue;
        const gl_vertex_format format = gl_vertex_format_of(attribute->type);
        const GLenum array = select_array(backend, location);
        const PFNGLVERTEXPOINTERPROC point = array == GL_VERTEX_ARRAY  ? gl->VertexPointer
                                             : array == GL_COLOR_ARRAY ? gl->ColorPointer
                                                                       : gl->TexCoordPointer;
        point(format.size, format.type, backend->layout.streams[stream].stride,
              gl_offset(backend->streams[stream].offset + attribute->offset));
    }
}

static void draw_triangles(fixed_backend *backend, const gpu_draw *draw)
{
    gl_context *context = &backend->context;
    const fixed_pipeline *pipeline = (const fixed_pipeline *)draw->pipeline;
    for (uint32_t unit = 0; unit < pipeline->base.desc.texture_count; unit++)
        gl_texture_bind(context, unit, draw->textures[unit]);

    uint32_t first_vertex = 0;
    for (uint32_t i = 0; i < GPU_MAX_STREAMS; i++) {
        const uint32_t stride = pipeline->layout.streams[i].stride;
        if (stride && gl_binding_move(&backend->streams[i], draw->streams[i], stride,
                                      pipeline->shifts[i] ? &first_vertex : NULL))
            point_arrays(backend, i, gl_buffer_of(draw->streams[i]));
    }

    const void *indices = gl_offset(draw->indices.offset);
    gl_buffer_bind(context, gl_buffer_of(draw->indices));
    if (first_vertex)
        context->gl.DrawElementsBaseVertex(GL_TRIANGLES, draw->index_count, GL_UNSIGNED_INT,
                                           indices, first_vertex);
    else
        context->gl.DrawElements(GL_TRIANGLES, draw->index_count, GL_UNSIGNED_INT, indices);
}

/* The pixels go by way of memory: GL's own pixel maps lose the blue channel in Mesa 22. They come
 * back as fragments, so every stage must let them by. */
static void map_colors(fixed_backend *backend, const gpu_frame *frame, const uint8_t *map)
{
    static const gpu_pipeline_desc plain;
    gl_context *context = &backend->context;
    const size_t count = (size_t)frame->width * frame->height;
    array_reserve(&backend->pixels, count);
    q_rgba *pixels = backend->pixels.items;
    context->gl.ReadPixels(0, 0, frame->width, frame->height, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < count; i++)
        pixels[i] = (q_rgba){map[pixels[i].r], map[pixels[i].g], map[pixels[i].b], UINT8_MAX};

    set_fragment_stages(backend, &plain);
    gl_switch(context, GL_FOG, &backend->fogging, false);
    gl_set_row_length(context, frame->width);
    context->gl.WindowPos2i(0, 0);
    context->gl.DrawPixels(frame->width, frame->height, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
}

/* With no target textures, the window's pass is the only one. */
static bool submit(gpu_backend *base, const gpu_frame *frame, q_error *error)
{
    fixed_backend *backend = (fixed_backend *)base;
    const gpu_pass *pass = frame->passes;
    gl_begin_pass(&backend->context, pass);
    for (size_t i = 0; i < pass->draw_count; i++) {
        const gpu_draw *draw = &pass->draws[i];
        const bool new_view = i == 0 || draw->view != draw[-1].view;
        const bool new_pipeline = i == 0 || draw->pipeline != draw[-1].pipeline;
        if (new_view)
            set_view(backend, draw->view, frame->height);
        if (new_pipeline) {
            set_fragment_stages(backend, &draw->pipeline->desc);
            set_layout(backend, &((const fixed_pipeline *)draw->pipeline)->layout);
        }
        if (new_view || new_pipeline)
            set_fog(backend, draw);
        draw_triangles(backend, draw);
    }
    if (pass->color_map)
        map_colors(backend, frame, pass->color_map);
    gl_end_pass(&backend->context);
    return gl_present(&backend->context, frame, error);
}

/* ---- The back end ---- */

static void destroy(gpu_backend *base)
{
    fixed_backend *backend = (fixed_backend *)base;
    if (backend->blank)
        gl_texture_destroy(base, backend->blank);
    gl_context_close(&backend->context);
    array_free(&backend->pixels);
    free(backend);
}

/* To match the mirror, whatever an earlier device left. */
static void reset_state(fixed_backend *backend)
{
    const GladGLContext *gl = &backend->context.gl;
    gl_combiners_start(&backend->context);
    gl->ClientActiveTexture(GL_TEXTURE0);
    for (uint32_t i = 0; i < GPU_FIXED_UV0 + backend->context.base.caps.max_combiners; i++)
        gl->DisableClientState(select_array(backend, i));
    gl->Color4f(1, 1, 1, 1);
    gl->Disable(GL_ALPHA_TEST);
    gl->Disable(GL_FOG);
    gl->Fogi(GL_FOG_MODE, GL_EXP2);
    gl->Hint(GL_FOG_HINT, GL_NICEST);
    gl->Hint(GL_PERSPECTIVE_CORRECTION_HINT, GL_NICEST);

    /* These equal nothing, so the first values are loaded. */
    backend->fog_color.r = NAN;
    backend->view[0] = backend->projection[0] = NAN;
}

static bool start(fixed_backend *backend, q_error *error)
{
    static const gpu_texture_desc blank = {
        .label = "blank", .width = 1, .height = 1, .levels = 1, .sampler.anisotropy = 1};
    gl_context *context = &backend->context;
    const GladGLContext *gl = &context->gl;
    if (gl->VERSION_3_2 && gl_limit(context, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT)
        return error_set(error, "a core profile of OpenGL has no fixed function");

    gpu_caps *caps = &context->base.caps;
    const uint32_t units = gl_limit(context, GL_MAX_TEXTURE_UNITS);
    caps->max_combiners = MIN(units, GPU_MAX_COMBINERS);
    caps->color_map = true;

    reset_state(backend);
    backend->blank = gl_texture_create(&context->base, &blank, error);
    return backend->blank != NULL;
}

gpu_backend *gl_backend_create(const q_host *host, q_error *error)
{
    static const gpu_backend_functions functions = {
        .destroy = destroy,
        .buffer_create = gl_buffer_create,
        .buffer_flush = gl_buffer_flush,
        .buffer_destroy = gl_buffer_destroy,
        .texture_create = gl_texture_create,
        .texture_upload = gl_texture_upload,
        .texture_set_sampler = gl_texture_set_sampler,
        .texture_destroy = gl_texture_destroy,
        .pipeline_create = pipeline_create,
        .pipeline_destroy = pipeline_destroy,
        .submit = submit,
    };
    fixed_backend *backend = mem_new(fixed_backend, 1);
    gpu_backend *base = &backend->context.base;
    base->functions = &functions;
    if (gl_context_open(&backend->context, host, 1, 5, error) && start(backend, error))
        return base;
    destroy(base);
    return NULL;
}
