/* The state of the back end. Each part starts zeroed, and its _close function accepts it in any
 * state from there on. */
#ifndef RENDERER_VULKAN_CONTEXT_H
#define RENDERER_VULKAN_CONTEXT_H

#include "renderer/vulkan/adapter.h"
#include "renderer/vulkan/frame.h"
#include "renderer/vulkan/pipeline.h"
#include "renderer/vulkan/queue.h"
#include "renderer/vulkan/swapchain.h"
#include "renderer/vulkan/upload.h"

struct vulkan {
    gpu_backend base;
    const q_host *host;
    VkDevice device;
    vulkan_instance instance;
    vulkan_adapter adapter;
    vulkan_memory memory;
    vulkan_queue queue;
    vulkan_uploads uploads;
    vulkan_samplers samplers;
    vulkan_pipelines pipelines;
    vulkan_swapchain swapchain;
    vulkan_frame_images images;
};

static inline vulkan *vulkan_of(gpu_backend *backend)
{
    return (vulkan *)backend;
}

#endif
