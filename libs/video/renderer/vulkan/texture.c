#include "renderer/vulkan/texture.h"

#include "base/maths.h"
#include "renderer/vulkan/context.h"

/* Drops differences that no picture shows, which also bounds the number of samplers. */
static gpu_sampler plainest_sampler(const gpu_texture_desc *texture)
{
    gpu_sampler sampler = texture->sampler;
    sampler.anisotropy = floorf(sampler.anisotropy);
    if (texture->levels == 1)
        sampler.mip_filter = GPU_MIP_NONE;
    return sampler;
}

static bool samplers_equal(gpu_sampler a, gpu_sampler b)
{
    return a.filter == b.filter && a.mip_filter == b.mip_filter && a.clamp == b.clamp &&
           a.anisotropy == b.anisotropy;
}

static VkResult create_sampler(const vulkan *vk, gpu_sampler desc, VkSampler *sampler)
{
    const VkFilter filter = desc.filter == GPU_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    const VkSamplerAddressMode address =
        desc.clamp ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE : VK_SAMPLER_ADDRESS_MODE_REPEAT;
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = desc.mip_filter == GPU_MIP_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                        : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = address,
        .addressModeV = address,
        .addressModeW = address,
        .anisotropyEnable = desc.anisotropy > 1,
        .maxAnisotropy = desc.anisotropy,
        /* With exactly 0, lavapipe works out no level of detail at all. */
        .maxLod = desc.mip_filter == GPU_MIP_NONE ? 0 : VK_LOD_CLAMP_NONE,
    };
    return vkCreateSampler(vk->device, &info, NULL, sampler);
}

static bool find_sampler(vulkan *vk, const gpu_texture_desc *texture, VkSampler *found,
                         q_error *error)
{
    vulkan_sampler wanted = {.desc = plainest_sampler(texture)};
    ARRAY_EACH (sampler, &vk->samplers) {
        if (samplers_equal(sampler->desc, wanted.desc)) {
            *found = sampler->handle;
            return true;
        }
    }
    if (!vulkan_check(create_sampler(vk, wanted.desc, &wanted.handle), "make a sampler", error))
        return false;
    array_push(&vk->samplers, wanted);
    *found = wanted.handle;
    return true;
}

void vulkan_samplers_close(vulkan *vk)
{
    ARRAY_EACH (sampler, &vk->samplers)
        vkDestroySampler(vk->device, sampler->handle, NULL);
    array_free(&vk->samplers);
}

gpu_texture *vulkan_texture_create(gpu_backend *backend, const gpu_texture_desc *desc,
                                   q_error *error)
{
    vulkan *vk = vulkan_of(backend);
    vulkan_texture *texture = mem_new(vulkan_texture, 1);
    if (vulkan_resource_image(vk, &texture->resource, desc, error) &&
        find_sampler(vk, desc, &texture->sampler, error) &&
        vulkan_upload_prepare(vk, texture, desc->format, error))
        return &texture->base;
    vulkan_texture_destroy(backend, &texture->base);
    return NULL;
}

bool vulkan_texture_set_sampler(gpu_backend *backend, gpu_texture *texture, q_error *error)
{
    return find_sampler(vulkan_of(backend), &texture->desc, &((vulkan_texture *)texture)->sampler,
                        error);
}

void vulkan_texture_destroy(gpu_backend *backend, gpu_texture *texture)
{
    vulkan_queue_retire(&vulkan_of(backend)->queue, &((vulkan_texture *)texture)->resource);
    free(texture);
}
