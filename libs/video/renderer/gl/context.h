/* What both OpenGL back ends do with a context: load it, mirror its state, and present.
 *
 * The mirror lets a change to what is already set cost no call. It knows objects by serial number,
 * because GL gives the name of a deleted object to a new one. */
#ifndef RENDERER_GL_CONTEXT_H
#define RENDERER_GL_CONTEXT_H

#include <glad/gl.h>

#include "renderer/device/backend.h"

typedef uint64_t gl_serial; /* 0 is no object */

typedef enum gl_vsync { GL_VSYNC_UNKNOWN, GL_VSYNC_OFF, GL_VSYNC_ON } gl_vsync;

/* The first member of a back end. */
typedef struct gl_context {
    gpu_backend base;
    const q_host *host;
    gl_serial last_serial;

    gl_serial buffers[GPU_USAGE_COUNT], textures[GPU_MAX_TEXTURES];
    uint32_t active_unit, unpack_row_length;
    bool blending, culling, depth_buffering, depth_write;
    GLenum blend_target_factor, depth_function;
    q_rect viewport; /* from the bottom left */
    float depth_near, depth_far;
    q_color clear_color;
    gl_vsync vsync;

    bool labels;
    bool mapped_rings; /* otherwise they lie in client memory, and are copied at each submit */
    GLsync fences[GPU_FRAMES_IN_FLIGHT - 1]; /* of the last submits, in a circle */
    size_t oldest_fence;

    GladGLContext gl;
} gl_context;

/* Takes a zeroed context, and fills in the caps that do not depend on the back end. */
bool gl_context_open(gl_context *context, const q_host *host, int major, int minor, q_error *error);
void gl_context_close(gl_context *context);

uint32_t gl_limit(const gl_context *context, GLenum name);
/* For debug messages and debuggers. */
void gl_label(const gl_context *context, GLenum kind, GLuint name, const char *label);
/* After making storage; not for a steady frame. */
bool gl_check_memory(const gl_context *context, q_error *error);

/* Switches a glEnable capability, whose state `mirror` holds. */
static inline void gl_switch(const gl_context *context, GLenum capability, bool *mirror, bool on)
{
    if (*mirror != on)
        (on ? context->gl.Enable : context->gl.Disable)(capability);
    *mirror = on;
}

void gl_set_state(gl_context *context, gpu_state state);
void gl_set_viewport(gl_context *context, const gpu_view *view, uint32_t target_height);

/* Clears the bound framebuffer. */
void gl_begin_pass(gl_context *context, const gpu_pass *pass);
void gl_end_pass(const gl_context *context);
/* Captures, swaps, and waits as a back end's submit must. */
bool gl_present(gl_context *context, const gpu_frame *frame, q_error *error);

static inline bool gl_same_color(q_color a, q_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

#endif
