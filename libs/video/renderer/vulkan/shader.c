#include "renderer/vulkan/shader.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <glslang/build_info.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "renderer/vulkan/context.h"

enum {
    SPIRV_MAGIC = 0x07230203,
    SPIRV_HEADER_WORDS = 5,
    /* From SPIR-V 1.6 on, `discard` would need a device feature of its own. */
    SPIRV_TARGET = GLSLANG_TARGET_SPV_1_5,
    COMPILER_VERSION =
        GLSLANG_VERSION_MAJOR << 16 | GLSLANG_VERSION_MINOR << 8 | GLSLANG_VERSION_PATCH,
    MESSAGES = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
};

typedef ARRAY(uint32_t) spirv;

void vulkan_compiler_close(vulkan_compiler *compiler)
{
    if (compiler->started)
        glslang_finalize_process();
}

vulkan_cache_key vulkan_cache_key_for(q_bytes origin, uint64_t version, const char *extension)
{
    const XXH128_hash_t hash = XXH3_128bits_withSeed(origin.data, origin.size, version);
    vulkan_cache_key key;
    snprintf(key.text, sizeof key.text, "vulkan-%016" PRIx64 "%016" PRIx64 ".%s", hash.high64,
             hash.low64, extension);
    return key;
}

/* The first line of a log names the line of the source and the cause. */
static bool compile_error(const char *log, q_error *error)
{
    return error_set(error, "%.*s", (int)strcspn(log, "\n"), log);
}

static bool generate(glslang_shader_t *shader, glslang_stage_t stage, spirv *code, q_error *error)
{
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    const bool linked = glslang_program_link(program, MESSAGES) ||
                        compile_error(glslang_program_get_info_log(program), error);
    if (linked) {
        glslang_program_SPIRV_generate(program, stage);
        const size_t words = glslang_program_SPIRV_get_size(program);
        glslang_program_SPIRV_get(program, array_extend(code, words));
    }
    glslang_program_delete(program);
    return linked;
}

static bool compile(vulkan_compiler *compiler, glslang_stage_t stage, const char *source,
                    spirv *code, q_error *error)
{
    if (!compiler->started && !glslang_initialize_process())
        return error_set(error, "glslang did not start");
    compiler->started = true;

    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = stage,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_3,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = (glslang_target_language_version_t)SPIRV_TARGET,
        .code = source,
        .default_version = 450,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = (glslang_messages_t)MESSAGES,
        .resource = glslang_default_resource(),
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    const bool compiled =
        glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input)
            ? generate(shader, stage, code, error)
            : compile_error(glslang_shader_get_info_log(shader), error);
    glslang_shader_delete(shader);
    return compiled;
}

/* Copies the blob, which may not be aligned. */
static bool load_cached(const q_host *host, const char *key, spirv *code)
{
    const q_bytes blob = host->cache_load ? host->cache_load(host->context, key) : (q_bytes){0};
    const uint32_t magic = SPIRV_MAGIC;
    const size_t words = blob.size / sizeof magic;
    if (words <= SPIRV_HEADER_WORDS || blob.size % sizeof magic != 0 ||
        memcmp(blob.data, &magic, sizeof magic) != 0)
        return false;
    memcpy(array_extend(code, words), blob.data, blob.size);
    return true;
}

static bool obtain(vulkan *vk, bool vertex, const char *source, spirv *code, q_error *error)
{
    const q_host *host = vk->host;
    const vulkan_cache_key key = vulkan_cache_key_for(
        (q_bytes){(const uint8_t *)source, strlen(source)},
        (uint64_t)SPIRV_TARGET << 32 | COMPILER_VERSION, vertex ? "vert.spv" : "frag.spv");
    if (load_cached(host, key.text, code))
        return true;
    if (!compile(&vk->pipelines.compiler, vertex ? GLSLANG_STAGE_VERTEX : GLSLANG_STAGE_FRAGMENT,
                 source, code, error))
        return error_prefix(error, "%s shader", vertex ? "vertex" : "fragment");
    if (host->cache_store)
        host->cache_store(host->context, key.text,
                          (q_bytes){(const uint8_t *)code->items, code->count * sizeof(uint32_t)});
    return true;
}

bool vulkan_shader_create(vulkan *vk, VkShaderStageFlagBits stage, const char *source,
                          VkShaderModule *module, q_error *error)
{
    spirv code = {0};
    bool made = obtain(vk, stage == VK_SHADER_STAGE_VERTEX_BIT, source, &code, error);
    if (made) {
        const VkShaderModuleCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
            .codeSize = code.count * sizeof(uint32_t),
            .pCode = code.items,
        };
        made = vulkan_check(vkCreateShaderModule(vk->device, &info, NULL, module), "load a shader",
                            error);
    }
    array_free(&code);
    return made;
}
