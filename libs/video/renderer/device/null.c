#include "renderer/device/null.h"

#include <string.h>

#include "base/arena.h"
#include "base/maths.h"
#include "renderer/device/backend.h"

typedef struct null_backend {
    gpu_backend base;
    null_device *recording;
    arena frame_memory;
} null_backend;

typedef struct null_buffer {
    gpu_buffer base;
    uint8_t *contents; /* of a ring buffer, only what was flushed */
    size_t readable;
} null_buffer;

typedef struct null_texture {
    gpu_texture base;
    char *label;
    uint8_t *texels; /* level after level, each with all its layers */
} null_texture;

typedef struct null_pipeline {
    gpu_pipeline base;
    gpu_pipeline_desc whole;
    arena text;
} null_pipeline;

static null_device *recording_of(gpu_backend *backend)
{
    return ((null_backend *)backend)->recording;
}

static const char *keep_text(arena *pool, const char *text)
{
    return text ? arena_string(pool, text, strlen(text)) : NULL;
}

/* ---- Buffers ---- */

static gpu_buffer *buffer_create(gpu_backend *backend, gpu_usage usage, q_bytes data,
                                 q_error *error)
{
    (void)usage;
    null_device *recording = recording_of(backend);
    if (recording->largest_buffer && data.size > recording->largest_buffer) {
        error_format(error, "the device has no memory for %zu bytes", data.size);
        return NULL;
    }
    null_buffer *buffer = mem_new(null_buffer, 1);
    buffer->contents = mem_new(uint8_t, data.size);
    if (data.data) {
        memcpy(buffer->contents, data.data, data.size);
        buffer->readable = data.size;
        recording->live_buffers++;
        recording->buffers_created++;
    } else {
        buffer->base.mapped = mem_new(uint8_t, data.size);
        recording->ring_buffers_created++;
    }
    return &buffer->base;
}

static void buffer_flush(gpu_backend *backend, gpu_buffer *buffer, size_t size)
{
    (void)backend;
    memcpy(((null_buffer *)buffer)->contents, buffer->mapped, size);
    ((null_buffer *)buffer)->readable = size;
}

static void buffer_destroy(gpu_backend *backend, gpu_buffer *buffer)
{
    recording_of(backend)->live_buffers -= !buffer->mapped;
    free(((null_buffer *)buffer)->contents);
    free(buffer->mapped);
    free(buffer);
}

static const uint8_t *slice_contents(gpu_slice slice)
{
    return slice.buffer ? ((const null_buffer *)slice.buffer)->contents + slice.offset : NULL;
}

const uint32_t *null_indices(const gpu_draw *draw)
{
    return (const uint32_t *)slice_contents(draw->indices);
}

const void *null_uniforms(const gpu_draw *draw)
{
    return slice_contents(draw->view->uniforms);
}

const void *null_element(const gpu_draw *draw, uint32_t stream, uint32_t index)
{
    const size_t stride = draw->pipeline->desc.layout.streams[stream].stride;
    return slice_contents(draw->streams[stream]) + stride * index;
}

const void *null_attribute(const gpu_draw *draw, uint32_t location, uint32_t index)
{
    const gpu_attribute *attribute = &draw->pipeline->desc.layout.attributes[location];
    return (const uint8_t *)null_element(draw, attribute->stream, index) + attribute->offset;
}

/* ---- Textures ---- */

static size_t layer_bytes(const gpu_texture_desc *desc, uint32_t level)
{
    return gpu_texel_size(desc->format) * gpu_level_side(desc->width, level) *
           gpu_level_side(desc->height, level);
}

static size_t image_offset(const gpu_texture_desc *desc, uint32_t level, uint32_t layer)
{
    size_t offset = layer * layer_bytes(desc, level);
    for (uint32_t larger = 0; larger < level; larger++)
        offset += MAX(desc->layers, 1) * layer_bytes(desc, larger);
    return offset;
}

