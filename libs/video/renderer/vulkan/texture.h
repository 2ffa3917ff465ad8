/* Textures, and the samplers that they share. */
#ifndef RENDERER_VULKAN_TEXTURE_H
#define RENDERER_VULKAN_TEXTURE_H

#include "renderer/vulkan/resource.h"

typedef struct vulkan_texture {
    gpu_texture base;
    vulkan_resource resource;
    VkSampler sampler;
    uint64_t writable_until; /* copies need no barrier while vulkan_uploads.ended is below it */
} vulkan_texture;

typedef struct vulkan_sampler {
    gpu_sampler desc;
    VkSampler handle;
} vulkan_sampler;

typedef ARRAY(vulkan_sampler) vulkan_samplers;

void vulkan_samplers_close(vulkan *vk);

gpu_texture *vulkan_texture_create(gpu_backend *backend, const gpu_texture_desc *desc,
                                   q_error *error);
bool vulkan_texture_set_sampler(gpu_backend *backend, gpu_texture *texture, q_error *error);
void vulkan_texture_destroy(gpu_backend *backend, gpu_texture *texture);

#endif
