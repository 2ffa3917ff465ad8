#include "renderer/vulkan/resource.h"

#include "base/maths.h"
#include "renderer/vulkan/context.h"

#define SHADER_STAGES                                                                              \
    (VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT)
#define TRANSFER_STAGES (VK_PIPELINE_STAGE_2_COPY_BIT | VK_PIPELINE_STAGE_2_BLIT_BIT)
#define DEPTH_STAGES                                                                               \
    (VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT)

/* A map change frees one map and loads the next with no frame between. Waiting for the old one's
 * memory keeps the peak at one map instead of two. */
static bool allocate(vulkan *vk, vulkan_memory_kind kind, const VkMemoryRequirements *needs,
                     vulkan_allocation *allocation, q_error *error)
{
    return vulkan_memory_reuse(vk, kind, needs, allocation) ||
           ((!vulkan_queue_has_retired(&vk->queue) || vulkan_queue_finish(vk, error)) &&
            vulkan_memory_allocate(vk, kind, needs, allocation, error));
}

bool vulkan_resource_buffer(vulkan *vk, vulkan_resource *resource, VkDeviceSize size,
                            VkBufferUsageFlags usage, vulkan_memory_kind kind, q_error *error)
{
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = usage,
    };
    if (!vulkan_check(vkCreateBuffer(vk->device, &info, NULL, &resource->buffer), "make a buffer",
                      error))
        return false;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(vk->device, resource->buffer, &needs);
    vulkan_allocation *place = &resource->allocation;
    return allocate(vk, kind, &needs, place, error) &&
           vulkan_check(
               vkBindBufferMemory(vk->device, resource->buffer, place->memory, place->offset),
               "place a buffer", error);
}

static VkImageSubresourceRange whole_image(bool depth)
{
    return (VkImageSubresourceRange){
        .aspectMask = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
        .levelCount = VK_REMAINING_MIP_LEVELS,
        .layerCount = VK_REMAINING_ARRAY_LAYERS,
    };
}

VkResult vulkan_image_view(const vulkan *vk, VkImage image, VkFormat format, bool array,
                           VkImageView *view)
{
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image,
        .viewType = array ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = whole_image(format == vk->adapter.depth_format),
    };
    return vkCreateImageView(vk->device, &info, NULL, view);
}

static VkImageCreateInfo image_info(const vulkan_adapter *adapter, const gpu_texture_desc *desc)
{
    const VkImageUsageFlags uploaded = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    const struct {
        VkFormat format;
        VkImageUsageFlags usage;
    } formats[] = {
        [GPU_FORMAT_RGBA8] = {VK_FORMAT_R8G8B8A8_UNORM, uploaded},
        [GPU_FORMAT_RG32UI] = {VK_FORMAT_R32G32_UINT, uploaded},
        [GPU_FORMAT_COLOR] = {adapter->color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                         VK_IMAGE_USAGE_SAMPLED_BIT |
                                                         VK_IMAGE_USAGE_TRANSFER_SRC_BIT},
        [GPU_FORMAT_DEPTH] = {adapter->depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT},
    };
    return (VkImageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = formats[desc->format].format,
        .extent = {desc->width, desc->height, 1},
        .mipLevels = desc->levels,
        .arrayLayers = MAX(desc->layers, 1),
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = formats[desc->format].usage,
    };
}

bool vulkan_resource_image(vulkan *vk, vulkan_resource *resource, const gpu_texture_desc *desc,
                           q_error *error)
{
    const VkImageCreateInfo info = image_info(&vk->adapter, desc);
    if (!vulkan_check(vkCreateImage(vk->device, &info, NULL, &resource->image), "make an image",
                      error))
        return false;
    VkImage image = resource->image;
    vulkan_label(vk, VK_OBJECT_TYPE_IMAGE, (uint64_t)image, desc->label);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(vk->device, image, &needs);
    vulkan_allocation *place = &resource->allocation;
    return allocate(vk, VULKAN_MEMORY_IMAGE, &needs, place, error) &&
           vulkan_check(vkBindImageMemory(vk->device, image, place->memory, place->offset),
                        "place an image", error) &&
           vulkan_check(
               vulkan_image_view(vk, image, info.format, desc->layers > 0, &resource->view),
               "make an image view", error);
}

