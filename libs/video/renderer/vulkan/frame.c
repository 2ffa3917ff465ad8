#include "renderer/vulkan/frame.h"

#include "base/maths.h"
#include "renderer/vulkan/context.h"
#include "renderer/vulkan/pass.h"

static const VkImageSubresourceLayers first_level = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT,
                                                     .layerCount = 1};

/* Where the last pass's picture goes. */
typedef struct destination {
    VkExtent2D size;
    const vulkan_window_image *image; /* or NULL */
    bool by_canvas, by_host, read_back;
} destination;

void vulkan_frame_images_close(vulkan *vk)
{
    vulkan_resource_free(vk, &vk->images.depth.resource);
    vulkan_resource_free(vk, &vk->images.canvas.resource);
    vulkan_resource_free(vk, &vk->images.spare_depth.resource);
    vulkan_resource_free(vk, &vk->images.readback.resource);
}

/* A width of 0 leaves no image. */
static bool fit_target(vulkan *vk, vulkan_frame_image *target, gpu_format format, VkExtent2D size,
                       q_error *error)
{
    if (vulkan_sizes_equal(target->size, size))
        return true;
    if (target->resource.image)
        vulkan_queue_retire(&vk->queue, &target->resource);
    *target = (vulkan_frame_image){0};
    const gpu_texture_desc desc = {
        .label = "window",
        .format = format,
        .width = size.width,
        .height = size.height,
        .levels = 1,
    };
    if (size.width > 0 && !vulkan_resource_image(vk, &target->resource, &desc, error))
        return false;
    target->size = size;
    return true;
}

/* Each frame that uses it is waited for, so it is never in flight here. */
static bool fit_readback(vulkan *vk, VkExtent2D size, q_error *error)
{
    vulkan_frame_image *readback = &vk->images.readback;
    if (vulkan_sizes_equal(readback->size, size))
        return true;
    vulkan_resource_free(vk, &readback->resource);
    *readback = (vulkan_frame_image){0};
    const VkDeviceSize bytes = (VkDeviceSize)size.width * size.height * sizeof(q_rgba);
    if (bytes &&
        !vulkan_resource_buffer(vk, &readback->resource, bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                VULKAN_MEMORY_READBACK, error))
        return false;
    readback->size = size;
    return true;
}

/* A device that is the processor has its pixels in memory anyway. Only a swapchain can wait for the
 * display. */
static bool host_shows_frame(const vulkan *vk, const gpu_frame *frame)
{
    return vk->host->vulkan_show_pixels && !frame->vsync &&
           vk->adapter.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU &&
           vk->adapter.color_format == VK_FORMAT_B8G8R8A8_UNORM;
}

static VkExtent2D spare_depth_size(const gpu_frame *frame)
{
    VkExtent2D size = {0};
    for (size_t i = 0; i < frame->pass_count; i++) {
        const gpu_pass *pass = &frame->passes[i];
        if (pass->color && !pass->depth)
            size = (VkExtent2D){MAX(size.width, pass->color->desc.width),
                                MAX(size.height, pass->color->desc.height)};
    }
    return size;
}

static bool prepare(vulkan *vk, const gpu_frame *frame, destination *to, q_error *error)
{
    const uint32_t limit = vk->base.caps.max_texture_size;
    if (frame->width > limit || frame->height > limit)
        return error_set(error,
                         "Vulkan cannot draw %u x %u pixels: the device's limit is %u a side",
                         frame->width, frame->height, limit);
    to->size = (VkExtent2D){frame->width, frame->height};
    to->by_host = host_shows_frame(vk, frame);
    to->read_back = to->by_host || frame->capture;
    if (!to->by_host && !vulkan_swapchain_acquire(vk, frame, &to->image, error))
        return false;
    to->by_canvas = !vk->swapchain.surface || to->read_back ||
                    (to->image && !vulkan_sizes_equal(vk->swapchain.size, to->size));
    return fit_target(vk, &vk->images.depth, GPU_FORMAT_DEPTH, to->size, error) &&
           fit_target(vk, &vk->images.spare_depth, GPU_FORMAT_DEPTH, spare_depth_size(frame),
                      error) &&
           fit_target(vk, &vk->images.canvas, GPU_FORMAT_COLOR,
                      to->by_canvas ? to->size : (VkExtent2D){0}, error) &&
           fit_readback(vk, to->read_back ? to->size : (VkExtent2D){0}, error);
}

