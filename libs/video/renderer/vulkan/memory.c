#include "renderer/vulkan/memory.h"

#include "base/maths.h"
#include "renderer/vulkan/context.h"

enum {
    MEBIBYTE = 1 << 20,
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    MAPPED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};

static const struct {
    VkMemoryPropertyFlags required, preferred;
    VkDeviceSize block_size; /* unless one allocation needs more */
} kinds[] = {
    [VULKAN_MEMORY_IMAGE] = {0, LOCAL, 32 * MEBIBYTE},
    [VULKAN_MEMORY_BUFFER] = {0, LOCAL, 16 * MEBIBYTE},
    [VULKAN_MEMORY_RING] = {MAPPED, LOCAL, 8 * MEBIBYTE},
    [VULKAN_MEMORY_STAGING] = {MAPPED, 0, 0},
    [VULKAN_MEMORY_READBACK] = {MAPPED, CACHED, 0},
};

struct vulkan_block {
    vulkan_block *next;
    vulkan_memory_kind kind;
    uint32_t type;
    VkDeviceMemory memory;
    VkDeviceSize size;
    void *mapped;
    span_set unused;
};

static bool take(vulkan_block *block, const VkMemoryRequirements *needs,
                 vulkan_allocation *allocation)
{
    /* A ring's users count on the alignment of its first byte. */
    const VkDeviceSize alignment = MAX(needs->alignment, GPU_UNIFORM_ALIGNMENT);
    span taken;
    if (!spans_take(&block->unused, needs->size, alignment, &taken))
        return false;
    const VkDeviceSize offset = taken.start + taken.size - needs->size;
    *allocation = (vulkan_allocation){
        .block = block,
        .taken = taken,
        .memory = block->memory,
        .offset = offset,
        .mapped = block->mapped ? (uint8_t *)block->mapped + offset : NULL,
    };
    return true;
}

bool vulkan_memory_reuse(vulkan *vk, vulkan_memory_kind kind, const VkMemoryRequirements *needs,
                         vulkan_allocation *allocation)
{
    for (vulkan_block *block = vk->memory.blocks; block; block = block->next)
        if (block->kind == kind && needs->memoryTypeBits >> block->type & 1 &&
            take(block, needs, allocation))
            return true;
    return false;
}

/* Tries each allowed type that has the flags; drivers list the plainest and fastest first. */
static VkResult allocate_block(const vulkan *vk, vulkan_block *block, uint32_t allowed_types,
                               VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(vk->adapter.handle, &properties);
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (uint32_t i = 0; i < properties.memoryTypeCount && result != VK_SUCCESS; i++) {
        const VkMemoryType *type = &properties.memoryTypes[i];
        const VkMemoryPropertyFlags known = LOCAL | MAPPED | CACHED;
        if (!(allowed_types >> i & 1) || (type->propertyFlags & flags) != flags ||
            type->propertyFlags & ~known ||
            properties.memoryHeaps[type->heapIndex].size < block->size)
            continue;
        const VkMemoryAllocateInfo info = {
            .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
            .allocationSize = block->size,
            .memoryTypeIndex = i,
        };
        block->type = i;
        result = vkAllocateMemory(vk->device, &info, NULL, &block->memory);
    }
    return result;
}

static VkResult open_block(const vulkan *vk, vulkan_block *block, uint32_t allowed_types)
{
    const VkMemoryPropertyFlags required = kinds[block->kind].required;
    VkResult result =
        allocate_block(vk, block, allowed_types, required | kinds[block->kind].preferred);
    if (result != VK_SUCCESS)
        result = allocate_block(vk, block, allowed_types, required);
    if (result != VK_SUCCESS || !(required & MAPPED))
        return result;
    result = vkMapMemory(vk->device, block->memory, 0, VK_WHOLE_SIZE, 0, &block->mapped);
    if (result != VK_SUCCESS)
        vkFreeMemory(vk->device, block->memory, NULL);
    return result;
}

/* The link that points at a block; for NULL, the end of the list. */
static vulkan_block **link_to(vulkan_memory *memory, const vulkan_block *block)
{
    vulkan_block **link = &memory->blocks;
    while (*link != block)
        link = &(*link)->next;
    return link;
}

bool vulkan_memory_allocate(vulkan *vk, vulkan_memory_kind kind, const VkMemoryRequirements *needs,
                            vulkan_allocation *allocation, q_error *error)
{
    if (vulkan_memory_reuse(vk, kind, needs, allocation))
        return true;
    vulkan_block *block = mem_new(vulkan_block, 1);
    block->kind = kind;
    block->size = MAX(kinds[kind].block_size, needs->size);
    if (!vulkan_check(open_block(vk, block, needs->memoryTypeBits), "allocate memory", error)) {
        free(block);
        return false;
    }
    spans_give(&block->unused, (span){0, block->size});
    *link_to(&vk->memory, NULL) = block;
    return take(block, needs, allocation);
}

void vulkan_memory_free(vulkan *vk, const vulkan_allocation *allocation)
{
    vulkan_block *block = allocation->block;
    if (!block)
        return;
    spans_give(&block->unused, allocation->taken);
    if (block->unused.items[0].size < block->size)
        return;
    *link_to(&vk->memory, block) = block->next;
    vkFreeMemory(vk->device, block->memory, NULL);
    array_free(&block->unused);
    free(block);
}
