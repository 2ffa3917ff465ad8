/* Pipelines. All have one layout, so that what is bound outlasts a change of pipeline. */
#ifndef RENDERER_VULKAN_PIPELINE_H
#define RENDERER_VULKAN_PIPELINE_H

#include "renderer/vulkan/shader.h"

enum {
    VULKAN_VIEW_SET,
    VULKAN_TEXTURE_SET, /* pushed, so that no set is kept for each combination of textures */
    VULKAN_SET_COUNT,
};

typedef struct vulkan_pipelines {
    VkDescriptorSetLayout sets[VULKAN_SET_COUNT];
    VkPipelineLayout layout;
    PFN_vkCmdPushDescriptorSetKHR push_descriptors;
    VkPipelineCache cache;
    size_t loaded_cache_size;
    vulkan_compiler compiler;
} vulkan_pipelines;

typedef struct vulkan_pipeline {
    gpu_pipeline base;
    VkPipeline handle;
} vulkan_pipeline;

bool vulkan_pipelines_open(vulkan *vk, q_error *error);
/* Also hands what the driver compiled to the host's cache. */
void vulkan_pipelines_close(vulkan *vk);

gpu_pipeline *vulkan_pipeline_create(gpu_backend *backend, const gpu_pipeline_desc *desc,
                                     q_error *error);
void vulkan_pipeline_destroy(gpu_backend *backend, gpu_pipeline *pipeline);

#endif
