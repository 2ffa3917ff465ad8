#include "renderer/scene/programs.h"

#include "base/maths.h"
#include "renderer/shadergen/shadergen.h"

enum { FIRST_CAPACITY = 128 };

static uint32_t key_of(feature_set features, gpu_state state)
{
    const uint32_t bits =
        state.blend << 3 | state.depth_test << 2 | state.depth_write << 1 | state.cull;
    return bits << FEATURE_COUNT | features;
}

static program *slot_for(const program_cache *cache, uint32_t key)
{
    const uint32_t golden_ratio = 0x9e3779b9;
    for (uint32_t at = key * golden_ratio >> 16;; at++) {
        program *slot = &cache->slots[at & (cache->capacity - 1)];
        if (slot->key == key || !slot->key)
            return slot;
    }
}

static void grow(program_cache *cache)
{
    const program_cache old = *cache;
    cache->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
    cache->slots = mem_new(program, cache->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *slot_for(cache, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

static bool make(program *made, gpu *device, feature_set features, gpu_state state, q_error *error)
{
    const gpu_language language = gpu_capabilities(device)->language;
    arena text = {0};
    recipe from = shadergen_recipe(features, language, &text);
    from.pipeline.state = state;
    made->pipeline = gpu_pipeline_create(device, &from.pipeline, error);
    arena_free(&text);
    for (int i = 0; i < GPU_MAX_TEXTURES; i++)
        made->roles[i] = from.roles[i];
    made->cpu_stage = language == GPU_LANGUAGE_NONE && features_need_cpu(features);
    return made->pipeline;
}

const program *programs_get(program_cache *cache, gpu *device, feature_set features,
                            gpu_state state, q_error *error)
{
    if (2 * cache->count >= cache->capacity)
        grow(cache);
    const uint32_t key = key_of(features, state);
    program *slot = slot_for(cache, key);
    if (!slot->key) {
        if (!make(slot, device, features, state, error))
            return NULL;
        slot->key = key;
        cache->count++;
    }
    return slot;
}

void programs_free(program_cache *cache, gpu *device)
{
    for (uint32_t i = 0; i < cache->capacity; i++)
        gpu_pipeline_destroy(device, cache->slots[i].pipeline);
    free(cache->slots);
    *cache = (program_cache){0};
}