static void record_readback(VkCommandBuffer commands, const vulkan_frame_images *images)
{
    const VkBufferImageCopy region = {
        .imageSubresource = first_level,
        .imageExtent = {images->canvas.size.width, images->canvas.size.height, 1},
    };
    vulkan_copy_barrier(commands, VK_PIPELINE_STAGE_2_COPY_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT);
    vkCmdCopyImageToBuffer(commands, images->canvas.resource.image,
                           VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, images->readback.resource.buffer,
                           1, &region);
    vulkan_copy_barrier(commands, VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
}

static void record_stretch(VkCommandBuffer commands, const vulkan_frame_image *canvas,
                           VkImage image, VkExtent2D size)
{
    const VkImageBlit region = {
        .srcSubresource = first_level,
        .srcOffsets[1] = {canvas->size.width, canvas->size.height, 1},
        .dstSubresource = first_level,
        .dstOffsets[1] = {size.width, size.height, 1},
    };
    vulkan_image_barrier(commands, image, VULKAN_USE_OLD_COLOR, VULKAN_USE_WRITTEN);
    vkCmdBlitImage(commands, canvas->resource.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region, VK_FILTER_NEAREST);
    vulkan_image_barrier(commands, image, VULKAN_USE_WRITTEN, VULKAN_USE_PRESENTED);
}

static void record_window_pass(const vulkan *vk, VkCommandBuffer commands, const gpu_pass *pass,
                               const destination *to)
{
    const vulkan_frame_image *canvas = &vk->images.canvas;
    const vulkan_resource *depth = &vk->images.depth.resource;
    if (to->by_canvas) {
        vulkan_pass_record(vk, commands, pass,
                           &(vulkan_targets){&canvas->resource, depth, to->size, VULKAN_USE_READ});
        if (to->read_back)
            record_readback(commands, &vk->images);
        if (to->image)
            record_stretch(commands, canvas, to->image->resource.image, vk->swapchain.size);
    } else if (to->image) {
        vulkan_pass_record(
            vk, commands, pass,
            &(vulkan_targets){&to->image->resource, depth, to->size, VULKAN_USE_PRESENTED});
    }
}

static void record_texture_pass(const vulkan *vk, VkCommandBuffer commands, const gpu_pass *pass)
{
    const vulkan_targets targets = {
        .color = &((const vulkan_texture *)pass->color)->resource,
        .depth = pass->depth ? &((const vulkan_texture *)pass->depth)->resource
                             : &vk->images.spare_depth.resource,
        .size = {pass->color->desc.width, pass->color->desc.height},
        .next_use = VULKAN_USE_SAMPLED,
    };
    vulkan_pass_record(vk, commands, pass, &targets);
}

static bool draw(vulkan *vk, const gpu_frame *frame, const destination *to, q_error *error)
{
    VkCommandBuffer commands = vulkan_queue_commands(vk, VULKAN_DRAWS, error);
    if (!commands)
        return false;
    const size_t last = frame->pass_count - 1;
    for (size_t i = 0; i < last; i++)
        record_texture_pass(vk, commands, &frame->passes[i]);
    record_window_pass(vk, commands, &frame->passes[last], to);

    if (!to->image)
        return vulkan_queue_submit(vk, VK_NULL_HANDLE, VK_NULL_HANDLE, error);
    return vulkan_queue_submit(vk, to->image->acquired, to->image->drawn, error) &&
           vulkan_swapchain_present(vk, to->image, error);
}

static void capture(const vulkan *vk, q_rgba *pixels)
{
    const vulkan_frame_image *readback = &vk->images.readback;
    const size_t red = vk->adapter.color_format == VK_FORMAT_B8G8R8A8_UNORM ? 2 : 0;
    const uint8_t *texel = readback->resource.allocation.mapped;
    const size_t count = (size_t)readback->size.width * readback->size.height;
    for (size_t i = 0; i < count; i++, texel += sizeof(q_rgba))
        pixels[i] = (q_rgba){texel[red], texel[1], texel[2 - red], UINT8_MAX};
}

bool vulkan_frame_submit(gpu_backend *backend, const gpu_frame *frame, q_error *error)
{
    vulkan *vk = vulkan_of(backend);
    destination to = {0};
    if (!prepare(vk, frame, &to, error) || !draw(vk, frame, &to, error) ||
        (to.read_back && !vulkan_queue_finish(vk, error)))
        return false;
    if (frame->capture)
        capture(vk, frame->capture);
    if (to.by_host)
        vk->host->vulkan_show_pixels(vk->host->context,
                                     vk->images.readback.resource.allocation.mapped, frame->width,
                                     frame->height);
    return true;
}
