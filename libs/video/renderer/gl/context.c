#include "renderer/gl/context.h"

#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

enum { MAX_LABEL_LENGTH = 255 }; /* that every driver takes */

static const GLuint64 FENCE_NANOSECONDS = 1000000000;

/* ---- Loading and debugging ---- */

static GLADapiproc load_function(void *context, const char *name)
{
    const q_host *host = ((const gl_context *)context)->host;
    return host->gl_function(host->context, name);
}

static void GLAD_API_PTR log_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                     GLsizei length, const GLchar *message, const void *user)
{
    (void)source, (void)id, (void)length;
    if (severity == GL_DEBUG_SEVERITY_NOTIFICATION)
        return;
    const q_host *host = user;
    char *line = mem_printf("OpenGL: %.*s", (int)strcspn(message, "\n"), message);
    /* Remarks on speed are no faults: Mesa makes one for each shader of its own that it varies. */
    host->log(host->context, type == GL_DEBUG_TYPE_PERFORMANCE ? Q_LOG_INFO : Q_LOG_DRIVER, line);
    free(line);
}

static void start_debugging(gl_context *context)
{
    const GladGLContext *gl = &context->gl;
    context->labels = true;
    gl->Enable(GL_DEBUG_OUTPUT);
    gl->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    gl->DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_LOW, 0, NULL, GL_TRUE);
    gl->DebugMessageCallback(log_message, context->host);
}

static void read_caps(gl_context *context)
{
    const GladGLContext *gl = &context->gl;
    gpu_caps *caps = &context->base.caps;
    snprintf(caps->name, sizeof caps->name, "%s, OpenGL %s", gl->GetString(GL_RENDERER),
             gl->GetString(GL_VERSION));
    caps->max_texture_size = gl_limit(context, GL_MAX_TEXTURE_SIZE);
    caps->any_texture_size = gl->VERSION_3_0 || gl->ARB_texture_non_power_of_two;
    caps->max_anisotropy = 1;
    /* llvmpipe's filter has no bound: a face seen almost edge-on can take it many seconds. */
    if (gl->EXT_texture_filter_anisotropic && !strstr(caps->name, "llvmpipe"))
        gl->GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &caps->max_anisotropy);
}

/* To match a zeroed mirror, whatever an earlier device left. */
static void reset_state(const gl_context *context)
{
    static const GLenum off[] = {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER};
    const GladGLContext *gl = &context->gl;
    for (size_t i = 0; i < COUNT_OF(off); i++)
        gl->Disable(off[i]);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->ClearColor(0, 0, 0, 0);
    gl->DepthMask(GL_FALSE);
    gl->DepthRange(0, 0);
    gl->FrontFace(GL_CW);
}

bool gl_context_open(gl_context *context, const q_host *host, int major, int minor, q_error *error)
{
    const GladGLContext *gl = &context->gl;
    context->host = host;
    const int version =
        host->gl_function ? gladLoadGLContextUserPtr(&context->gl, load_function, context) : 0;
    if (!version)
        return error_set(error, "the window has no OpenGL context");
    if (version < GLAD_MAKE_VERSION(major, minor))
        return error_set(error, "OpenGL %d.%d is needed, and %s has %s", major, minor,
                         gl->GetString(GL_RENDERER), gl->GetString(GL_VERSION));

    if (host->debug && gl->KHR_debug)
        start_debugging(context);
    read_caps(context);
    context->mapped_rings = gl->VERSION_3_0 && gl->ARB_buffer_storage && gl->ARB_sync;
    reset_state(context);
    return true;
}

void gl_context_close(gl_context *context)
{
    for (size_t i = 0; i < COUNT_OF(context->fences); i++)
        if (context->fences[i])
            context->gl.DeleteSync(context->fences[i]);
    if (context->labels)
        context->gl.DebugMessageCallback(NULL, NULL);
}

uint32_t gl_limit(const gl_context *context, GLenum name)
{
    GLint value = 0;
    context->gl.GetIntegerv(name, &value);
    return (uint32_t)value;
}

void gl_label(const gl_context *context, GLenum kind, GLuint name, const char *label)
{
    if (context->labels)
        context->gl.ObjectLabel(kind, name, (GLsizei)strnlen(label, MAX_LABEL_LENGTH), label);
}

bool gl_check_memory(const gl_context *context, q_error *error)
{
    return context->gl.GetError() != GL_OUT_OF_MEMORY ||
           error_set(error, "OpenGL is out of memory");
}

/* ---- State ---- */

static void set_depth_write(gl_context *context, bool write)
{
    if (context->depth_write != write)
        context->gl.DepthMask(write);
    context->depth_write = write;
}

