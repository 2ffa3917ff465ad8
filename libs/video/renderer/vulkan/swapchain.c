#include "renderer/vulkan/swapchain.h"

#include "base/maths.h"
#include "renderer/vulkan/context.h"

enum {
    MAX_PRESENT_MODES = 16,
    /* A window may be lost, then resized; after that the frame is dropped. */
    ACQUIRE_ATTEMPTS = 3,
    /* Some window systems hold on to the images of a hidden window. */
    ACQUIRE_TIMEOUT_NS = 500 * 1000 * 1000,
};

bool vulkan_surface_open(vulkan *vk, q_error *error)
{
    const q_host *host = vk->host;
    if (!host->vulkan_create_surface)
        return true;
    const uint64_t surface = host->vulkan_create_surface(host->context, vk->instance.handle);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the handle is a pointer on 64-bit systems alone
    vk->swapchain.surface = (VkSurfaceKHR)surface;
    return surface || error_set(error, "Vulkan cannot make a surface for the window");
}

void vulkan_surface_close(vulkan *vk)
{
    if (vk->swapchain.surface)
        vkDestroySurfaceKHR(vk->instance.handle, vk->swapchain.surface, NULL);
    vk->swapchain.surface = VK_NULL_HANDLE;
}

void vulkan_swapchain_close(vulkan *vk)
{
    vulkan_swapchain *swapchain = &vk->swapchain;
    ARRAY_EACH (image, &swapchain->images)
        vkDestroyImageView(vk->device, image->resource.view, NULL);
    if (swapchain->handle)
        vkDestroySwapchainKHR(vk->device, swapchain->handle, NULL);
    ARRAY_EACH (image, &swapchain->images)
        vkDestroySemaphore(vk->device, image->drawn, NULL);
    for (size_t i = 0; i < GPU_FRAMES_IN_FLIGHT; i++)
        vkDestroySemaphore(vk->device, swapchain->acquired[i], NULL);
    array_free(&swapchain->images);
    *swapchain = (vulkan_swapchain){.surface = swapchain->surface};
}

static VkPresentModeKHR choose_present_mode(const vulkan *vk, bool vsync)
{
    VkPresentModeKHR offers[MAX_PRESENT_MODES], chosen = VK_PRESENT_MODE_FIFO_KHR;
    uint32_t count = COUNT_OF(offers);
    if (vsync || vkGetPhysicalDeviceSurfacePresentModesKHR(
                     vk->adapter.handle, vk->swapchain.surface, &count, offers) < VK_SUCCESS)
        return chosen;
    for (uint32_t i = 0; i < count; i++) {
        if (offers[i] == VK_PRESENT_MODE_IMMEDIATE_KHR)
            return offers[i];
        if (offers[i] == VK_PRESENT_MODE_MAILBOX_KHR)
            chosen = offers[i];
    }
    return chosen;
}

static VkExtent2D choose_size(const VkSurfaceCapabilitiesKHR *limits, VkExtent2D wanted)
{
    if (limits->currentExtent.width != UINT32_MAX)
        return limits->currentExtent;
    const VkExtent2D low = limits->minImageExtent, high = limits->maxImageExtent;
    return (VkExtent2D){CLAMP(wanted.width, low.width, high.width),
                        CLAMP(wanted.height, low.height, high.height)};
}

static VkResult create_semaphore(const vulkan *vk, VkSemaphore *semaphore)
{
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    return vkCreateSemaphore(vk->device, &info, NULL, semaphore);
}

static VkResult adopt_images(vulkan *vk)
{
    vulkan_swapchain *swapchain = &vk->swapchain;
    uint32_t count = 0;
    VkResult result = vkGetSwapchainImagesKHR(vk->device, swapchain->handle, &count, NULL);
    VkImage *handles = mem_new(VkImage, count);
    if (result == VK_SUCCESS)
        result = vkGetSwapchainImagesKHR(vk->device, swapchain->handle, &count, handles);
    for (uint32_t i = 0; i < count && result == VK_SUCCESS; i++) {
        vulkan_window_image image = {.resource.image = handles[i]};
        result = vulkan_image_view(vk, handles[i], vk->adapter.color_format, false,
                                   &image.resource.view);
        if (result == VK_SUCCESS)
            result = create_semaphore(vk, &image.drawn);
        array_push(&swapchain->images, image);
    }
    free(handles);
    for (size_t i = 0; i < GPU_FRAMES_IN_FLIGHT && result == VK_SUCCESS; i++)
        result = create_semaphore(vk, &swapchain->acquired[i]);
    return result;
}

