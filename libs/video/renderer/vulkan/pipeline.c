#include "renderer/vulkan/pipeline.h"

#include "renderer/vulkan/context.h"

enum { STAGE_COUNT = 2 };

static VkResult create_set_layout(const vulkan *vk, VkDescriptorType type, uint32_t count,
                                  VkDescriptorSetLayoutCreateFlags flags,
                                  VkDescriptorSetLayout *layout)
{
    VkDescriptorSetLayoutBinding bindings[GPU_MAX_TEXTURES];
    for (uint32_t i = 0; i < count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = type,
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
        };
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .flags = flags,
        .bindingCount = count,
        .pBindings = bindings,
    };
    return vkCreateDescriptorSetLayout(vk->device, &info, NULL, layout);
}

static VkResult create_layout(vulkan *vk)
{
    vulkan_pipelines *pipelines = &vk->pipelines;
    VkResult result = create_set_layout(vk, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1, 0,
                                        &pipelines->sets[VULKAN_VIEW_SET]);
    if (result == VK_SUCCESS)
        result = create_set_layout(vk, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, GPU_MAX_TEXTURES,
                                   VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                                   &pipelines->sets[VULKAN_TEXTURE_SET]);
    if (result != VK_SUCCESS)
        return result;
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = VULKAN_SET_COUNT,
        .pSetLayouts = pipelines->sets,
    };
    return vkCreatePipelineLayout(vk->device, &info, NULL, &pipelines->layout);
}

static vulkan_cache_key cache_key(const vulkan_adapter *adapter)
{
    const VkPhysicalDeviceProperties *properties = &adapter->properties;
    return vulkan_cache_key_for((q_bytes){properties->pipelineCacheUUID, VK_UUID_SIZE},
                                (uint64_t)properties->deviceID << 32 | properties->driverVersion,
                                "pipelines");
}

static VkResult load_cache(vulkan *vk)
{
    const q_host *host = vk->host;
    if (!host->cache_load || !host->cache_store)
        return VK_SUCCESS;
    const vulkan_cache_key key = cache_key(&vk->adapter);
    const q_bytes blob = host->cache_load(host->context, key.text);
    vk->pipelines.loaded_cache_size = blob.size;
    const VkPipelineCacheCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
        .initialDataSize = blob.size,
        .pInitialData = blob.data,
    };
    return vkCreatePipelineCache(vk->device, &info, NULL, &vk->pipelines.cache);
}

static void store_cache(const vulkan *vk)
{
    const vulkan_pipelines *pipelines = &vk->pipelines;
    size_t size = 0;
    if (vkGetPipelineCacheData(vk->device, pipelines->cache, &size, NULL) != VK_SUCCESS ||
        size == pipelines->loaded_cache_size)
        return;
    const vulkan_cache_key key = cache_key(&vk->adapter);
    uint8_t *data = mem_new(uint8_t, size);
    if (vkGetPipelineCacheData(vk->device, pipelines->cache, &size, data) == VK_SUCCESS)
        vk->host->cache_store(vk->host->context, key.text, (q_bytes){data, size});
    free(data);
}

bool vulkan_pipelines_open(vulkan *vk, q_error *error)
{
    vk->pipelines.push_descriptors =
        (PFN_vkCmdPushDescriptorSetKHR)vkGetDeviceProcAddr(vk->device, "vkCmdPushDescriptorSetKHR");
    return vulkan_check(create_layout(vk), "make a pipeline layout", error) &&
           vulkan_check(load_cache(vk), "make a pipeline cache", error);
}

void vulkan_pipelines_close(vulkan *vk)
{
    vulkan_pipelines *pipelines = &vk->pipelines;
    if (pipelines->cache)
        store_cache(vk);
    vkDestroyPipelineCache(vk->device, pipelines->cache, NULL);
    vkDestroyPipelineLayout(vk->device, pipelines->layout, NULL);
    for (size_t i = 0; i < VULKAN_SET_COUNT; i++)
        vkDestroyDescriptorSetLayout(vk->device, pipelines->sets[i], NULL);
    vulkan_compiler_close(&pipelines->compiler);
}

typedef struct vertex_input {
    VkVertexInputBindingDescription bindings[GPU_MAX_STREAMS];
    VkVertexInputAttributeDescription attributes[GPU_MAX_ATTRIBUTES];
} vertex_input;