void gl_set_state(gl_context *context, gpu_state state)
{
    const GladGLContext *gl = &context->gl;
    gl_switch(context, GL_CULL_FACE, &context->culling, state.cull);

    const GLenum factor = state.blend == GPU_BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA;
    gl_switch(context, GL_BLEND, &context->blending, state.blend != GPU_BLEND_NONE);
    if (context->blending && context->blend_target_factor != factor)
        gl->BlendFunc(GL_SRC_ALPHA, context->blend_target_factor = factor);

    /* GL writes depth only while it tests. */
    gl_switch(context, GL_DEPTH_TEST, &context->depth_buffering,
              state.depth_test || state.depth_write);
    if (!context->depth_buffering)
        return;
    const GLenum function = state.depth_test ? GL_LEQUAL : GL_ALWAYS;
    if (context->depth_function != function)
        gl->DepthFunc(context->depth_function = function);
    set_depth_write(context, state.depth_write);
}

void gl_set_viewport(gl_context *context, const gpu_view *view, uint32_t target_height)
{
    q_rect rect = view->viewport;
    rect.y = (int32_t)target_height - rect.y - rect.height;
    if (memcmp(&rect, &context->viewport, sizeof rect) != 0) {
        context->viewport = rect;
        context->gl.Viewport(rect.x, rect.y, rect.width, rect.height);
    }
    if (context->depth_near != view->depth_near || context->depth_far != view->depth_far) {
        context->depth_near = view->depth_near;
        context->depth_far = view->depth_far;
        context->gl.DepthRange(view->depth_near, view->depth_far);
    }
}

/* ---- Passes and frames ---- */

static bool tests_depth(const gpu_pass *pass)
{
    for (size_t i = 0; i < pass->draw_count; i++)
        if (pass->draws[i].pipeline->desc.state.depth_test)
            return true;
    return false;
}

void gl_begin_pass(gl_context *context, const gpu_pass *pass)
{
    const GladGLContext *gl = &context->gl;
    if (context->labels) {
        const char *label = pass->label ? pass->label : "pass";
        gl->PushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0,
                           (GLsizei)strnlen(label, MAX_LABEL_LENGTH), label);
    }

    const q_color color = pass->clear_color;
    if (!gl_same_color(color, context->clear_color)) {
        context->clear_color = color;
        gl->ClearColor(color.r, color.g, color.b, color.a);
    }
    GLbitfield buffers = GL_COLOR_BUFFER_BIT;
    if (tests_depth(pass)) {
        /* Stencil may share depth's words, and keeping it would mean reading them. */
        buffers |= GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
        set_depth_write(context, true);
    }
    gl->Clear(buffers);
}

void gl_end_pass(const gl_context *context)
{
    if (context->labels)
        context->gl.PopDebugGroup();
}

static void capture(const gl_context *context, const gpu_frame *frame)
{
    const size_t width = frame->width, height = frame->height;
    context->gl.ReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE,
                           frame->capture);
    for (size_t y = 0; y < (height + 1) / 2; y++) {
        q_rgba *upper = frame->capture + y * width;
        q_rgba *lower = frame->capture + (height - 1 - y) * width;
        for (size_t x = 0; x < width; x++) {
            const q_rgba held = upper[x];
            upper[x] = lower[x];
            lower[x] = held;
            upper[x].a = lower[x].a = UINT8_MAX;
        }
    }
}

/* The fence follows the swap, which has flushed already: before it, it would split the frame. */
static bool wait_for_oldest_frame(gl_context *context, q_error *error)
{
    const GladGLContext *gl = &context->gl;
    GLsync oldest = context->fences[context->oldest_fence];
    context->fences[context->oldest_fence] = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    context->oldest_fence = (context->oldest_fence + 1) % COUNT_OF(context->fences);
    if (!oldest)
        return true;

    GLenum status;
    do
        status = gl->ClientWaitSync(oldest, GL_SYNC_FLUSH_COMMANDS_BIT, FENCE_NANOSECONDS);
    while (status == GL_TIMEOUT_EXPIRED);
    gl->DeleteSync(oldest);
    return status != GL_WAIT_FAILED || error_set(error, "OpenGL could not finish a frame");
}

bool gl_present(gl_context *context, const gpu_frame *frame, q_error *error)
{
    const q_host *host = context->host;
    if (frame->capture)
        capture(context, frame);

    const gl_vsync vsync = frame->vsync ? GL_VSYNC_ON : GL_VSYNC_OFF;
    if (context->vsync != vsync)
        host->gl_set_vsync(host->context, frame->vsync);
    context->vsync = vsync;
    host->gl_swap(host->context);

    if (context->mapped_rings && !wait_for_oldest_frame(context, error))
        return false;
    const GLenum code = host->debug ? context->gl.GetError() : GL_NO_ERROR;
    return code == GL_NO_ERROR || error_set(error, "OpenGL error 0x%04x", code);
}
