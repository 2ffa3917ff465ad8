/* The window's surface and its images, which are made again whenever they stop fitting. */
#ifndef RENDERER_VULKAN_SWAPCHAIN_H
#define RENDERER_VULKAN_SWAPCHAIN_H

#include "renderer/vulkan/resource.h"

typedef struct vulkan_window_image {
    vulkan_resource resource; /* the image is the swapchain's */
    VkSemaphore acquired;     /* borrowed, for one frame */
    VkSemaphore drawn;
} vulkan_window_image;

typedef struct vulkan_swapchain {
    VkSurfaceKHR surface; /* null with no window */
    VkSwapchainKHR handle;
    VkExtent2D size;
    VkExtent2D frame_size; /* what was asked for */
    bool vsync;
    VkResult status; /* the last acquire or present that was not a plain success */
    ARRAY(vulkan_window_image) images;
    VkSemaphore acquired[GPU_FRAMES_IN_FLIGHT]; /* taking turns */
    uint32_t turn;
} vulkan_swapchain;

/* Needs only the instance. Does nothing if the host has no window. */
bool vulkan_surface_open(vulkan *vk, q_error *error);
void vulkan_surface_close(vulkan *vk);
/* The device must be idle. */
void vulkan_swapchain_close(vulkan *vk);

/* Gives an image to draw and present, or NULL if nothing can be shown just now. */
bool vulkan_swapchain_acquire(vulkan *vk, const gpu_frame *frame, const vulkan_window_image **image,
                              q_error *error);
bool vulkan_swapchain_present(vulkan *vk, const vulkan_window_image *image, q_error *error);

static inline bool vulkan_sizes_equal(VkExtent2D a, VkExtent2D b)
{
    return a.width == b.width && a.height == b.height;
}

#endif
