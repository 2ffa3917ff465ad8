/* Choosing a physical device and its formats, and making the logical device. */
#ifndef RENDERER_VULKAN_ADAPTER_H
#define RENDERER_VULKAN_ADAPTER_H

#include "renderer/vulkan/instance.h"

typedef struct vulkan_adapter {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    bool anisotropy;
    uint32_t queue_family; /* draws, and presents to the window if there is one */
    VkFormat color_format; /* BGRA8 or RGBA8, UNORM */
    VkFormat depth_format; /* with no stencil */
} vulkan_adapter;

/* Sets vk->adapter, vk->device and the capabilities. The window's surface must exist by now. */
bool vulkan_adapter_open(vulkan *vk, q_error *error);

#endif
