/* Stands between the back end and the Vulkan loader. It counts calls, makes them fail on request,
 * and gives any driver the memory types of a graphics card. */
#ifndef TESTSUITE_DEVICE_VULKAN_SPY_H
#define TESTSUITE_DEVICE_VULKAN_SPY_H

#include <vulkan/vulkan_core.h>

#include "quench/types.h"

typedef enum spy_memory_type {
    SPY_MEMORY_PLAIN,
    SPY_MEMORY_LOCAL,
    SPY_MEMORY_HOST,
    SPY_MEMORY_CACHED,
    SPY_MEMORY_LOCAL_MAPPED,
    SPY_MEMORY_TYPES,
} spy_memory_type;

typedef struct spy_adapter {
    const char *name;
    VkPhysicalDeviceType type;
    uint32_t api_version;
} spy_adapter;

typedef struct spy_state {
    /* If not NULL, the first real device poses as each of these. */
    const spy_adapter *adapters;
    uint32_t adapter_count, adapters_seen;

    bool full[SPY_MEMORY_TYPES];
    VkDeviceSize bytes[SPY_MEMORY_TYPES], peak_bytes;
    uint32_t allocations; /* that are alive */

    /* Each is the next such call's result, once. */
    VkResult acquire_result, present_result, submit_result;
    const VkExtent2D *surface_size; /* in place of the window's */
    uint32_t swapchains, presents;
    VkPresentModeKHR present_mode;
} spy_state;

extern spy_state spy;

#endif