/* Makes none for a window with no area. */
static VkResult create_swapchain(vulkan *vk)
{
    vulkan_swapchain *swapchain = &vk->swapchain;
    VkSurfaceCapabilitiesKHR limits;
    VkResult result =
        vkGetPhysicalDeviceSurfaceCapabilitiesKHR(vk->adapter.handle, swapchain->surface, &limits);
    if (result != VK_SUCCESS)
        return result;
    swapchain->size = choose_size(&limits, swapchain->frame_size);
    if (swapchain->size.width == 0 || swapchain->size.height == 0)
        return VK_SUCCESS;

    const VkCompositeAlphaFlagsKHR alphas = limits.supportedCompositeAlpha;
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = swapchain->surface,
        .minImageCount = limits.minImageCount,
        .imageFormat = vk->adapter.color_format,
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = swapchain->size,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = limits.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            : limits.currentTransform,
        .compositeAlpha = alphas & -alphas, /* the lowest bit; that of "opaque" is the first */
        .presentMode = choose_present_mode(vk, swapchain->vsync),
        .clipped = VK_TRUE,
    };
    if (info.imageUsage & ~limits.supportedUsageFlags)
        return VK_ERROR_FORMAT_NOT_SUPPORTED;
    VkSwapchainKHR handle;
    result = vkCreateSwapchainKHR(vk->device, &info, NULL, &handle);
    if (result != VK_SUCCESS)
        return result;
    swapchain->handle = handle;
    return adopt_images(vk);
}

/* What a new swapchain or surface mends is noted for the next acquire, and is no failure. */
static bool note_status(vulkan_swapchain *swapchain, VkResult result, const char *action,
                        q_error *error)
{
    if (result == VK_SUCCESS || result == VK_TIMEOUT || result == VK_NOT_READY)
        return true;
    swapchain->status = result;
    return result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_ERROR_SURFACE_LOST_KHR ||
           vulkan_check(result, action, error);
}

static bool replace_surface(vulkan *vk, q_error *error)
{
    vulkan_surface_close(vk);
    if (!vulkan_surface_open(vk, error))
        return false;
    VkBool32 presents = VK_FALSE;
    vkGetPhysicalDeviceSurfaceSupportKHR(vk->adapter.handle, vk->adapter.queue_family,
                                         vk->swapchain.surface, &presents);
    return presents || error_set(error, "Vulkan can no longer draw to the window");
}

static bool refresh(vulkan *vk, const gpu_frame *frame, q_error *error)
{
    vulkan_swapchain *swapchain = &vk->swapchain;
    const VkExtent2D frame_size = {frame->width, frame->height};
    if (swapchain->handle && swapchain->status == VK_SUCCESS && swapchain->vsync == frame->vsync &&
        vulkan_sizes_equal(swapchain->frame_size, frame_size))
        return true;

    const bool lost = swapchain->status == VK_ERROR_SURFACE_LOST_KHR;
    if (!vulkan_check(vkDeviceWaitIdle(vk->device), "finish drawing", error))
        return false;
    vulkan_swapchain_close(vk);
    if (lost && !replace_surface(vk, error))
        return false;
    swapchain->frame_size = frame_size;
    swapchain->vsync = frame->vsync;
    return note_status(swapchain, create_swapchain(vk), "make a swapchain", error);
}

static VkResult next_image(vulkan *vk, const vulkan_window_image **image)
{
    vulkan_swapchain *swapchain = &vk->swapchain;
    VkSemaphore acquired = swapchain->acquired[swapchain->turn];
    uint32_t index;
    const VkResult result = vkAcquireNextImageKHR(vk->device, swapchain->handle, ACQUIRE_TIMEOUT_NS,
                                                  acquired, VK_NULL_HANDLE, &index);
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
        swapchain->turn = (swapchain->turn + 1) % GPU_FRAMES_IN_FLIGHT;
        swapchain->images.items[index].acquired = acquired;
        *image = &swapchain->images.items[index];
    }
    return result;
}

bool vulkan_swapchain_acquire(vulkan *vk, const gpu_frame *frame, const vulkan_window_image **image,
                              q_error *error)
{
    vulkan_swapchain *swapchain = &vk->swapchain;
    *image = NULL;
    for (int attempt = 0; attempt < ACQUIRE_ATTEMPTS && swapchain->surface; attempt++) {
        if (!refresh(vk, frame, error))
            return false;
        if (swapchain->handle && swapchain->status == VK_SUCCESS &&
            !note_status(swapchain, next_image(vk, image), "get an image of the window", error))
            return false;
        if (swapchain->status >= VK_SUCCESS)
            break;
    }
    return true;
}

bool vulkan_swapchain_present(vulkan *vk, const vulkan_window_image *image, q_error *error)
{
    vulkan_swapchain *swapchain = &vk->swapchain;
    const uint32_t index = image - swapchain->images.items;
    const VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &image->drawn,
        .swapchainCount = 1,
        .pSwapchains = &swapchain->handle,
        .pImageIndices = &index,
    };
    return note_status(swapchain, vkQueuePresentKHR(vk->queue.handle, &info), "present", error);
}
