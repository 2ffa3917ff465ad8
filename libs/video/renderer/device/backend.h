/* What a back end implements: gpu.h in terms of one graphics API, and nothing else.
 *
 * It embeds gpu_backend, gpu_buffer, gpu_texture and gpu_pipeline as the first members of its own
 * structs. It fills in the gpu_backend and a ring buffer's `mapped`; the device fills in the rest
 * once an object is made. Arguments are valid, never NULL, and have their defaults filled in. */
#ifndef RENDERER_DEVICE_BACKEND_H
#define RENDERER_DEVICE_BACKEND_H

#include "renderer/device/gpu.h"

enum {
    GPU_FRAMES_IN_FLIGHT = 3,
    GPU_UNIFORM_ALIGNMENT = 256, /* the most that any driver asks for */
};

typedef struct gpu_backend_functions {
    void (*destroy)(gpu_backend *backend);

    /* With no data, a ring buffer: mapped for as long as it lives. A ring of uniforms has
     * GPU_MAX_UNIFORM_BYTES after any slice's start. */
    gpu_buffer *(*buffer_create)(gpu_backend *backend, gpu_usage usage, q_bytes data,
                                 q_error *error);
    /* The first `size` bytes of a ring buffer were written for the coming submit. May be NULL. */
    void (*buffer_flush)(gpu_backend *backend, gpu_buffer *buffer, size_t size);
    void (*buffer_destroy)(gpu_backend *backend, gpu_buffer *buffer);

    gpu_texture *(*texture_create)(gpu_backend *backend, const gpu_texture_desc *desc,
                                   q_error *error);
    bool (*texture_upload)(gpu_backend *backend, gpu_texture *texture, const gpu_upload *upload,
                           q_error *error);
    /* texture->desc.sampler has changed. */
    bool (*texture_set_sampler)(gpu_backend *backend, gpu_texture *texture, q_error *error);
    void (*texture_destroy)(gpu_backend *backend, gpu_texture *texture);

    gpu_pipeline *(*pipeline_create)(gpu_backend *backend, const gpu_pipeline_desc *desc,
                                     q_error *error);
    void (*pipeline_destroy)(gpu_backend *backend, gpu_pipeline *pipeline);

    /* Returns once at most GPU_FRAMES_IN_FLIGHT - 1 submits, this one included, are unfinished:
     * the device then writes over the ring buffers of the one before those. A draw's
     * instance_count may still be 0. */
    bool (*submit)(gpu_backend *backend, const gpu_frame *frame, q_error *error);
} gpu_backend_functions;

struct gpu_backend {
    const gpu_backend_functions *functions;
    gpu_caps caps;
};

static inline size_t gpu_texel_size(gpu_format format)
{
    return format == GPU_FORMAT_RG32UI ? 8 : 4;
}

/* The width or height of a mip level. */
static inline uint32_t gpu_level_side(uint32_t side, uint32_t level)
{
    return side >> level ? side >> level : 1;
}

#endif