void vulkan_resource_free(vulkan *vk, const vulkan_resource *resource)
{
    vkDestroyPipeline(vk->device, resource->pipeline, NULL);
    vkDestroyImageView(vk->device, resource->view, NULL);
    vkDestroyImage(vk->device, resource->image, NULL);
    vkDestroyDescriptorPool(vk->device, resource->descriptor_pool, NULL);
    vkDestroyBuffer(vk->device, resource->buffer, NULL);
    vulkan_memory_free(vk, &resource->allocation);
}

typedef struct image_access {
    VkImageLayout layout;
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 reads, writes;
} image_access;

static image_access access_for(vulkan_use use)
{
    switch (use) {
    case VULKAN_USE_NONE:
        break;
    case VULKAN_USE_SAMPLED:
        return (image_access){VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, SHADER_STAGES,
                              .reads = VK_ACCESS_2_SHADER_READ_BIT};
    case VULKAN_USE_WRITTEN:
        return (image_access){VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, TRANSFER_STAGES,
                              .writes = VK_ACCESS_2_TRANSFER_WRITE_BIT};
    case VULKAN_USE_READ:
        return (image_access){VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, TRANSFER_STAGES,
                              .reads = VK_ACCESS_2_TRANSFER_READ_BIT};
    case VULKAN_USE_COLOR:
        return (image_access){VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                              VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                              VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT,
                              VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
    case VULKAN_USE_DEPTH:
        return (image_access){VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, DEPTH_STAGES,
                              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
                              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
    case VULKAN_USE_PRESENTED:
        /* The stages chain the change of layout to the semaphore that presenting waits for. */
        return (image_access){VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, .stages = VULKAN_ACQUIRE_STAGES};
    case VULKAN_USE_OLD_COLOR:
        return (image_access){.stages = VULKAN_ACQUIRE_STAGES | SHADER_STAGES |
                                        VK_PIPELINE_STAGE_2_COPY_BIT,
                              .writes = VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
    case VULKAN_USE_OLD_DEPTH:
        return (image_access){.stages = DEPTH_STAGES,
                              .writes = VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
    }
    return (image_access){.layout = VK_IMAGE_LAYOUT_UNDEFINED};
}

VkImageMemoryBarrier2 vulkan_transition(VkImage image, vulkan_use from, vulkan_use to)
{
    const image_access before = access_for(from), after = access_for(to);
    return (VkImageMemoryBarrier2){
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = before.stages,
        .srcAccessMask = before.writes,
        .dstStageMask = after.stages,
        .dstAccessMask = after.reads | after.writes,
        .oldLayout = before.layout,
        .newLayout = after.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = whole_image(to == VULKAN_USE_DEPTH),
    };
}

void vulkan_image_barriers(VkCommandBuffer commands, const VkImageMemoryBarrier2 *barriers,
                           size_t count)
{
    const VkDependencyInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .imageMemoryBarrierCount = count,
        .pImageMemoryBarriers = barriers,
    };
    vkCmdPipelineBarrier2(commands, &info);
}

void vulkan_image_barrier(VkCommandBuffer commands, VkImage image, vulkan_use from, vulkan_use to)
{
    const VkImageMemoryBarrier2 barrier = vulkan_transition(image, from, to);
    vulkan_image_barriers(commands, &barrier, 1);
}

void vulkan_copy_barrier(VkCommandBuffer commands, VkPipelineStageFlags2 stages,
                         VkAccessFlags2 access)
{
    const VkMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_COPY_BIT,
        .srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
        .dstStageMask = stages,
        .dstAccessMask = access,
    };
    const VkDependencyInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &barrier,
    };
    vkCmdPipelineBarrier2(commands, &info);
}
