/* A map's baked light, mixed by style and with dynamic lights added, in an atlas on the device.
 * A texel holds half the light: 128 shows a texture as it is. */
#ifndef RENDERER_LIGHT_LIGHTMAP_H
#define RENDERER_LIGHT_LIGHTMAP_H

#include "renderer/device/gpu.h"
#include "renderer/light/styles.h"

typedef struct lightmap lightmap;

enum { LIGHTMAP_MAX_LIGHTS = 128 };

/* Dynamic lights, in the map's own space. */
typedef struct light_list {
    q_light lights[LIGHTMAP_MAX_LIGHTS];
    uint32_t count;
} light_list;

/* The map, and the bounds of its faces, must outlive it. */
lightmap *lightmap_create(gpu *device, const q_bsp *map, const q_box *face_bounds, q_error *error);
void lightmap_destroy(lightmap *atlas);

/* The page that holds a face's light; -1 if it is drawn without. */
int lightmap_page_of(const lightmap *atlas, uint32_t face);
uint32_t lightmap_page_count(const lightmap *atlas);
const gpu_texture *lightmap_page(const lightmap *atlas, int page);
/* Where a point of a face lies on its page. */
q_uv lightmap_uv(const lightmap *atlas, uint32_t face, q_vec3 point);

/* Uploads those of the faces whose light is no longer what the device has. The first call fills in
 * the whole atlas. */
void lightmap_refresh(lightmap *atlas, const light_styles *styles, const light_list *lights,
                      const uint32_t *faces, size_t face_count);

#endif
