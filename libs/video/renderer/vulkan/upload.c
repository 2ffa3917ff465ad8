#include "renderer/vulkan/upload.h"

#include <string.h>

#include "base/maths.h"
#include "renderer/vulkan/context.h"

void vulkan_uploads_close(vulkan_uploads *uploads)
{
    array_free(&uploads->closing);
}

void vulkan_uploads_end(vulkan_uploads *uploads, VkCommandBuffer commands)
{
    if (uploads->wrote_buffers)
        vulkan_copy_barrier(commands, VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT,
                            VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_2_INDEX_READ_BIT);
    if (uploads->closing.count > 0)
        vulkan_image_barriers(commands, uploads->closing.items, uploads->closing.count);
    uploads->wrote_buffers = false;
    uploads->closing.count = 0;
    uploads->unordered_count = 0;
    uploads->ended++;
}

bool vulkan_upload_buffer(vulkan *vk, VkBuffer buffer, q_bytes data, q_error *error)
{
    for (size_t done = 0; done < data.size; done += VULKAN_STAGING_BYTES) {
        const size_t size = MIN(data.size - done, VULKAN_STAGING_BYTES);
        vulkan_staging staging;
        if (!vulkan_queue_stage(vk, size, &staging, error))
            return false;
        memcpy(staging.mapped, data.data + done, size);
        const VkBufferCopy region = {.srcOffset = staging.offset, .dstOffset = done, .size = size};
        vkCmdCopyBuffer(staging.commands, staging.buffer, buffer, 1, &region);
        vk->uploads.wrote_buffers = true;
    }
    return true;
}

static void make_writable(vulkan_uploads *uploads, VkCommandBuffer commands,
                          vulkan_texture *texture, vulkan_use from)
{
    if (texture->writable_until > uploads->ended)
        return;
    texture->writable_until = uploads->ended + 1;
    VkImage image = texture->resource.image;
    vulkan_image_barrier(commands, image, from, VULKAN_USE_WRITTEN);
    array_push(&uploads->closing, vulkan_transition(image, VULKAN_USE_WRITTEN, VULKAN_USE_SAMPLED));
}

bool vulkan_upload_prepare(vulkan *vk, vulkan_texture *texture, gpu_format format, q_error *error)
{
    if (format == GPU_FORMAT_DEPTH)
        return true;
    VkCommandBuffer commands = vulkan_queue_commands(vk, VULKAN_UPLOADS, error);
    if (!commands)
        return false;
    if (format == GPU_FORMAT_COLOR)
        vulkan_image_barrier(commands, texture->resource.image, VULKAN_USE_NONE,
                             VULKAN_USE_SAMPLED);
    else
        make_writable(&vk->uploads, commands, texture, VULKAN_USE_NONE);
    return true;
}

static bool copies_overlap(const vulkan_image_copy *a, const vulkan_image_copy *b)
{
    return a->image == b->image && a->level == b->level && a->layer == b->layer &&
           a->rect.x < b->rect.x + b->rect.width && b->rect.x < a->rect.x + a->rect.width &&
           a->rect.y < b->rect.y + b->rect.height && b->rect.y < a->rect.y + a->rect.height;
}

/* Sees that of two copies to the same texels, the later wins. */
static void order_copy(vulkan_uploads *uploads, VkCommandBuffer commands,
                       const vulkan_image_copy *copy)
{
    bool needs_barrier = uploads->unordered_count == VULKAN_UNORDERED_COPIES;
    for (size_t i = 0; i < uploads->unordered_count && !needs_barrier; i++)
        needs_barrier = copies_overlap(&uploads->unordered[i], copy);
    if (needs_barrier) {
        vulkan_copy_barrier(commands, VK_PIPELINE_STAGE_2_COPY_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT);
        uploads->unordered_count = 0;
    }
    uploads->unordered[uploads->unordered_count++] = *copy;
}

static void record_copy(const vulkan_staging *staging, const vulkan_image_copy *copy)
{
    const VkBufferImageCopy region = {
        .bufferOffset = staging->offset,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, copy->level, copy->layer, 1},
        .imageOffset = {copy->rect.x, copy->rect.y, 0},
        .imageExtent = {copy->rect.width, copy->rect.height, 1},
    };
    vkCmdCopyBufferToImage(staging->commands, staging->buffer, copy->image,
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
}

bool vulkan_upload_texture(gpu_backend *backend, gpu_texture *texture, const gpu_upload *upload,
                           q_error *error)
{
    vulkan *vk = vulkan_of(backend);
    vulkan_texture *target = (vulkan_texture *)texture;
    const size_t texel_size = gpu_texel_size(texture->desc.format);
    const size_t row_size = upload->rect.width * texel_size;
    const size_t pitch = upload->row_length * texel_size;
    const int32_t rows_at_once = VULKAN_STAGING_BYTES / row_size;

    for (int32_t done = 0; done < upload->rect.height; done += rows_at_once) {
        vulkan_image_copy copy = {target->resource.image, upload->level, upload->layer,
                                  upload->rect};
        copy.rect.y += done;
        copy.rect.height = MIN(upload->rect.height - done, rows_at_once);
        vulkan_staging staging;
        if (!vulkan_queue_stage(vk, copy.rect.height * row_size, &staging, error))
            return false;
        const uint8_t *texels = (const uint8_t *)upload->texels + done * pitch;
        for (int32_t row = 0; row < copy.rect.height; row++)
            memcpy(staging.mapped + row * row_size, texels + row * pitch, row_size);
        make_writable(&vk->uploads, staging.commands, target, VULKAN_USE_SAMPLED);
        order_copy(&vk->uploads, staging.commands, &copy);
        record_copy(&staging, &copy);
    }
    return true;
}
