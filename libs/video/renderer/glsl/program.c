#include "renderer/glsl/program.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"

static bool fail_with_log(PFNGLGETSHADERINFOLOGPROC get_log, GLuint object, const char *step,
                          q_error *error)
{
    char log[sizeof error->text] = "";
    get_log(object, sizeof log, NULL, log);
    for (char *end = strchr(log, '\n'); end; end = strchr(end, '\n'))
        *end = end[1] ? ' ' : '\0';
    return error_set(error, "%s: %s", step, log);
}

static bool add_stage(const GladGLContext *gl, GLuint program, GLenum stage, const char *source,
                      q_error *error)
{
    const GLuint shader = gl->CreateShader(stage);
    GLint compiled = GL_FALSE;
    gl->ShaderSource(shader, 1, &source, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        gl->AttachShader(program, shader);
    else
        fail_with_log(gl->GetShaderInfoLog, shader,
                      stage == GL_VERTEX_SHADER ? "vertex shader" : "fragment shader", error);
    gl->DeleteShader(shader); /* once it is detached */
    return compiled;
}

static bool link_stages(const GladGLContext *gl, GLuint program, q_error *error)
{
    GLint linked = GL_FALSE;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        return fail_with_log(gl->GetProgramInfoLog, program, "linking", error);

    GLuint shaders[2];
    GLsizei count = 0;
    gl->GetAttachedShaders(program, 2, &count, shaders);
    for (GLsizei i = 0; i < count; i++)
        gl->DetachShader(program, shaders[i]);
    return true;
}

static void bind_inputs(const GladGLContext *gl, GLuint program, uint32_t texture_count)
{
    const GLuint block = gl->GetUniformBlockIndex(program, "View");
    if (block != GL_INVALID_INDEX)
        gl->UniformBlockBinding(program, block, GLSL_VIEW_BINDING);

    gl->UseProgram(program);
    for (uint32_t unit = 0; unit < texture_count; unit++) {
        char name[sizeof "texture4294967295"];
        snprintf(name, sizeof name, "texture%u", unit);
        gl->Uniform1i(gl->GetUniformLocation(program, name), (GLint)unit);
    }
}

GLuint glsl_program_create(const gl_context *context, const gpu_pipeline_desc *desc, q_error *error)
{
    const GladGLContext *gl = &context->gl;
    const GLuint program = gl->CreateProgram();
    gl_label(context, GL_PROGRAM, program, desc->label);
    if (!add_stage(gl, program, GL_VERTEX_SHADER, desc->vertex_shader, error) ||
        !add_stage(gl, program, GL_FRAGMENT_SHADER, desc->fragment_shader, error) ||
        !link_stages(gl, program, error)) {
        gl->DeleteProgram(program);
        return 0;
    }
    bind_inputs(gl, program, desc->texture_count);
    return program;
}
