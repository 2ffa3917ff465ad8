/* A whole frame: its passes, its capture and its presentation. */
#ifndef RENDERER_VULKAN_FRAME_H
#define RENDERER_VULKAN_FRAME_H

#include "renderer/vulkan/resource.h"

typedef struct vulkan_frame_image {
    vulkan_resource resource;
    VkExtent2D size;
} vulkan_frame_image;

typedef struct vulkan_frame_images {
    vulkan_frame_image depth;
    /* Stands in for the swapchain's image when there is no window, when the frame is read back,
     * and when its size is not the window's. */
    vulkan_frame_image canvas;
    /* Pipelines are made for a depth format, so a pass that has no depth borrows this. */
    vulkan_frame_image spare_depth;
    vulkan_frame_image readback; /* a buffer, with room for so many pixels */
} vulkan_frame_images;

/* The device must be idle. */
void vulkan_frame_images_close(vulkan *vk);

bool vulkan_frame_submit(gpu_backend *backend, const gpu_frame *frame, q_error *error);

#endif
