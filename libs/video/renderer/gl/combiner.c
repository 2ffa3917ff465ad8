#include "renderer/gl/combiner.h"

#include "base/memory.h"
#include "renderer/gl/texture.h"

/* The glTexEnv names of one channel. Those of the other sources follow the first's. */
typedef struct channel {
    GLenum combine, scale, first_source;
} channel;

static const channel color_channel = {GL_COMBINE_RGB, GL_RGB_SCALE, GL_SRC0_RGB};
static const channel alpha_channel = {GL_COMBINE_ALPHA, GL_ALPHA_SCALE, GL_SRC0_ALPHA};

/* GL's default operands suit them all: the third is its source's alpha. */
static const struct {
    GLint combine;
    size_t source_count;
} operations[] = {
    [GPU_COMBINE_REPLACE] = {GL_REPLACE, 1},
    [GPU_COMBINE_MODULATE] = {GL_MODULATE, 2},
    [GPU_COMBINE_ADD] = {GL_ADD, 2},
    [GPU_COMBINE_MIX] = {GL_INTERPOLATE, 3},
};

static GLint source_name(gpu_source source, uint32_t unit)
{
    static const GLint names[] = {[GPU_SOURCE_PREVIOUS] = GL_PREVIOUS,
                                  [GPU_SOURCE_VERTEX] = GL_PRIMARY_COLOR,
                                  [GPU_SOURCE_CONSTANT] = GL_CONSTANT};
    if (source < GPU_SOURCE_TEXTURE0)
        return names[source];
    const uint32_t texture = source - GPU_SOURCE_TEXTURE0;
    return texture == unit ? GL_TEXTURE : GL_TEXTURE0 + (GLint)texture;
}

static void set_parameter(gl_context *context, uint32_t unit, GLenum name, GLint *mirror,
                          GLint value)
{
    if (*mirror == value)
        return;
    *mirror = value;
    gl_select_unit(context, unit);
    context->gl.TexEnvi(GL_TEXTURE_ENV, name, value);
}

static void set_equation(gl_context *context, uint32_t unit, const channel *names,
                         struct gl_equation *mirror, const gpu_equation *equation)
{
    const gpu_source sources[] = {equation->a, equation->b, equation->c};
    set_parameter(context, unit, names->combine, &mirror->combine,
                  operations[equation->combine].combine);
    set_parameter(context, unit, names->scale, &mirror->scale, 1 << equation->doublings);
    for (size_t i = 0; i < COUNT_OF(sources) && i < operations[equation->combine].source_count; i++)
        set_parameter(context, unit, names->first_source + i, &mirror->sources[i],
                      source_name(sources[i], unit));
}

static void set_combiner(gl_context *context, uint32_t unit, struct gl_unit *mirror,
                         const gpu_combiner *combiner)
{
    set_equation(context, unit, &color_channel, &mirror->color, &combiner->color);
    set_equation(context, unit, &alpha_channel, &mirror->alpha, &combiner->alpha);
    const q_color constant = combiner->constant;
    if (gl_same_color(constant, mirror->constant))
        return;
    mirror->constant = constant;
    gl_select_unit(context, unit);
    context->gl.TexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR,
                         (const GLfloat[]){constant.r, constant.g, constant.b, constant.a});
}

void gl_combiners_start(gl_context *context)
{
    for (uint32_t unit = 0; unit < context->base.caps.max_combiners; unit++) {
        gl_select_unit(context, unit);
        context->gl.TexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
        context->gl.TexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, (const GLfloat[4]){0});
        context->gl.Disable(GL_TEXTURE_2D);
    }
}

void gl_combiners_set(gl_context *context, gl_combiners *mirror, const gpu_fixed_function *fixed)
{
    for (uint32_t unit = 0; unit < GPU_MAX_COMBINERS; unit++) {
        struct gl_unit *known = &mirror->units[unit];
        const bool enabled = unit < fixed->combiner_count;
        if (known->enabled != enabled) {
            gl_select_unit(context, unit);
            gl_switch(context, GL_TEXTURE_2D, &known->enabled, enabled);
        }
        if (enabled)
            set_combiner(context, unit, known, &fixed->combiners[unit]);
    }
}