static gpu_texture *texture_create(gpu_backend *backend, const gpu_texture_desc *desc,
                                   q_error *error)
{
    (void)error;
    null_texture *texture = mem_new(null_texture, 1);
    texture->label = mem_string(desc->label);
    texture->texels = mem_new(uint8_t, image_offset(desc, desc->levels, 0));
    recording_of(backend)->live_textures++;
    recording_of(backend)->textures_created++;
    return &texture->base;
}

static bool texture_upload(gpu_backend *backend, gpu_texture *texture, const gpu_upload *upload,
                           q_error *error)
{
    (void)error;
    const gpu_texture_desc *desc = &texture->desc;
    const q_rect rect = upload->rect;
    const size_t texel = gpu_texel_size(desc->format);
    const size_t width = gpu_level_side(desc->width, upload->level);
    uint8_t *image =
        ((null_texture *)texture)->texels + image_offset(desc, upload->level, upload->layer);
    for (size_t row = 0; row < (size_t)rect.height; row++)
        memcpy(image + ((rect.y + row) * width + rect.x) * texel,
               (const uint8_t *)upload->texels + row * upload->row_length * texel,
               rect.width * texel);
    recording_of(backend)->uploads++;
    return true;
}

/* The device keeps the sampler in the texture's descriptor, where a test can read it. */
static bool texture_set_sampler(gpu_backend *backend, gpu_texture *texture, q_error *error)
{
    (void)backend, (void)texture, (void)error;
    return true;
}

static void texture_destroy(gpu_backend *backend, gpu_texture *texture)
{
    recording_of(backend)->live_textures--;
    free(((null_texture *)texture)->label);
    free(((null_texture *)texture)->texels);
    free(texture);
}

const char *null_texture_label(const gpu_texture *texture)
{
    return ((const null_texture *)texture)->label;
}

const void *null_texels(const gpu_texture *texture, uint32_t level, uint32_t layer)
{
    return ((const null_texture *)texture)->texels + image_offset(&texture->desc, level, layer);
}

/* ---- Pipelines ---- */

static gpu_pipeline *pipeline_create(gpu_backend *backend, const gpu_pipeline_desc *desc,
                                     q_error *error)
{
    (void)error;
    null_pipeline *pipeline = mem_new(null_pipeline, 1);
    pipeline->whole = *desc;
    pipeline->whole.label = keep_text(&pipeline->text, desc->label);
    pipeline->whole.vertex_shader = keep_text(&pipeline->text, desc->vertex_shader);
    pipeline->whole.fragment_shader = keep_text(&pipeline->text, desc->fragment_shader);
    recording_of(backend)->live_pipelines++;
    recording_of(backend)->pipelines_created++;
    return &pipeline->base;
}

static void pipeline_destroy(gpu_backend *backend, gpu_pipeline *pipeline)
{
    recording_of(backend)->live_pipelines--;
    arena_free(&((null_pipeline *)pipeline)->text);
    free(pipeline);
}

const gpu_pipeline_desc *null_pipeline_desc(const gpu_pipeline *pipeline)
{
    return &((const null_pipeline *)pipeline)->whole;
}

/* ---- Frames ---- */

static bool check_indices(const gpu_draw *draw, q_error *error)
{
    const uint32_t *indices = null_indices(draw);
    size_t vertex_count = 0;
    for (uint32_t i = 0; i < draw->index_count; i++)
        vertex_count = MAX(vertex_count, (size_t)indices[i] + 1);

    for (size_t i = 0; i < GPU_MAX_STREAMS; i++) {
        const gpu_stream *stream = &draw->pipeline->desc.layout.streams[i];
        const gpu_slice slice = draw->streams[i];
        if (stream->stride && !stream->per_instance &&
            slice.offset + vertex_count * stream->stride >
                ((const null_buffer *)slice.buffer)->readable)
            return error_set(error, "pipeline %s: index %zu is beyond stream %zu",
                             null_pipeline_desc(draw->pipeline)->label, vertex_count - 1, i);
    }
    return true;
}

