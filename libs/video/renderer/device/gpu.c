#include "renderer/device/gpu.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/maths.h"
#include "renderer/device/backend.h"
#include "renderer/device/validate.h"

enum {
    RING_ALIGNMENT = 16,
    FIRST_RING_BYTES = 16 * 1024,
    MAX_BUFFER_BYTES = 1 << 30,
};

typedef struct ring_link {
    gpu_buffer *buffer;
    size_t used;
} ring_link;

/* One usage's memory for one frame. Each buffer is at least twice the one before, and only the last
 * outlives the frame, so the chain soon settles on a single buffer. */
typedef struct ring {
    ring_link last;
    ARRAY(ring_link) filled;
} ring;

struct gpu {
    gpu_backend *backend;
    const gpu_backend_functions *call;
    const q_host *host;
    validator *checks; /* NULL without host->debug */
    ring rings[GPU_FRAMES_IN_FLIGHT][GPU_USAGE_COUNT];
    size_t slot; /* of the rings being written */
    arena spill; /* stands in for ring memory that the device could not give */
    uint64_t uploaded_bytes;
    q_statistics statistics;
    bool failed; /* since the last submit */
    q_error failure;
};

/* The first failure is the cause of any others. */
static void fail_next_submit(gpu *device, const q_error *error)
{
    if (!device->failed)
        device->failure = *error;
    device->failed = true;
}

gpu *gpu_create(gpu_backend_create *backend, const q_host *host, q_error *error)
{
    gpu_backend *made = backend(host, error);
    if (!made)
        return NULL;
    gpu *device = mem_new(gpu, 1);
    device->backend = made;
    device->call = made->functions;
    device->host = host;
    device->checks = host->debug ? validator_create(&made->caps) : NULL;
    return device;
}

static void drop_filled_buffers(gpu *device, ring *chain)
{
    ARRAY_EACH (link, &chain->filled)
        gpu_buffer_destroy(device, link->buffer);
    chain->filled.count = 0;
}

void gpu_destroy(gpu *device)
{
    if (!device)
        return;
    for (size_t slot = 0; slot < GPU_FRAMES_IN_FLIGHT; slot++) {
        for (size_t usage = 0; usage < GPU_USAGE_COUNT; usage++) {
            ring *chain = &device->rings[slot][usage];
            drop_filled_buffers(device, chain);
            gpu_buffer_destroy(device, chain->last.buffer);
            array_free(&chain->filled);
        }
    }
    if (device->checks && validator_object_count(device->checks))
        device->host->log(device->host->context, Q_LOG_DRIVER,
                          "the device was destroyed before its objects");
    validator_destroy(device->checks);
    device->call->destroy(device->backend);
    arena_free(&device->spill);
    free(device);
}

const gpu_caps *gpu_capabilities(const gpu *device)
{
    return &device->backend->caps;
}

/* ---- Buffers ---- */

static gpu_buffer *make_buffer(gpu *device, gpu_usage usage, q_bytes data, q_error *error)
{
    if (data.size > MAX_BUFFER_BYTES) {
        error_format(error, "a buffer of %zu bytes is over the limit of %d", data.size,
                     MAX_BUFFER_BYTES);
        return NULL;
    }
    gpu_buffer *buffer = device->call->buffer_create(device->backend, usage, data, error);
    if (!buffer)
        return NULL;
    buffer->size = data.size;
    if (device->checks)
        validator_add_buffer(device->checks, buffer, usage);
    return buffer;
}

gpu_buffer *gpu_buffer_create(gpu *device, gpu_usage usage, q_bytes data, q_error *error)
{
    if (!data.data || !data.size || (usage != GPU_VERTICES && usage != GPU_INDICES)) {
        error_format(error, "a buffer needs vertices or indices");
        return NULL;
    }
    device->uploaded_bytes += data.size;
    return make_buffer(device, usage, data, error);
}

void gpu_buffer_destroy(gpu *device, gpu_buffer *buffer)
{
    if (!buffer)
        return;
    if (device->checks)
        validator_remove(device->checks, buffer);
    device->call->buffer_destroy(device->backend, buffer);
}

/* ---- Textures ---- */

static gpu_sampler supported_sampler(const gpu *device, gpu_sampler sampler)
{
    sampler.anisotropy = CLAMP(sampler.anisotropy, 1, MAX(device->backend->caps.max_anisotropy, 1));
    return sampler;
}

