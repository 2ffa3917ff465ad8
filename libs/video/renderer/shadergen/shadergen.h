/* From a set of features to a pipeline: GLSL, or combiners. */
#ifndef RENDERER_SHADERGEN_SHADERGEN_H
#define RENDERER_SHADERGEN_SHADERGEN_H

#include "base/arena.h"
#include "renderer/shadergen/features.h"

/* The recipe's text goes in `pool`. Fixed function always reads a stream of mesh_vertex. */
recipe shadergen_recipe(feature_set features, gpu_language language, arena *pool);

#endif