/* A run of draws that shares a view shares its copy. */
static gpu_pass copy_pass(arena *pool, const gpu_pass *pass)
{
    gpu_draw *draws = arena_copy(pool, pass->draws, pass->draw_count * sizeof *draws);
    for (size_t i = 0; i < pass->draw_count; i++)
        draws[i].view = i > 0 && pass->draws[i].view == pass->draws[i - 1].view
                            ? draws[i - 1].view
                            : arena_copy(pool, draws[i].view, sizeof(gpu_view));
    gpu_pass copy = *pass;
    copy.label = keep_text(pool, pass->label);
    copy.draws = draws;
    copy.color_map = pass->color_map ? arena_copy(pool, pass->color_map, UINT8_MAX + 1) : NULL;
    return copy;
}

static bool submit(gpu_backend *backend, const gpu_frame *frame, q_error *error)
{
    null_device *recording = recording_of(backend);
    arena *pool = &((null_backend *)backend)->frame_memory;
    arena_free(pool);
    gpu_pass *passes = arena_new(pool, gpu_pass, frame->pass_count);
    for (size_t i = 0; i < frame->pass_count; i++)
        passes[i] = copy_pass(pool, &frame->passes[i]);
    recording->frame = *frame;
    recording->frame.passes = passes;
    recording->submits++;

    for (size_t i = 0; frame->capture && i < (size_t)frame->width * frame->height; i++)
        frame->capture[i] = (q_rgba){.a = UINT8_MAX};
    for (size_t p = 0; p < frame->pass_count; p++)
        for (size_t d = 0; d < passes[p].draw_count; d++)
            if (!check_indices(&passes[p].draws[d], error))
                return false;
    return true;
}

/* ---- The device and its host ---- */

static void destroy(gpu_backend *backend)
{
    recording_of(backend)->frame = (gpu_frame){0};
    arena_free(&((null_backend *)backend)->frame_memory);
    free(backend);
}

gpu_backend *null_backend_create(const q_host *host, q_error *error)
{
    static const gpu_backend_functions functions = {
        .destroy = destroy,
        .buffer_create = buffer_create,
        .buffer_flush = buffer_flush,
        .buffer_destroy = buffer_destroy,
        .texture_create = texture_create,
        .texture_upload = texture_upload,
        .texture_set_sampler = texture_set_sampler,
        .texture_destroy = texture_destroy,
        .pipeline_create = pipeline_create,
        .pipeline_destroy = pipeline_destroy,
        .submit = submit,
    };
    (void)error;
    null_backend *backend = mem_new(null_backend, 1);
    backend->recording = (null_device *)host->context;
    backend->base = (gpu_backend){&functions, backend->recording->caps};
    return &backend->base;
}

gpu_caps null_caps(gpu_language language)
{
    const bool fixed = language == GPU_LANGUAGE_NONE;
    return (gpu_caps){.name = "null",
                      .language = language,
                      .max_texture_size = 16384,
                      .max_layers = fixed ? 0 : 2048,
                      .max_combiners = fixed ? GPU_MAX_COMBINERS : 0,
                      .max_anisotropy = 16,
                      .any_texture_size = true,
                      .depth_zero_to_one = language == GPU_LANGUAGE_GLSL_VULKAN,
                      .color_map = fixed};
}

static void record_log(q_host_context *context, q_log_level level, const char *text)
{
    null_device *recording = (null_device *)context;
    recording->logged[level]++;
    error_format(&recording->last_logged, "%s", text);
}

static const char *default_value(q_host_context *context, const char *name)
{
    (void)context, (void)name;
    return NULL;
}

q_host null_host(null_device *recording)
{
    return (q_host){.context = (q_host_context *)recording,
                    .debug = true,
                    .log = record_log,
                    .value = default_value};
}
