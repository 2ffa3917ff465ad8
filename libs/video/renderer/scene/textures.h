/* Putting materials on a device. */
#ifndef RENDERER_SCENE_TEXTURES_H
#define RENDERER_SCENE_TEXTURES_H

#include "renderer/material/material.h"
#include "renderer/settings.h"

/* What loading needs. */
typedef struct loader {
    gpu *device;
    const q_host *host;
    const settings *settings;
    const q_palette *palette;
} loader;

/* Frees the draft's pixels. Even after a failure, the material is one to release. */
bool textures_upload(const loader *with, material_draft draft, const char *label, material *made,
                     q_error *error);
/* Follows a change of settings. */
void textures_set_filter(const loader *with, const material *loaded);
void textures_release(gpu *device, material *loaded);

#endif
