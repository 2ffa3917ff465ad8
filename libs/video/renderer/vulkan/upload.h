/* Copies into buffers and textures, through the current batch's staging buffer.
 *
 * Between batches every texture is ready for sampling. One that is uploaded to becomes writable
 * at its first copy, and all go back together in one barrier at the end. */
#ifndef RENDERER_VULKAN_UPLOAD_H
#define RENDERER_VULKAN_UPLOAD_H

#include "renderer/vulkan/texture.h"

enum { VULKAN_UNORDERED_COPIES = 128 };

typedef struct vulkan_image_copy {
    VkImage image;
    uint32_t level, layer;
    q_rect rect;
} vulkan_image_copy;

typedef struct vulkan_uploads {
    uint64_t ended; /* how many batches have had uploads */
    bool wrote_buffers;
    ARRAY(VkImageMemoryBarrier2) closing;
    /* Those since the last barrier, which the device may run in any order. */
    vulkan_image_copy unordered[VULKAN_UNORDERED_COPIES];
    size_t unordered_count;
} vulkan_uploads;

void vulkan_uploads_close(vulkan_uploads *uploads);
/* Makes a batch's uploads visible to all later draws. */
void vulkan_uploads_end(vulkan_uploads *uploads, VkCommandBuffer commands);

/* Of vertices or indices that no draw has used yet. */
bool vulkan_upload_buffer(vulkan *vk, VkBuffer buffer, q_bytes data, q_error *error);
/* Makes a new texture fit for sampling, whether or not texels follow. */
bool vulkan_upload_prepare(vulkan *vk, vulkan_texture *texture, gpu_format format, q_error *error);
bool vulkan_upload_texture(gpu_backend *backend, gpu_texture *texture, const gpu_upload *upload,
                           q_error *error);

#endif
