/* Buffers: fixed ones in the device's memory, and the mapped ones of the ring. */
#ifndef RENDERER_VULKAN_BUFFER_H
#define RENDERER_VULKAN_BUFFER_H

#include "renderer/vulkan/resource.h"

typedef struct vulkan_buffer {
    gpu_buffer base;
    vulkan_resource resource;
    VkDescriptorSet view_set; /* of uniforms: the block "View", at a dynamic offset */
} vulkan_buffer;

gpu_buffer *vulkan_buffer_create(gpu_backend *backend, gpu_usage usage, q_bytes data,
                                 q_error *error);
void vulkan_buffer_destroy(gpu_backend *backend, gpu_buffer *buffer);

#endif
