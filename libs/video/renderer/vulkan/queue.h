/* Work goes to the device in batches, which take turns. A batch is a frame with the uploads
 * before it, or uploads alone when they have filled its staging buffer. */
#ifndef RENDERER_VULKAN_QUEUE_H
#define RENDERER_VULKAN_QUEUE_H

#include "renderer/vulkan/resource.h"

enum { VULKAN_STAGING_BYTES = 2 << 20 };

/* A batch's command buffers, in the order they run. They are apart because lavapipe waits for all
 * drawing at any barrier but a command buffer's first and last. */
typedef enum vulkan_phase { VULKAN_UPLOADS, VULKAN_DRAWS, VULKAN_PHASE_COUNT } vulkan_phase;

typedef struct vulkan_batch {
    VkCommandPool pool;
    VkCommandBuffer commands[VULKAN_PHASE_COUNT];
    bool begun[VULKAN_PHASE_COUNT];
    VkFence fence;
    bool submitted;
    vulkan_resource staging;
    size_t staged; /* bytes */
    ARRAY(vulkan_resource) retired;
} vulkan_batch;

typedef struct vulkan_queue {
    VkQueue handle;
    vulkan_batch batches[GPU_FRAMES_IN_FLIGHT];
    uint32_t current;
    VkResult failure; /* the first; nothing is recorded or submitted after it */
} vulkan_queue;

typedef struct vulkan_staging {
    VkCommandBuffer commands; /* for the copy */
    VkBuffer buffer;
    VkDeviceSize offset;
    uint8_t *mapped;
} vulkan_staging;

bool vulkan_queue_open(vulkan *vk, q_error *error);
/* The device must be idle. */
void vulkan_queue_close(vulkan *vk);

/* One of the current batch's command buffers, recording; NULL on failure. */
VkCommandBuffer vulkan_queue_commands(vulkan *vk, vulkan_phase phase, q_error *error);
/* At most VULKAN_STAGING_BYTES. Submits the current batch first if that has no room. */
bool vulkan_queue_stage(vulkan *vk, size_t size, vulkan_staging *staging, q_error *error);
/* Submits the current batch and waits until the oldest is done. The semaphores are those of a
 * swapchain image, or both null. */
bool vulkan_queue_submit(vulkan *vk, VkSemaphore acquired, VkSemaphore drawn, q_error *error);
/* Submits the current batch and waits until all are done. */
bool vulkan_queue_finish(vulkan *vk, q_error *error);

/* Frees the resource once the current batch is done. */
void vulkan_queue_retire(vulkan_queue *queue, const vulkan_resource *resource);
bool vulkan_queue_has_retired(const vulkan_queue *queue);

#endif
