#include "renderer/vulkan/buffer.h"

#include "renderer/vulkan/context.h"

static VkResult create_view_set(const vulkan *vk, vulkan_buffer *buffer)
{
    const VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1},
    };
    VkResult result =
        vkCreateDescriptorPool(vk->device, &pool, NULL, &buffer->resource.descriptor_pool);
    if (result != VK_SUCCESS)
        return result;
    const VkDescriptorSetAllocateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = buffer->resource.descriptor_pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &vk->pipelines.sets[VULKAN_VIEW_SET],
    };
    result = vkAllocateDescriptorSets(vk->device, &set, &buffer->view_set);
    if (result != VK_SUCCESS)
        return result;
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = buffer->view_set,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
        .pBufferInfo = &(VkDescriptorBufferInfo){buffer->resource.buffer, 0, GPU_MAX_UNIFORM_BYTES},
    };
    vkUpdateDescriptorSets(vk->device, 1, &write, 0, NULL);
    return VK_SUCCESS;
}

static bool fill_in(vulkan *vk, vulkan_buffer *buffer, gpu_usage usage, q_bytes data,
                    q_error *error)
{
    static const VkBufferUsageFlags usages[GPU_USAGE_COUNT] = {
        [GPU_VERTICES] = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
        [GPU_INDICES] = VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
        [GPU_UNIFORMS] = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
    };
    vulkan_resource *resource = &buffer->resource;
    if (data.data)
        return vulkan_resource_buffer(vk, resource, data.size,
                                      usages[usage] | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                      VULKAN_MEMORY_BUFFER, error) &&
               vulkan_upload_buffer(vk, resource->buffer, data, error);

    if (!vulkan_resource_buffer(vk, resource, data.size, usages[usage], VULKAN_MEMORY_RING, error))
        return false;
    buffer->base.mapped = resource->allocation.mapped;
    return usage != GPU_UNIFORMS ||
           vulkan_check(create_view_set(vk, buffer), "make a descriptor set", error);
}

gpu_buffer *vulkan_buffer_create(gpu_backend *backend, gpu_usage usage, q_bytes data,
                                 q_error *error)
{
    vulkan_buffer *buffer = mem_new(vulkan_buffer, 1);
    if (fill_in(vulkan_of(backend), buffer, usage, data, error))
        return &buffer->base;
    vulkan_buffer_destroy(backend, &buffer->base);
    return NULL;
}

void vulkan_buffer_destroy(gpu_backend *backend, gpu_buffer *buffer)
{
    vulkan_queue_retire(&vulkan_of(backend)->queue, &((vulkan_buffer *)buffer)->resource);
    free(buffer);
}
