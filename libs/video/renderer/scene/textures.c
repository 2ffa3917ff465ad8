#include "renderer/scene/textures.h"

#include "base/maths.h"
#include "base/memory.h"

static gpu_sampler sampler_for(const loader *with, const material *loaded)
{
    gpu_sampler sampler = with->settings->texture_mode;
    sampler.clamp = loaded->clamp;
    if (loaded->filter == FILTER_MIPPED)
        sampler.anisotropy =
            MIN(with->settings->anisotropy, gpu_capabilities(with->device)->max_anisotropy);
    else
        sampler.mip_filter = GPU_MIP_NONE;
    if (loaded->filter == FILTER_CRISP)
        sampler.filter = GPU_NEAREST;
    if (loaded->filter == FILTER_SMOOTH)
        sampler.filter = GPU_LINEAR;
    return sampler;
}

static uint32_t fitted_side(const gpu_caps *caps, uint32_t side)
{
    return MIN(caps->any_texture_size ? side : power_of_two_above(side), caps->max_texture_size);
}

static void upload_levels(gpu *device, gpu_texture *texture, uint32_t layer, texels *image)
{
    texels_resize(image, texture->desc.width, texture->desc.height);
    for (uint32_t level = 0; level < texture->desc.levels; level++) {
        if (level)
            texels_halve(image);
        const gpu_upload upload = {.level = level,
                                   .layer = layer,
                                   .rect = {0, 0, image->width, image->height},
                                   .texels = image->pixels};
        gpu_texture_upload(device, texture, &upload);
    }
}

bool textures_upload(const loader *with, material_draft draft, const char *label, material *made,
                     q_error *error)
{
    const gpu_caps *caps = gpu_capabilities(with->device);
    const uint32_t layers = draft.material.features & FEATURE_LAYERED ? 2 : 1;
    gpu_texture_desc desc = {
        .label = label,
        .width = fitted_side(caps, draft.layers[0].width),
        .height = fitted_side(caps, draft.layers[0].height),
        .layers = layers > 1 && caps->language != GPU_LANGUAGE_NONE ? layers : 0,
        .sampler = sampler_for(with, &draft.material),
    };
    if (draft.material.filter == FILTER_MIPPED)
        desc.levels = 32 - (uint32_t)__builtin_clz(MAX(desc.width, desc.height));

    *made = draft.material;
    bool created = true;
    for (uint32_t layer = 0; layer < layers; layer++) {
        gpu_texture **texture = &made->textures[desc.layers ? 0 : layer];
        if (created && !*texture)
            created = (*texture = gpu_texture_create(with->device, &desc, error)) != NULL;
        if (created)
            upload_levels(with->device, *texture, desc.layers ? layer : 0, &draft.layers[layer]);
        free(draft.layers[layer].pixels);
    }
    return created;
}

void textures_set_filter(const loader *with, const material *loaded)
{
    for (size_t i = 0; i < COUNT_OF(loaded->textures) && loaded->textures[i]; i++)
        gpu_texture_set_sampler(with->device, loaded->textures[i], sampler_for(with, loaded));
}

void textures_release(gpu *device, material *loaded)
{
    for (size_t i = 0; i < COUNT_OF(loaded->textures); i++)
        gpu_texture_destroy(device, loaded->textures[i]);
    *loaded = (material){0};
}