static bool texture_fits(const gpu_caps *caps, const gpu_texture_desc *desc, q_error *error)
{
    if (!desc->width || !desc->height || MAX(desc->width, desc->height) > caps->max_texture_size)
        return error_set(error, "its size is %ux%u, and the device takes sides of 1 to %u",
                         desc->width, desc->height, caps->max_texture_size);
    if (!caps->any_texture_size &&
        (desc->width & (desc->width - 1) || desc->height & (desc->height - 1)))
        return error_set(error, "its size is %ux%u, and the device takes only powers of two",
                         desc->width, desc->height);
    if (desc->layers > caps->max_layers)
        return error_set(error, "it has %u layers, and the device takes %u", desc->layers,
                         caps->max_layers);
    return true;
}

gpu_texture *gpu_texture_create(gpu *device, const gpu_texture_desc *desc, q_error *error)
{
    gpu_texture_desc full = *desc;
    full.label = desc->label ? desc->label : "unnamed";
    full.levels = MAX(desc->levels, 1);
    full.sampler = supported_sampler(device, desc->sampler);

    gpu_texture *texture = NULL;
    if (texture_fits(&device->backend->caps, &full, error) &&
        (!device->checks || validate_texture(device->checks, &full, error)))
        texture = device->call->texture_create(device->backend, &full, error);
    if (!texture) {
        error_format_prefix(error, "texture %s", full.label);
        return NULL;
    }
    texture->desc = full;
    texture->desc.label = NULL;
    if (device->checks)
        validator_add_texture(device->checks, texture);
    return texture;
}

void gpu_texture_upload(gpu *device, gpu_texture *texture, const gpu_upload *upload)
{
    if (!upload->rect.width || !upload->rect.height)
        return;
    gpu_upload full = *upload;
    if (!full.row_length)
        full.row_length = (uint32_t)full.rect.width;

    q_error error;
    if ((device->checks && !validate_upload(device->checks, texture, &full, &error)) ||
        !device->call->texture_upload(device->backend, texture, &full, &error)) {
        fail_next_submit(device, &error);
        return;
    }
    device->uploaded_bytes +=
        gpu_texel_size(texture->desc.format) * (size_t)full.rect.width * (size_t)full.rect.height;
}

void gpu_texture_set_sampler(gpu *device, gpu_texture *texture, gpu_sampler sampler)
{
    q_error error;
    sampler = supported_sampler(device, sampler);
    if (device->checks && !validate_sampler(texture->desc.format, sampler, &error)) {
        fail_next_submit(device, &error);
        return;
    }
    texture->desc.sampler = sampler;
    if (!device->call->texture_set_sampler(device->backend, texture, &error))
        fail_next_submit(device, &error);
}

void gpu_texture_destroy(gpu *device, gpu_texture *texture)
{
    if (!texture)
        return;
    if (device->checks)
        validator_remove(device->checks, texture);
    device->call->texture_destroy(device->backend, texture);
}

/* ---- Pipelines ---- */

static bool pipeline_fits(const gpu_caps *caps, const gpu_pipeline_desc *desc, q_error *error)
{
    const uint32_t combiners = MAX(desc->fixed.combiner_count, desc->texture_count);
    if (caps->language == GPU_LANGUAGE_NONE && combiners > caps->max_combiners)
        return error_set(error, "it needs %u combiners, and the device has %u", combiners,
                         caps->max_combiners);
    return true;
}

gpu_pipeline *gpu_pipeline_create(gpu *device, const gpu_pipeline_desc *desc, q_error *error)
{
    gpu_pipeline_desc full = *desc;
    full.label = desc->label ? desc->label : "unnamed";

    gpu_pipeline *pipeline = NULL;
    if (pipeline_fits(&device->backend->caps, &full, error) &&
        (!device->checks || validate_pipeline(device->checks, &full, error)))
        pipeline = device->call->pipeline_create(device->backend, &full, error);
    if (!pipeline) {
        error_format_prefix(error, "pipeline %s", full.label);
        return NULL;
    }
    full.label = full.vertex_shader = full.fragment_shader = NULL;
    pipeline->desc = full;
    if (device->checks)
        validator_add_pipeline(device->checks, pipeline);
    return pipeline;
}

