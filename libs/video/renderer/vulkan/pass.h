/* Recording a pass's draws. */
#ifndef RENDERER_VULKAN_PASS_H
#define RENDERER_VULKAN_PASS_H

#include "renderer/vulkan/resource.h"

typedef struct vulkan_targets {
    const vulkan_resource *color, *depth;
    VkExtent2D size;
    vulkan_use next_use; /* of the colour */
} vulkan_targets;

/* With the barriers before and after it. */
void vulkan_pass_record(const vulkan *vk, VkCommandBuffer commands, const gpu_pass *pass,
                        const vulkan_targets *targets);

#endif
