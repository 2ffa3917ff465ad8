#include "renderer/vulkan/queue.h"

#include "renderer/vulkan/context.h"

enum { STAGING_ALIGNMENT = 16 }; /* a multiple of every texel's size */

static vulkan_batch *current_batch(vulkan_queue *queue)
{
    return &queue->batches[queue->current];
}

static bool healthy(const vulkan_queue *queue, q_error *error)
{
    return vulkan_check(queue->failure, "draw", error);
}

static VkResult create_batch(const vulkan *vk, vulkan_batch *batch)
{
    const VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = vk->adapter.queue_family,
    };
    VkResult result = vkCreateCommandPool(vk->device, &pool, NULL, &batch->pool);
    if (result != VK_SUCCESS)
        return result;
    const VkCommandBufferAllocateInfo buffers = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = batch->pool,
        .commandBufferCount = VULKAN_PHASE_COUNT,
    };
    result = vkAllocateCommandBuffers(vk->device, &buffers, batch->commands);
    if (result != VK_SUCCESS)
        return result;
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return vkCreateFence(vk->device, &fence, NULL, &batch->fence);
}

bool vulkan_queue_open(vulkan *vk, q_error *error)
{
    vkGetDeviceQueue(vk->device, vk->adapter.queue_family, 0, &vk->queue.handle);
    for (size_t i = 0; i < GPU_FRAMES_IN_FLIGHT; i++) {
        vulkan_batch *batch = &vk->queue.batches[i];
        if (!vulkan_check(create_batch(vk, batch), "make command buffers", error) ||
            !vulkan_resource_buffer(vk, &batch->staging, VULKAN_STAGING_BYTES,
                                    VK_BUFFER_USAGE_TRANSFER_SRC_BIT, VULKAN_MEMORY_STAGING, error))
            return false;
    }
    return true;
}

static void free_retired(vulkan *vk, vulkan_batch *batch)
{
    ARRAY_EACH (resource, &batch->retired)
        vulkan_resource_free(vk, resource);
    batch->retired.count = 0;
}

void vulkan_queue_close(vulkan *vk)
{
    for (size_t i = 0; i < GPU_FRAMES_IN_FLIGHT; i++) {
        vulkan_batch *batch = &vk->queue.batches[i];
        vkDestroyCommandPool(vk->device, batch->pool, NULL);
        vkDestroyFence(vk->device, batch->fence, NULL);
        vulkan_resource_free(vk, &batch->staging);
        free_retired(vk, batch);
        array_free(&batch->retired);
    }
}

VkCommandBuffer vulkan_queue_commands(vulkan *vk, vulkan_phase phase, q_error *error)
{
    vulkan_queue *queue = &vk->queue;
    vulkan_batch *batch = current_batch(queue);
    if (!queue->failure && !batch->begun[phase]) {
        const VkCommandBufferBeginInfo info = {
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
        };
        queue->failure = vkBeginCommandBuffer(batch->commands[phase], &info);
        batch->begun[phase] = true;
    }
    return healthy(queue, error) ? batch->commands[phase] : NULL;
}