void gpu_pipeline_destroy(gpu *device, gpu_pipeline *pipeline)
{
    if (!pipeline)
        return;
    if (device->checks)
        validator_remove(device->checks, pipeline);
    device->call->pipeline_destroy(device->backend, pipeline);
}

/* ---- Frames ---- */

__attribute__((cold, noinline)) static bool grow_ring(gpu *device, ring *chain, gpu_usage usage,
                                                      size_t room)
{
    size_t size = chain->last.buffer ? chain->last.buffer->size * 2 : FIRST_RING_BYTES;
    while (size < room && size < MAX_BUFFER_BYTES)
        size *= 2;
    size = MAX(MIN(size, MAX_BUFFER_BYTES), room);

    q_error error;
    gpu_buffer *buffer = make_buffer(device, usage, (q_bytes){.size = size}, &error);
    if (!buffer) {
        fail_next_submit(device, &error);
        return false;
    }
    if (chain->last.buffer)
        array_push(&chain->filled, chain->last);
    chain->last = (ring_link){.buffer = buffer};
    return true;
}

void *gpu_ring(gpu *device, gpu_usage usage, size_t size, gpu_slice *slice)
{
    ring *chain = &device->rings[device->slot][usage];
    ring_link *link = &chain->last;
    const size_t alignment = usage == GPU_UNIFORMS ? GPU_UNIFORM_ALIGNMENT : RING_ALIGNMENT;
    const size_t room = usage == GPU_UNIFORMS ? MAX(size, GPU_MAX_UNIFORM_BYTES) : size;
    size_t start = (link->used + alignment - 1) & ~(alignment - 1);

    if (!link->buffer || start + room > link->buffer->size) {
        if (!grow_ring(device, chain, usage, room)) {
            *slice = (gpu_slice){0};
            return arena_alloc(&device->spill, size, 1);
        }
        start = 0;
    }
    link->used = start + size;
    *slice = (gpu_slice){link->buffer, (uint32_t)start};
    return link->buffer->mapped + start;
}

static void flush_link(gpu *device, const ring_link *link)
{
    if (!link->used)
        return;
    device->uploaded_bytes += link->used;
    if (device->checks)
        validator_ring_written(device->checks, link->buffer, link->used);
    if (device->call->buffer_flush)
        device->call->buffer_flush(device->backend, link->buffer, link->used);
}

static q_statistics count_work(const gpu_frame *frame)
{
    q_statistics work = {.passes = (uint32_t)frame->pass_count};
    for (size_t p = 0; p < frame->pass_count; p++) {
        const gpu_pass *pass = &frame->passes[p];
        work.draws += (uint32_t)pass->draw_count;
        for (size_t d = 0; d < pass->draw_count; d++)
            work.triangles +=
                pass->draws[d].index_count / 3 * MAX(pass->draws[d].instance_count, 1);
    }
    return work;
}

static bool draw_frame(gpu *device, const gpu_frame *frame, q_error *error)
{
    for (size_t usage = 0; usage < GPU_USAGE_COUNT; usage++) {
        const ring *chain = &device->rings[device->slot][usage];
        ARRAY_EACH (link, &chain->filled)
            flush_link(device, link);
        flush_link(device, &chain->last);
    }
    const bool valid = !device->checks || validate_frame(device->checks, frame, error);
    if (device->failed)
        *error = device->failure;
    if (device->failed || !valid)
        return false;

    device->statistics = count_work(frame);
    device->statistics.uploaded_bytes = device->uploaded_bytes;
    device->slot = (device->slot + 1) % GPU_FRAMES_IN_FLIGHT;
    return device->call->submit(device->backend, frame, error);
}

bool gpu_submit(gpu *device, const gpu_frame *frame, q_error *error)
{
    const bool drawn = draw_frame(device, frame, error);
    for (size_t usage = 0; usage < GPU_USAGE_COUNT; usage++) {
        ring *chain = &device->rings[device->slot][usage];
        drop_filled_buffers(device, chain);
        chain->last.used = 0;
    }
    arena_free(&device->spill);
    device->uploaded_bytes = 0;
    device->failed = false;
    return drawn;
}

q_statistics gpu_statistics(const gpu *device)
{
    return device->statistics;
}
