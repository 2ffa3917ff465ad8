/* Compiling and linking shaders. */
#ifndef RENDERER_GLSL_PROGRAM_H
#define RENDERER_GLSL_PROGRAM_H

#include "renderer/gl/context.h"

enum { GLSL_VIEW_BINDING = 0 };

/* Gives 0 on failure, with the driver's log. Otherwise it leaves the program in use, with "View"
 * at GLSL_VIEW_BINDING and "textureN" on unit N. */
GLuint glsl_program_create(const gl_context *context, const gpu_pipeline_desc *desc,
                           q_error *error);

#endif
