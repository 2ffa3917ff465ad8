#include "renderer/vulkan/adapter.h"

#include <stdio.h>
#include <string.h>

#include "renderer/vulkan/context.h"

enum { MAX_ADAPTERS = 32, MAX_QUEUE_FAMILIES = 32 };

static bool has_extension(VkPhysicalDevice device, const char *name)
{
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, NULL);
    VkExtensionProperties *extensions = mem_new(VkExtensionProperties, count);
    vkEnumerateDeviceExtensionProperties(device, NULL, &count, extensions);
    bool found = false;
    for (uint32_t i = 0; i < count && !found; i++)
        found = strcmp(extensions[i].extensionName, name) == 0;
    free(extensions);
    return found;
}

static bool choose_queue_family(vulkan_adapter *adapter, VkSurfaceKHR surface)
{
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        VkBool32 presents = !surface;
        if (surface)
            vkGetPhysicalDeviceSurfaceSupportKHR(adapter->handle, i, surface, &presents);
        if (presents && families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) {
            adapter->queue_family = i;
            return true;
        }
    }
    return false;
}

static VkFormat choose_color_format(VkPhysicalDevice device, VkSurfaceKHR surface)
{
    if (!surface)
        return VK_FORMAT_B8G8R8A8_UNORM;
    uint32_t count = 0;
    vkGetPhysicalDeviceSurfaceFormatsKHR(device, surface, &count, NULL);
    VkSurfaceFormatKHR *offers = mem_new(VkSurfaceFormatKHR, count);
    vkGetPhysicalDeviceSurfaceFormatsKHR(device, surface, &count, offers);
    VkFormat chosen = VK_FORMAT_UNDEFINED;
    for (uint32_t i = 0; i < count && !chosen; i++) {
        const VkFormat format = offers[i].format;
        if (offers[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_R8G8B8A8_UNORM))
            chosen = format;
    }
    free(offers);
    return chosen;
}

/* Every device has one of the two. */
static VkFormat choose_depth_format(VkPhysicalDevice device)
{
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(device, VK_FORMAT_D32_SFLOAT, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
               ? VK_FORMAT_D32_SFLOAT
               : VK_FORMAT_X8_D24_UNORM_PACK32;
}

/* Fills in the adapter from its handle. Returns what it lacks, or NULL if it will do. */
static const char *examine(vulkan_adapter *adapter, VkSurfaceKHR surface)
{
    vkGetPhysicalDeviceProperties(adapter->handle, &adapter->properties);
    if (adapter->properties.apiVersion < VK_API_VERSION_1_3)
        return "Vulkan 1.3";
    if (!has_extension(adapter->handle, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME))
        return VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    if (surface && !has_extension(adapter->handle, VK_KHR_SWAPCHAIN_EXTENSION_NAME))
        return VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    if (!choose_queue_family(adapter, surface))
        return surface ? "a queue that can draw to this window" : "a graphics queue";
    adapter->color_format = choose_color_format(adapter->handle, surface);
    if (!adapter->color_format)
        return "an 8-bit UNORM format for this window";
    adapter->depth_format = choose_depth_format(adapter->handle);

    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(adapter->handle, &features);
    /* Lavapipe has llvmpipe's filter, which can take many seconds over a face seen edge-on. */
    adapter->anisotropy =
        features.samplerAnisotropy && !strstr(adapter->properties.deviceName, "llvmpipe");
    return NULL;
}

static int rank(const vulkan_adapter *adapter)
{
    switch (adapter->properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 0;
    default:
        return 1;
    }
}

static bool choose_adapter(vulkan *vk, q_error *error)
{
    VkPhysicalDevice devices[MAX_ADAPTERS];
    uint32_t count = COUNT_OF(devices);
    if (!vulkan_check(vkEnumeratePhysicalDevices(vk->instance.handle, &count, devices),
                      "find a device", error))
        return false;

    q_error refusal = {"Vulkan has no usable device"};
    for (uint32_t i = 0; i < count; i++) {
        vulkan_adapter adapter = {.handle = devices[i]};
        const char *lack = examine(&adapter, vk->swapchain.surface);
        if (lack) {
            const q_error earlier = refusal;
            error_format(&refusal, "%s; %s lacks %s", earlier.text, adapter.properties.deviceName,
                         lack);
        } else if (!vk->adapter.handle || rank(&adapter) > rank(&vk->adapter)) {
            vk->adapter = adapter;
        }
    }
    return vk->adapter.handle || error_set(error, "%s", refusal.text);
}

static bool create_device(vulkan *vk, q_error *error)
{
    static const char *const extensions[] = {VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME,
                                             VK_KHR_SWAPCHAIN_EXTENSION_NAME};
    const VkPhysicalDeviceVulkan13Features features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .synchronization2 = VK_TRUE,
        .dynamicRendering = VK_TRUE,
    };
    const VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = vk->adapter.queue_family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = vk->swapchain.surface ? 2 : 1,
        .ppEnabledExtensionNames = extensions,
        .pEnabledFeatures =
            &(VkPhysicalDeviceFeatures){.samplerAnisotropy = vk->adapter.anisotropy},
    };
    VkDevice device;
    if (!vulkan_check(vkCreateDevice(vk->adapter.handle, &info, NULL, &device), "open the device",
                      error))
        return false;
    vk->device = device;
    return true;
}

static gpu_caps capabilities(const vulkan_adapter *adapter)
{
    const VkPhysicalDeviceProperties *properties = &adapter->properties;
    gpu_caps caps = {
        .language = GPU_LANGUAGE_GLSL_VULKAN,
        .max_texture_size = properties->limits.maxImageDimension2D,
        .max_layers = properties->limits.maxImageArrayLayers,
        .max_anisotropy = adapter->anisotropy ? properties->limits.maxSamplerAnisotropy : 1,
        .any_texture_size = true,
        .depth_zero_to_one = true,
    };
    snprintf(caps.name, sizeof caps.name, "Vulkan %u.%u on %.100s",
             VK_API_VERSION_MAJOR(properties->apiVersion),
             VK_API_VERSION_MINOR(properties->apiVersion), properties->deviceName);
    return caps;
}

bool vulkan_adapter_open(vulkan *vk, q_error *error)
{
    if (!choose_adapter(vk, error))
        return false;
    vk->base.caps = capabilities(&vk->adapter);
    return create_device(vk, error);
}
