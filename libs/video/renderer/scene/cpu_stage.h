/* What vertex shaders do, for a device without them: instances, poses, warp and sky. */
#ifndef RENDERER_SCENE_CPU_STAGE_H
#define RENDERER_SCENE_CPU_STAGE_H

#include "base/array.h"
#include "renderer/scene/geometry.h"
#include "renderer/shadergen/features.h"

/* A zeroed one is ready. Its arrays hold the last result, in world space. */
typedef struct cpu_stage {
    ARRAY(mesh_vertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(uint32_t) copies;  /* for each source vertex, where it went */
    ARRAY(uint32_t) sources; /* and the reverse */
} cpu_stage;

void cpu_stage_run(cpu_stage *stage, feature_set features, const view_uniforms *view,
                   const geometry *shape);
void cpu_stage_free(cpu_stage *stage);

#endif
