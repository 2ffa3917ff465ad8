#include "renderer/vulkan/backend.h"

#include "renderer/vulkan/buffer.h"
#include "renderer/vulkan/context.h"

static void destroy(gpu_backend *backend)
{
    vulkan *vk = vulkan_of(backend);
    if (vk->device) {
        vkDeviceWaitIdle(vk->device);
        vulkan_queue_close(vk);
        vulkan_uploads_close(&vk->uploads);
        vulkan_frame_images_close(vk);
        vulkan_swapchain_close(vk);
        vulkan_samplers_close(vk);
        vulkan_pipelines_close(vk);
        vkDestroyDevice(vk->device, NULL);
    }
    vulkan_surface_close(vk);
    vulkan_instance_close(vk);
    free(vk);
}

static const gpu_backend_functions functions = {
    .destroy = destroy,
    .buffer_create = vulkan_buffer_create,
    .buffer_destroy = vulkan_buffer_destroy,
    .texture_create = vulkan_texture_create,
    .texture_upload = vulkan_upload_texture,
    .texture_set_sampler = vulkan_texture_set_sampler,
    .texture_destroy = vulkan_texture_destroy,
    .pipeline_create = vulkan_pipeline_create,
    .pipeline_destroy = vulkan_pipeline_destroy,
    .submit = vulkan_frame_submit,
};

gpu_backend *vulkan_backend_create(const q_host *host, q_error *error)
{
    vulkan *vk = mem_new(vulkan, 1);
    vk->base.functions = &functions;
    vk->host = host;
    if (vulkan_instance_open(vk, error) && vulkan_surface_open(vk, error) &&
        vulkan_adapter_open(vk, error) && vulkan_queue_open(vk, error) &&
        vulkan_pipelines_open(vk, error))
        return &vk->base;
    destroy(&vk->base);
    return NULL;
}
