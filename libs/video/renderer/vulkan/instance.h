/* The Vulkan instance, and all that reports on it: results, validation and labels. */
#ifndef RENDERER_VULKAN_INSTANCE_H
#define RENDERER_VULKAN_INSTANCE_H

#include <vulkan/vulkan_core.h>

#include "renderer/device/backend.h"

typedef struct vulkan vulkan;

typedef struct vulkan_instance {
    VkInstance handle;
    /* The rest is NULL unless the host asks for debugging. */
    VkDebugUtilsMessengerEXT messenger;
    PFN_vkSetDebugUtilsObjectNameEXT name_object;
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label;
} vulkan_instance;

#define VULKAN_INSTANCE_FUNCTION(vk, name)                                                         \
    ((PFN_##name)vkGetInstanceProcAddr((vk)->instance.handle, #name))

bool vulkan_instance_open(vulkan *vk, q_error *error);
void vulkan_instance_close(vulkan *vk);

/* False for an error code, with "Vulkan cannot ACTION: CAUSE". */
bool vulkan_check(VkResult result, const char *action, q_error *error);
/* Names an object for validation messages and debuggers. The label may be NULL. */
void vulkan_label(const vulkan *vk, VkObjectType type, uint64_t handle, const char *label);

#endif
