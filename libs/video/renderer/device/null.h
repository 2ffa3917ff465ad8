/* A back end that draws nothing and records what it is given, for tests:
 *
 *     null_device recording = {.caps = null_caps(GPU_LANGUAGE_GLSL_330)};
 *     const q_host host = null_host(&recording);
 *     gpu *device = gpu_create(null_backend_create, &host, &error);
 *
 * It sees the contents of buffers, so a submit also fails on an index beyond its vertices. */
#ifndef RENDERER_DEVICE_NULL_H
#define RENDERER_DEVICE_NULL_H

#include "renderer/device/gpu.h"

/* The test owns it, and it outlives the device. */
typedef struct null_device {
    gpu_caps caps;         /* read when the device is made */
    size_t largest_buffer; /* if not 0, the device has no memory for one of more bytes */

    /* A deep copy of the last submit, with its labels, views and colour maps, until the next
     * submit or the device's end. Its draws point at the objects themselves. */
    gpu_frame frame;

    size_t live_buffers, live_textures, live_pipelines; /* ring buffers are not counted */
    size_t buffers_created, textures_created, pipelines_created, ring_buffers_created;
    size_t uploads, submits;
    size_t logged[Q_LOG_DRIVER + 1]; /* lines of each level that null_host's log was given */
    q_error last_logged;
} null_device;

/* Generous ones; fixed function gets four combiners and a colour map. */
gpu_caps null_caps(gpu_language language);
/* With debug on, default settings and no cache. Any member but the context may be replaced. */
q_host null_host(null_device *recording);
/* The host's context must be a null_device. */
gpu_backend_create null_backend_create;

const char *null_texture_label(const gpu_texture *texture);
/* Rows with no padding; zero where nothing was uploaded. */
const void *null_texels(const gpu_texture *texture, uint32_t level, uint32_t layer);
/* With its label and shaders. */
const gpu_pipeline_desc *null_pipeline_desc(const gpu_pipeline *pipeline);

/* What a draw of the recorded frame read. */
const uint32_t *null_indices(const gpu_draw *draw);
const void *null_uniforms(const gpu_draw *draw);
/* One vertex or instance of a stream. */
const void *null_element(const gpu_draw *draw, uint32_t stream, uint32_t index);
/* One attribute of a vertex or an instance, as its stream has it. */
const void *null_attribute(const gpu_draw *draw, uint32_t location, uint32_t index);

#endif