/* The result points into `storage`. */
static VkPipelineVertexInputStateCreateInfo vertex_state(const gpu_layout *layout,
                                                         vertex_input *storage)
{
    static const VkFormat formats[] = {
        [GPU_FLOAT1] = VK_FORMAT_R32_SFLOAT,       [GPU_FLOAT2] = VK_FORMAT_R32G32_SFLOAT,
        [GPU_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT, [GPU_FLOAT4] = VK_FORMAT_R32G32B32A32_SFLOAT,
        [GPU_UNORM8X4] = VK_FORMAT_R8G8B8A8_UNORM,
    };
    VkPipelineVertexInputStateCreateInfo state = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .pVertexBindingDescriptions = storage->bindings,
        .pVertexAttributeDescriptions = storage->attributes,
    };
    for (uint32_t i = 0; i < GPU_MAX_STREAMS; i++) {
        const gpu_stream *stream = &layout->streams[i];
        if (stream->stride > 0)
            storage->bindings[state.vertexBindingDescriptionCount++] =
                (VkVertexInputBindingDescription){i, stream->stride,
                                                  stream->per_instance
                                                      ? VK_VERTEX_INPUT_RATE_INSTANCE
                                                      : VK_VERTEX_INPUT_RATE_VERTEX};
    }
    for (uint32_t i = 0; i < GPU_MAX_ATTRIBUTES; i++) {
        const gpu_attribute *attribute = &layout->attributes[i];
        if (attribute->type != GPU_ATTRIBUTE_UNUSED)
            storage->attributes[state.vertexAttributeDescriptionCount++] =
                (VkVertexInputAttributeDescription){i, attribute->stream, formats[attribute->type],
                                                    attribute->offset};
    }
    return state;
}

static VkPipelineRasterizationStateCreateInfo raster_state(gpu_state state)
{
    return (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = state.cull ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1,
    };
}

static VkPipelineDepthStencilStateCreateInfo depth_state(gpu_state state)
{
    /* Vulkan writes depth only while it tests it. */
    return (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = state.depth_test || state.depth_write,
        .depthWriteEnable = state.depth_write,
        .depthCompareOp = state.depth_test ? VK_COMPARE_OP_LESS_OR_EQUAL : VK_COMPARE_OP_ALWAYS,
    };
}

static VkPipelineColorBlendAttachmentState blend_state(gpu_blend blend)
{
    const VkBlendFactor target =
        blend == GPU_BLEND_ADD ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = blend != GPU_BLEND_NONE,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = target,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstAlphaBlendFactor = target,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
    };
}

static const VkPipelineInputAssemblyStateCreateInfo triangles = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
};

static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1,
};

static const VkPipelineMultisampleStateCreateInfo one_sample = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
};

static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT,
                                                VK_DYNAMIC_STATE_SCISSOR};

static const VkPipelineDynamicStateCreateInfo dynamic_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = COUNT_OF(dynamic_states),
    .pDynamicStates = dynamic_states,
};

static VkResult link_stages(const vulkan *vk, const gpu_pipeline_desc *desc,
                            const VkPipelineShaderStageCreateInfo *stages, VkPipeline *pipeline)
{
    vertex_input storage;
    const VkPipelineVertexInputStateCreateInfo vertices = vertex_state(&desc->layout, &storage);
    const VkPipelineRasterizationStateCreateInfo raster = raster_state(desc->state);
    const VkPipelineDepthStencilStateCreateInfo depth = depth_state(desc->state);
    const VkPipelineColorBlendAttachmentState attachment = blend_state(desc->state.blend);
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment,
    };
    const VkPipelineRenderingCreateInfo targets = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &vk->adapter.color_format,
        .depthAttachmentFormat = vk->adapter.depth_format,
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &targets,
        .stageCount = STAGE_COUNT,
        .pStages = stages,
        .pVertexInputState = &vertices,
        .pInputAssemblyState = &triangles,
        .pViewportState = &one_viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &one_sample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic_viewport,
        .layout = vk->pipelines.layout,
    };
    return vkCreateGraphicsPipelines(vk->device, vk->pipelines.cache, 1, &info, NULL, pipeline);
}

static bool create_stage(vulkan *vk, VkShaderStageFlagBits stage, const char *source,
                         VkPipelineShaderStageCreateInfo *info, q_error *error)
{
    *info = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .pName = "main",
    };
    return vulkan_shader_create(vk, stage, source, &info->module, error);
}

gpu_pipeline *vulkan_pipeline_create(gpu_backend *backend, const gpu_pipeline_desc *desc,
                                     q_error *error)
{
    vulkan *vk = vulkan_of(backend);
    VkPipelineShaderStageCreateInfo stages[STAGE_COUNT] = {0};
    VkPipeline handle;
    const bool made =
        create_stage(vk, VK_SHADER_STAGE_VERTEX_BIT, desc->vertex_shader, &stages[0], error) &&
        create_stage(vk, VK_SHADER_STAGE_FRAGMENT_BIT, desc->fragment_shader, &stages[1], error) &&
        vulkan_check(link_stages(vk, desc, stages, &handle), "make a pipeline", error);
    for (size_t i = 0; i < STAGE_COUNT; i++)
        vkDestroyShaderModule(vk->device, stages[i].module, NULL);
    if (!made)
        return NULL;
    vulkan_label(vk, VK_OBJECT_TYPE_PIPELINE, (uint64_t)handle, desc->label);
    vulkan_pipeline *pipeline = mem_new(vulkan_pipeline, 1);
    pipeline->handle = handle;
    return &pipeline->base;
}

void vulkan_pipeline_destroy(gpu_backend *backend, gpu_pipeline *pipeline)
{
    const vulkan_resource resource = {.pipeline = ((vulkan_pipeline *)pipeline)->handle};
    vulkan_queue_retire(&vulkan_of(backend)->queue, &resource);
    free(pipeline);
}
