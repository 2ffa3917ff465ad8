#include "renderer/vulkan/pass.h"

#include "base/maths.h"
#include "renderer/vulkan/buffer.h"
#include "renderer/vulkan/context.h"

typedef struct recorder {
    const vulkan_pipelines *pipelines;
    VkCommandBuffer commands;
    /* What is bound. */
    VkPipeline pipeline;
    const gpu_view *view;
    VkDescriptorImageInfo images[GPU_MAX_TEXTURES];
    VkBuffer streams[GPU_MAX_STREAMS], indices;
    VkDeviceSize offsets[GPU_MAX_STREAMS];
} recorder;

static const vulkan_buffer *buffer_of(gpu_slice slice)
{
    return (const vulkan_buffer *)slice.buffer;
}

static void bind_view(const recorder *state, const gpu_view *view)
{
    /* A negative height turns +Y up. */
    const VkViewport viewport = {
        .x = view->viewport.x,
        .y = view->viewport.y + view->viewport.height,
        .width = view->viewport.width,
        .height = -view->viewport.height,
        .minDepth = view->depth_near,
        .maxDepth = view->depth_far,
    };
    vkCmdSetViewport(state->commands, 0, 1, &viewport);
    if (view->uniforms.buffer)
        vkCmdBindDescriptorSets(state->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                state->pipelines->layout, VULKAN_VIEW_SET, 1,
                                &buffer_of(view->uniforms)->view_set, 1, &view->uniforms.offset);
}

static void bind_textures(recorder *state, const gpu_draw *draw)
{
    VkWriteDescriptorSet writes[GPU_MAX_TEXTURES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < draw->pipeline->desc.texture_count; i++) {
        const vulkan_texture *texture = (const vulkan_texture *)draw->textures[i];
        if (texture->resource.view == state->images[i].imageView)
            continue;
        state->images[i] = (VkDescriptorImageInfo){texture->sampler, texture->resource.view,
                                                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        writes[count++] = (VkWriteDescriptorSet){
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstBinding = i,
            .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            .pImageInfo = &state->images[i],
        };
    }
    if (count > 0)
        state->pipelines->push_descriptors(state->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                           state->pipelines->layout, VULKAN_TEXTURE_SET, count,
                                           writes);
}

static void bind_geometry(recorder *state, const gpu_draw *draw)
{
    for (uint32_t i = 0; i < GPU_MAX_STREAMS; i++) {
        if (draw->pipeline->desc.layout.streams[i].stride == 0)
            continue;
        VkBuffer stream = buffer_of(draw->streams[i])->resource.buffer;
        if (stream == state->streams[i] && draw->streams[i].offset == state->offsets[i])
            continue;
        state->streams[i] = stream;
        state->offsets[i] = draw->streams[i].offset;
        vkCmdBindVertexBuffers(state->commands, i, 1, &stream, &state->offsets[i]);
    }
    VkBuffer indices = buffer_of(draw->indices)->resource.buffer;
    if (indices != state->indices) {
        state->indices = indices;
        vkCmdBindIndexBuffer(state->commands, indices, 0, VK_INDEX_TYPE_UINT32);
    }
}

static void bind_pipeline(recorder *state, const gpu_draw *draw)
{
    VkPipeline pipeline = ((const vulkan_pipeline *)draw->pipeline)->handle;
    if (pipeline != state->pipeline) {
        state->pipeline = pipeline;
        vkCmdBindPipeline(state->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    }
}

static void record_draw(recorder *state, const gpu_draw *draw)
{
    bind_pipeline(state, draw);
    if (draw->view != state->view) {
        state->view = draw->view;
        bind_view(state, draw->view);
    }
    bind_textures(state, draw);
    bind_geometry(state, draw);
    vkCmdDrawIndexed(state->commands, draw->index_count, MAX(draw->instance_count, 1),
                     draw->indices.offset / sizeof(uint32_t), 0, 0);
}

static void begin_rendering(VkCommandBuffer commands, const vulkan_targets *targets, q_color clear)
{
    const VkRenderingAttachmentInfo color = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = targets->color->view,
        .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .clearValue.color.float32 = {clear.r, clear.g, clear.b, clear.a},
    };
    const VkRenderingAttachmentInfo depth = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = targets->depth->view,
        .imageLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .clearValue.depthStencil.depth = 1,
    };
    const VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = targets->size,
        .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = &color,
        .pDepthAttachment = &depth,
    };
    vkCmdBeginRendering(commands, &info);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}

void vulkan_pass_record(const vulkan *vk, VkCommandBuffer commands, const gpu_pass *pass,
                        const vulkan_targets *targets)
{
    const bool labelled = vk->instance.begin_label && pass->label;
    if (labelled) {
        const VkDebugUtilsLabelEXT label = {
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
            .pLabelName = pass->label,
        };
        vk->instance.begin_label(commands, &label);
    }
    const VkImageMemoryBarrier2 barriers[] = {
        vulkan_transition(targets->color->image, VULKAN_USE_OLD_COLOR, VULKAN_USE_COLOR),
        vulkan_transition(targets->depth->image, VULKAN_USE_OLD_DEPTH, VULKAN_USE_DEPTH),
    };
    vulkan_image_barriers(commands, barriers, COUNT_OF(barriers));

    recorder state = {.pipelines = &vk->pipelines, .commands = commands};
    /* Lavapipe learns the sample count from the first pipeline. If that comes after the clear, it
     * clears in a pass of its own, and each tile has left the cache by the time it is drawn. */
    if (pass->draw_count)
        bind_pipeline(&state, pass->draws);
    begin_rendering(commands, targets, pass->clear_color);
    for (size_t i = 0; i < pass->draw_count; i++)
        record_draw(&state, &pass->draws[i]);
    vkCmdEndRendering(commands);

    vulkan_image_barrier(commands, targets->color->image, VULKAN_USE_COLOR, targets->next_use);
    if (labelled)
        vk->instance.end_label(commands);
}
