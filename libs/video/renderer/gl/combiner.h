/* The texture environments of fixed function. */
#ifndef RENDERER_GL_COMBINER_H
#define RENDERER_GL_COMBINER_H

#include "renderer/gl/context.h"

/* A mirror of GL's state. It starts zeroed; an equation's 0 stands for "not known". */
typedef struct gl_combiners {
    struct gl_unit {
        bool enabled;
        struct gl_equation {
            GLint combine, scale, sources[3];
        } color, alpha;
        q_color constant;
    } units[GPU_MAX_COMBINERS];
} gl_combiners;

/* Puts every unit in combining mode, and in the state of a zeroed mirror. */
void gl_combiners_start(gl_context *context);
/* Enables one unit for each combiner, and disables the others. */
void gl_combiners_set(gl_context *context, gl_combiners *mirror, const gpu_fixed_function *fixed);

#endif
