/* Device memory, shared out of a few large blocks. */
#ifndef RENDERER_VULKAN_MEMORY_H
#define RENDERER_VULKAN_MEMORY_H

#include "renderer/vulkan/instance.h"
#include "renderer/vulkan/spans.h"

/* A block holds one kind, which also keeps images and buffers apart, as some devices need. The
 * last three are mapped and coherent. */
typedef enum vulkan_memory_kind {
    VULKAN_MEMORY_IMAGE,
    VULKAN_MEMORY_BUFFER,
    VULKAN_MEMORY_RING,
    VULKAN_MEMORY_STAGING,
    VULKAN_MEMORY_READBACK,
} vulkan_memory_kind;

typedef struct vulkan_block vulkan_block;

typedef struct vulkan_memory {
    vulkan_block *blocks; /* oldest first */
} vulkan_memory;

typedef struct vulkan_allocation {
    vulkan_block *block;
    span taken;
    VkDeviceMemory memory;
    VkDeviceSize offset;
    uint8_t *mapped; /* at the offset */
} vulkan_allocation;

/* Fails if no present block has room. */
bool vulkan_memory_reuse(vulkan *vk, vulkan_memory_kind kind, const VkMemoryRequirements *needs,
                         vulkan_allocation *allocation);
/* Adds a block if it must. */
bool vulkan_memory_allocate(vulkan *vk, vulkan_memory_kind kind, const VkMemoryRequirements *needs,
                            vulkan_allocation *allocation, q_error *error);
/* Accepts a zeroed allocation. A block goes back to the driver with its last one. */
void vulkan_memory_free(vulkan *vk, const vulkan_allocation *allocation);

#endif