bool vulkan_queue_stage(vulkan *vk, size_t size, vulkan_staging *staging, q_error *error)
{
    if (current_batch(&vk->queue)->staged + size > VULKAN_STAGING_BYTES &&
        !vulkan_queue_submit(vk, VK_NULL_HANDLE, VK_NULL_HANDLE, error))
        return false;
    vulkan_batch *batch = current_batch(&vk->queue);
    *staging = (vulkan_staging){
        .commands = vulkan_queue_commands(vk, VULKAN_UPLOADS, error),
        .buffer = batch->staging.buffer,
        .offset = batch->staged,
        .mapped = batch->staging.allocation.mapped + batch->staged,
    };
    batch->staged += (size + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
    return staging->commands != NULL;
}

static VkSemaphoreSubmitInfo semaphore_info(VkSemaphore semaphore)
{
    return (VkSemaphoreSubmitInfo){
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
        .semaphore = semaphore,
        .stageMask = VULKAN_ACQUIRE_STAGES,
    };
}

static VkResult submit_batch(vulkan *vk, vulkan_batch *batch, VkSemaphore acquired,
                             VkSemaphore drawn)
{
    if (batch->begun[VULKAN_UPLOADS])
        vulkan_uploads_end(&vk->uploads, batch->commands[VULKAN_UPLOADS]);
    VkCommandBufferSubmitInfo buffers[VULKAN_PHASE_COUNT];
    uint32_t buffer_count = 0;
    for (size_t phase = 0; phase < VULKAN_PHASE_COUNT; phase++) {
        if (!batch->begun[phase])
            continue;
        batch->begun[phase] = false;
        const VkResult result = vkEndCommandBuffer(batch->commands[phase]);
        if (result != VK_SUCCESS)
            return result;
        buffers[buffer_count++] = (VkCommandBufferSubmitInfo){
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
            .commandBuffer = batch->commands[phase],
        };
    }
    const VkSemaphoreSubmitInfo wait = semaphore_info(acquired), signal = semaphore_info(drawn);
    const VkSubmitInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = acquired != VK_NULL_HANDLE,
        .pWaitSemaphoreInfos = &wait,
        .commandBufferInfoCount = buffer_count,
        .pCommandBufferInfos = buffers,
        .signalSemaphoreInfoCount = drawn != VK_NULL_HANDLE,
        .pSignalSemaphoreInfos = &signal,
    };
    batch->submitted = true;
    return vkQueueSubmit2(vk->queue.handle, 1, &info, batch->fence);
}

/* Waits until a batch is done, and makes it ready for more. */
static VkResult recycle(vulkan *vk, vulkan_batch *batch)
{
    if (!batch->submitted)
        return VK_SUCCESS;
    VkResult result = vkWaitForFences(vk->device, 1, &batch->fence, VK_TRUE, UINT64_MAX);
    if (result == VK_SUCCESS)
        result = vkResetFences(vk->device, 1, &batch->fence);
    if (result == VK_SUCCESS)
        result = vkResetCommandPool(vk->device, batch->pool, 0);
    if (result != VK_SUCCESS)
        return result;
    free_retired(vk, batch);
    batch->submitted = false;
    batch->staged = 0;
    return VK_SUCCESS;
}

bool vulkan_queue_submit(vulkan *vk, VkSemaphore acquired, VkSemaphore drawn, q_error *error)
{
    vulkan_queue *queue = &vk->queue;
    if (!queue->failure)
        queue->failure = submit_batch(vk, current_batch(queue), acquired, drawn);
    if (!queue->failure) {
        queue->current = (queue->current + 1) % GPU_FRAMES_IN_FLIGHT;
        queue->failure = recycle(vk, current_batch(queue));
    }
    return healthy(queue, error);
}

bool vulkan_queue_finish(vulkan *vk, q_error *error)
{
    vulkan_queue *queue = &vk->queue;
    if (!vulkan_queue_submit(vk, VK_NULL_HANDLE, VK_NULL_HANDLE, error))
        return false;
    for (size_t i = 1; i < GPU_FRAMES_IN_FLIGHT && !queue->failure; i++)
        queue->failure = recycle(vk, &queue->batches[(queue->current + i) % GPU_FRAMES_IN_FLIGHT]);
    return healthy(queue, error);
}

void vulkan_queue_retire(vulkan_queue *queue, const vulkan_resource *resource)
{
    array_push(&current_batch(queue)->retired, *resource);
}

bool vulkan_queue_has_retired(const vulkan_queue *queue)
{
    for (size_t i = 0; i < GPU_FRAMES_IN_FLIGHT; i++)
        if (queue->batches[i].retired.count > 0)
            return true;
    return false;
}
