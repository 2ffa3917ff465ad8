/* The device's pipelines, each made once from its features and state. */
#ifndef RENDERER_SCENE_PROGRAMS_H
#define RENDERER_SCENE_PROGRAMS_H

#include "renderer/shadergen/features.h"

typedef struct program {
    uint32_t key; /* 0 in a free slot */
    gpu_pipeline *pipeline;
    texture_role roles[GPU_MAX_TEXTURES];
    bool cpu_stage; /* its vertices must be finished on the CPU */
} program;

/* A zeroed one is empty. */
typedef struct program_cache {
    program *slots;
    uint32_t count, capacity;
} program_cache;

/* Good until the next call. */
const program *programs_get(program_cache *cache, gpu *device, feature_set features,
                            gpu_state state, q_error *error);
void programs_free(program_cache *cache, gpu *device);

#endif
