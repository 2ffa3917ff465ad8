/* Cutting a convex polygon into triangles. */
#ifndef RENDERER_SCENE_TRIANGULATE_H
#define RENDERER_SCENE_TRIANGULATE_H

#include "renderer/shadergen/inputs.h"

/* Takes `count` indices of vertices in `corners`, which it spoils, and writes 3 * (count - 2). */
void triangulate(const mesh_vertex *vertices, uint32_t *corners, uint32_t count, uint32_t *indices);

#endif
