/* The light on one face. */
#ifndef RENDERER_LIGHT_LUXELS_H
#define RENDERER_LIGHT_LUXELS_H

#include "renderer/light/lightmap.h"

/* A dynamic light as one face sees it. */
typedef struct light_patch {
    float center[2]; /* in luxels */
    float strength;  /* at the centre, falling by 1 a texel */
    float reach;     /* from the centre, in texels */
    q_vec3 color;
} light_patch;

/* False if the light does not reach the face. */
bool luxels_find_patch(const q_bsp_face *face, const q_light *light, light_patch *patch);
/* Writes the face's light_width x light_height texels. */
void luxels_build(const q_bsp *map, const q_bsp_face *face, const light_styles *styles,
                  const light_patch *patches, size_t patch_count, q_rgba *texels,
                  size_t row_length);

#endif
