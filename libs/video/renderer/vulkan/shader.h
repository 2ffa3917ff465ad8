/* GLSL to shader modules, by way of the host's cache of SPIR-V. */
#ifndef RENDERER_VULKAN_SHADER_H
#define RENDERER_VULKAN_SHADER_H

#include "renderer/vulkan/instance.h"

typedef struct vulkan_compiler {
    bool started; /* at the first source that the cache lacks, because starting is slow */
} vulkan_compiler;

typedef struct vulkan_cache_key {
    char text[64];
} vulkan_cache_key;

void vulkan_compiler_close(vulkan_compiler *compiler);

/* For the vertex or the fragment stage. The caller destroys the module. */
bool vulkan_shader_create(vulkan *vk, VkShaderStageFlagBits stage, const char *source,
                          VkShaderModule *module, q_error *error);

/* Names a blob in the host's cache after what it was made from. */
vulkan_cache_key vulkan_cache_key_for(q_bytes origin, uint64_t version, const char *extension);

#endif
