/* What the user can set, read from the host's named values. */
#ifndef RENDERER_SETTINGS_H
#define RENDERER_SETTINGS_H

#include "renderer/device/gpu.h"

/* X(field, name, default, saved, help) */
#define NUMBER_SETTINGS(X)                                                                         \
    X(vsync, "vid_vsync", "1", true, "wait for the display between frames")                        \
    X(gamma, "gamma", "1", true, "below 1 brightens dark colours")                                 \
    X(contrast, "contrast", "1", true, "multiplies all colours, from 1 to 2")                      \
    X(anisotropy, "gl_texture_anisotropy", "1", true, "sharpens textures seen at a slant")         \
    X(fullbrights, "gl_fullbrights", "1", true, "the palette's last colours ignore light")         \
    X(overbright_models, "gl_overbright_models", "1", true, "light can brighten a model's skin")   \
    X(far_clip, "gl_farclip", "262144", true, "nothing farther away is drawn")                     \
    X(push_back, "gl_zfix", "1", true,                                                             \
      "brush entities give way to walls that they are flush with")                                 \
    X(dynamic_lights, "r_dynamic", "1", true, "rockets and flashes light their surroundings")      \
    X(particles, "r_particles", "1", true, "0 none, 1 round, 2 square")                            \
    X(water_alpha, "r_wateralpha", "1", true, "opacity of water, unless the map sets it")          \
    X(slime_alpha, "r_slimealpha", "0", true, "the same for slime; 0 follows water")               \
    X(lava_alpha, "r_lavaalpha", "0", true, "the same for lava; 0 follows water")                  \
    X(teleporter_alpha, "r_telealpha", "0", true, "the same for teleporters; 0 follows water")     \
    X(sky_fog, "r_skyfog", "0.5", false, "how far fog covers the sky, unless the map sets it")     \
    X(clear_color, "r_clearcolor", "2", true, "the palette's colour for the void outside a map")   \
    X(no_vis, "r_novis", "0", false, "ignore the map's visibility data")                           \
    X(no_light, "r_fullbright", "0", false, "draw without light")                                  \
    X(only_light, "r_lightmap", "0", false, "draw walls without their textures")

typedef struct settings {
#define FIELD(field, ...) float field;
    NUMBER_SETTINGS(FIELD)
#undef FIELD
    gpu_sampler texture_mode;
    const char *pipeline; /* the host's text: good until the renderer returns to it */
} settings;

/* A value that makes no sense gets a warning and its default. */
settings settings_read(const q_host *host);

#endif
