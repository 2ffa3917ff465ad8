/* Vulkan objects that die together, and the barriers between the uses of an image. */
#ifndef RENDERER_VULKAN_RESOURCE_H
#define RENDERER_VULKAN_RESOURCE_H

#include "renderer/vulkan/memory.h"

/* What a buffer, a texture or a pipeline does not have is zero. */
typedef struct vulkan_resource {
    VkBuffer buffer;
    VkDescriptorPool descriptor_pool;
    VkImage image;
    VkImageView view;
    VkPipeline pipeline;
    vulkan_allocation allocation;
} vulkan_resource;

/* These two fill in a zeroed resource, which needs freeing even if they fail. Either may submit
 * the uploads so far and wait, to get back the memory of retired resources. */
bool vulkan_resource_buffer(vulkan *vk, vulkan_resource *resource, VkDeviceSize size,
                            VkBufferUsageFlags usage, vulkan_memory_kind kind, q_error *error);
bool vulkan_resource_image(vulkan *vk, vulkan_resource *resource, const gpu_texture_desc *desc,
                           q_error *error);
/* At once; see vulkan_queue_retire for what the device may be using. */
void vulkan_resource_free(vulkan *vk, const vulkan_resource *resource);

VkResult vulkan_image_view(const vulkan *vk, VkImage image, VkFormat format, bool array,
                           VkImageView *view);

typedef enum vulkan_use {
    VULKAN_USE_NONE,
    VULKAN_USE_SAMPLED,
    VULKAN_USE_WRITTEN, /* by copies and blits */
    VULKAN_USE_READ,    /* likewise */
    VULKAN_USE_COLOR,
    VULKAN_USE_DEPTH,
    VULKAN_USE_PRESENTED,
    /* After any use of a target, dropping what it holds. */
    VULKAN_USE_OLD_COLOR,
    VULKAN_USE_OLD_DEPTH,
} vulkan_use;

/* The stages at which the first use of a swapchain image waits for it. */
#define VULKAN_ACQUIRE_STAGES                                                                      \
    (VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_2_BLIT_BIT)

/* Of all levels and layers. */
VkImageMemoryBarrier2 vulkan_transition(VkImage image, vulkan_use from, vulkan_use to);
void vulkan_image_barriers(VkCommandBuffer commands, const VkImageMemoryBarrier2 *barriers,
                           size_t count);
void vulkan_image_barrier(VkCommandBuffer commands, VkImage image, vulkan_use from, vulkan_use to);
/* Between earlier copies and a later access of any memory. */
void vulkan_copy_barrier(VkCommandBuffer commands, VkPipelineStageFlags2 stages,
                         VkAccessFlags2 access);

#endif
