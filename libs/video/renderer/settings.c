#include "renderer/settings.h"

#include <strings.h>

#include "base/maths.h"
#include "base/memory.h"
#include "renderer/log.h"
#include "renderer/renderer.h"

enum { TEXTURE_MODE, PIPELINE, FIRST_NUMBER };

const q_setting renderer_settings[] = {
    [TEXTURE_MODE] = {"gl_texturemode", "GL_LINEAR_MIPMAP_LINEAR", "how textures are filtered",
                      true},
    [PIPELINE] = {"r_pipeline", "classic", "the passes that make a frame", true},
#define ROW(field, name, value, saved, help) {name, value, help, saved},
    NUMBER_SETTINGS(ROW)
#undef ROW
        {0},
};

/* Also chosen by number, from 1. */
static const struct {
    const char *name;
    gpu_sampler sampler;
} texture_modes[] = {
    {"GL_NEAREST", {.filter = GPU_NEAREST}},
    {"GL_NEAREST_MIPMAP_NEAREST", {.filter = GPU_NEAREST, .mip_filter = GPU_MIP_NEAREST}},
    {"GL_NEAREST_MIPMAP_LINEAR", {.filter = GPU_NEAREST, .mip_filter = GPU_MIP_LINEAR}},
    {"GL_LINEAR", {.filter = GPU_LINEAR}},
    {"GL_LINEAR_MIPMAP_NEAREST", {.filter = GPU_LINEAR, .mip_filter = GPU_MIP_NEAREST}},
    {"GL_LINEAR_MIPMAP_LINEAR", {.filter = GPU_LINEAR, .mip_filter = GPU_MIP_LINEAR}},
};

static const char *text_of(const q_host *host, const q_setting *setting)
{
    const char *text = host->value(host->context, setting->name);
    return text ? text : setting->default_value;
}

static float read_number(const q_host *host, const q_setting *setting)
{
    const char *text = text_of(host, setting);
    char *end;
    const float value = strtof(text, &end);
    if (end != text && isfinite(value))
        return value;
    renderer_log(host, Q_LOG_WARNING, "%s: \"%s\" is not a number", setting->name, text);
    return strtof(setting->default_value, NULL);
}

static bool find_texture_mode(const char *text, gpu_sampler *sampler)
{
    for (size_t i = 0; i < COUNT_OF(texture_modes); i++)
        if (strcasecmp(text, texture_modes[i].name) == 0 || strtoul(text, NULL, 10) == i + 1) {
            *sampler = texture_modes[i].sampler;
            return true;
        }
    return false;
}

settings settings_read(const q_host *host)
{
    settings read = {.pipeline = text_of(host, &renderer_settings[PIPELINE])};
    const q_setting *number = &renderer_settings[FIRST_NUMBER];
#define READ(field, ...) read.field = read_number(host, number++);
    NUMBER_SETTINGS(READ)
#undef READ
    read.gamma = CLAMP(read.gamma, 0.25f, 4);
    read.contrast = CLAMP(read.contrast, 1, 2);

    const q_setting *mode = &renderer_settings[TEXTURE_MODE];
    if (!find_texture_mode(text_of(host, mode), &read.texture_mode)) {
        renderer_log(host, Q_LOG_WARNING, "%s: \"%s\" is not a mode such as %s", mode->name,
                     text_of(host, mode), mode->default_value);
        find_texture_mode(mode->default_value, &read.texture_mode);
    }
    return read;
}
