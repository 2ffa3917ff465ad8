#include "renderer/vulkan/instance.h"

#include <string.h>

#include "renderer/vulkan/context.h"

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

static const char *describe(VkResult result)
{
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "out of video memory";
    case VK_ERROR_INITIALIZATION_FAILED:
        return "the driver did not start";
    case VK_ERROR_DEVICE_LOST:
        return "the device was lost";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
        return "an extension is missing";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return "no driver is installed";
    case VK_ERROR_SURFACE_LOST_KHR:
        return "the window was lost";
    case VK_ERROR_NATIVE_WINDOW_IN_USE_KHR:
        return "the window is in use";
    default:
        return "the driver failed";
    }
}

bool vulkan_check(VkResult result, const char *action, q_error *error)
{
    return result >= VK_SUCCESS ||
           error_set(error, "Vulkan cannot %s: %s (error %d)", action, describe(result), result);
}

void vulkan_label(const vulkan *vk, VkObjectType type, uint64_t handle, const char *label)
{
    if (!vk->instance.name_object || !label)
        return;
    const VkDebugUtilsObjectNameInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = type,
        .objectHandle = handle,
        .pObjectName = label,
    };
    vk->instance.name_object(vk->device, &info);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                             VkDebugUtilsMessageTypeFlagsEXT types,
                                             const VkDebugUtilsMessengerCallbackDataEXT *data,
                                             void *user)
{
    (void)severity;
    (void)types;
    const vulkan *vk = user;
    char *line = mem_string(data->pMessage);
    for (char *end = strchr(line, '\n'); end; end = strchr(end, '\n'))
        *end = ' ';
    vk->host->log(vk->host->context, Q_LOG_DRIVER, line);
    free(line);
    return VK_FALSE;
}

static VkDebugUtilsMessengerCreateInfoEXT messenger_info(vulkan *vk)
{
    /* General messages are the loader's and the drivers' remarks on the machine, not on us. */
    return (VkDebugUtilsMessengerCreateInfoEXT){
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = report,
        .pUserData = vk,
    };
}

static bool can_validate(const q_host *host)
{
    uint32_t count = 0;
    if (vkEnumerateInstanceExtensionProperties(validation_layer, &count, NULL) == VK_SUCCESS)
        return true;
    host->log(host->context, Q_LOG_WARNING,
              "Vulkan calls go unchecked: the Khronos validation layer is not installed");
    return false;
}

static VkResult create_instance(vulkan *vk, const char *const *window_extensions, bool validate)
{
    ARRAY(const char *) extensions = {0};
    for (const char *const *name = window_extensions; name && *name; name++)
        array_push(&extensions, *name);
    if (validate) {
        array_push(&extensions, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        array_push(&extensions, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    const VkDebugUtilsMessengerCreateInfoEXT messenger = messenger_info(vk);
    const VkValidationFeaturesEXT checks = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .pNext = &messenger,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            &(VkValidationFeatureEnableEXT){
                VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT},
    };
    const VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pEngineName = "Quench",
        .apiVersion = VK_API_VERSION_1_3,
    };
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &checks : NULL,
        .pApplicationInfo = &application,
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = &validation_layer,
        .enabledExtensionCount = extensions.count,
        .ppEnabledExtensionNames = extensions.items,
    };
    VkInstance handle;
    const VkResult result = vkCreateInstance(&info, NULL, &handle);
    if (result == VK_SUCCESS)
        vk->instance.handle = handle;
    array_free(&extensions);
    return result;
}

static VkResult start_debugging(vulkan *vk)
{
    vulkan_instance *instance = &vk->instance;
    instance->name_object = VULKAN_INSTANCE_FUNCTION(vk, vkSetDebugUtilsObjectNameEXT);
    instance->begin_label = VULKAN_INSTANCE_FUNCTION(vk, vkCmdBeginDebugUtilsLabelEXT);
    instance->end_label = VULKAN_INSTANCE_FUNCTION(vk, vkCmdEndDebugUtilsLabelEXT);
    const VkDebugUtilsMessengerCreateInfoEXT info = messenger_info(vk);
    return VULKAN_INSTANCE_FUNCTION(vk, vkCreateDebugUtilsMessengerEXT)(instance->handle, &info,
                                                                        NULL, &instance->messenger);
}

bool vulkan_instance_open(vulkan *vk, q_error *error)
{
    const q_host *host = vk->host;
    const bool validate = host->debug && can_validate(host);
    const char *const *extensions =
        host->vulkan_extensions ? host->vulkan_extensions(host->context) : NULL;
    return vulkan_check(create_instance(vk, extensions, validate), "start", error) &&
           (!validate || vulkan_check(start_debugging(vk), "start validation", error));
}

void vulkan_instance_close(vulkan *vk)
{
    const vulkan_instance *instance = &vk->instance;
    if (instance->messenger) {
        const PFN_vkDestroyDebugUtilsMessengerEXT destroy =
            VULKAN_INSTANCE_FUNCTION(vk, vkDestroyDebugUtilsMessengerEXT);
        destroy(instance->handle, instance->messenger, NULL);
    }
    vkDestroyInstance(instance->handle, NULL);
}
