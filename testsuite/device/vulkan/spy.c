#include "testsuite/device/vulkan/spy.h"

#include <dlfcn.h>
#include <stdio.h>

#include "base/maths.h"
#include "testsuite/support/test.h"

#define REAL(name) ((PFN_##name)dlsym(RTLD_NEXT, #name))

enum { MAX_BLOCKS = 64, ALL_TYPES = (1 << SPY_MEMORY_TYPES) - 1 };

spy_state spy;

static struct block {
    VkDeviceMemory memory;
    spy_memory_type type;
    VkDeviceSize size;
} blocks[MAX_BLOCKS];

static VkResult take_result(VkResult *planned)
{
    const VkResult result = *planned;
    *planned = VK_SUCCESS;
    return result;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's are not our style

/* ---- Devices ---- */

VkResult vkEnumeratePhysicalDevices(VkInstance instance, uint32_t *count, VkPhysicalDevice *devices)
{
    const VkResult result = REAL(vkEnumeratePhysicalDevices)(instance, count, devices);
    if (spy.adapters) {
        *count = spy.adapter_count;
        for (uint32_t i = 1; i < *count; i++)
            devices[i] = devices[0];
    }
    return result;
}

void vkGetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties)
{
    REAL(vkGetPhysicalDeviceProperties)(device, properties);
    if (!spy.adapters)
        return;
    const spy_adapter *adapter = &spy.adapters[spy.adapters_seen++ % spy.adapter_count];
    snprintf(properties->deviceName, sizeof properties->deviceName, "%s", adapter->name);
    properties->deviceType = adapter->type;
    properties->apiVersion = adapter->api_version;
}

VkResult vkQueueSubmit2(VkQueue queue, uint32_t count, const VkSubmitInfo2 *submits, VkFence fence)
{
    const VkResult planned = take_result(&spy.submit_result);
    return planned ? planned : REAL(vkQueueSubmit2)(queue, count, submits, fence);
}

/* ---- Memory ---- */

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    MAPPED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
};

static const VkPhysicalDeviceMemoryProperties card = {
    .memoryTypeCount = SPY_MEMORY_TYPES,
    .memoryTypes =
        {
            [SPY_MEMORY_PLAIN] = {0, 1},
            [SPY_MEMORY_LOCAL] = {LOCAL, 0},
            [SPY_MEMORY_HOST] = {MAPPED, 1},
            [SPY_MEMORY_CACHED] = {MAPPED | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1},
            [SPY_MEMORY_LOCAL_MAPPED] = {LOCAL | MAPPED, 2},
        },
    .memoryHeapCount = 3,
    .memoryHeaps = {{1 << 30, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT},
                    {1 << 30, 0},
                    {1 << 28, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}},
};

/* The real types, and those that suit the last buffer or image that was asked about. */
static VkPhysicalDeviceMemoryProperties real_memory;
static uint32_t real_types;

void vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice device,
                                         VkPhysicalDeviceMemoryProperties *properties)
{
    REAL(vkGetPhysicalDeviceMemoryProperties)(device, &real_memory);
    *properties = card;
}

void vkGetBufferMemoryRequirements(VkDevice device, VkBuffer buffer, VkMemoryRequirements *needs)
{
    REAL(vkGetBufferMemoryRequirements)(device, buffer, needs);
    real_types = needs->memoryTypeBits;
    needs->memoryTypeBits = ALL_TYPES;
}

void vkGetImageMemoryRequirements(VkDevice device, VkImage image, VkMemoryRequirements *needs)
{
    REAL(vkGetImageMemoryRequirements)(device, image, needs);
    real_types = needs->memoryTypeBits;
    needs->memoryTypeBits = 1 << SPY_MEMORY_PLAIN | 1 << SPY_MEMORY_LOCAL;
}

static uint32_t real_type(spy_memory_type type)
{
    const VkMemoryPropertyFlags wanted = card.memoryTypes[type].propertyFlags & MAPPED;
    uint32_t index = 0;
    while (!(real_types >> index & 1) ||
           (real_memory.memoryTypes[index].propertyFlags & wanted) != wanted)
        index++;
    return index;
}

static struct block *find_block(VkDeviceMemory memory)
{
    size_t index = 0;
    while (index < MAX_BLOCKS && blocks[index].memory != memory)
        index++;
    REQUIRE_THAT(index < MAX_BLOCKS, "too many blocks of memory, or an unknown one");
    return &blocks[index];
}

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                          const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    const spy_memory_type type = info->memoryTypeIndex;
    if (spy.full[type])
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = real_type(type);
    REQUIRE(REAL(vkAllocateMemory)(device, &real, allocator, memory) == VK_SUCCESS);
    *find_block(VK_NULL_HANDLE) = (struct block){*memory, type, info->allocationSize};
    spy.allocations++;
    spy.bytes[type] += info->allocationSize;
    VkDeviceSize total = 0;
    for (size_t i = 0; i < SPY_MEMORY_TYPES; i++)
        total += spy.bytes[i];
    spy.peak_bytes = MAX(spy.peak_bytes, total);
    return VK_SUCCESS;
}

void vkFreeMemory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks *allocator)
{
    struct block *block = find_block(memory);
    spy.allocations--;
    spy.bytes[block->type] -= block->size;
    block->memory = VK_NULL_HANDLE;
    REAL(vkFreeMemory)(device, memory, allocator);
}

VkResult vkMapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
                     VkMemoryMapFlags flags, void **data)
{
    CHECK(card.memoryTypes[find_block(memory)->type].propertyFlags & MAPPED);
    return REAL(vkMapMemory)(device, memory, offset, size, flags, data);
}

/* ---- Windows ---- */

VkResult vkGetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice device, VkSurfaceKHR surface,
                                                   VkSurfaceCapabilitiesKHR *limits)
{
    const VkResult result =
        REAL(vkGetPhysicalDeviceSurfaceCapabilitiesKHR)(device, surface, limits);
    if (spy.surface_size)
        limits->currentExtent = *spy.surface_size;
    return result;
}

VkResult vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                              const VkAllocationCallbacks *allocator, VkSwapchainKHR *swapchain)
{
    spy.swapchains++;
    spy.present_mode = info->presentMode;
    return REAL(vkCreateSwapchainKHR)(device, info, allocator, swapchain);
}

VkResult vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout,
                               VkSemaphore semaphore, VkFence fence, uint32_t *index)
{
    const VkResult planned = take_result(&spy.acquire_result);
    if (planned && planned != VK_SUBOPTIMAL_KHR)
        return planned;
    const VkResult result =
        REAL(vkAcquireNextImageKHR)(device, swapchain, timeout, semaphore, fence, index);
    return result ? result : planned;
}

VkResult vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info)
{
    spy.presents++;
    const VkResult result = REAL(vkQueuePresentKHR)(queue, info);
    return result ? result : take_result(&spy.present_result);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
