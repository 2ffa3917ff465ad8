#include "testsuite/device/rig.h"

#include <stdio.h>
#include <string.h>

#include "testsuite/device/plain_gl.h"

enum { TOLERANCE = 2, SOURCE_BYTES = 2048 };

typedef struct uniforms {
    float projection[16];
    q_color tint;
} uniforms;

/* ---- The device ---- */

static void log_line(q_host_context *context, q_log_level level, const char *text)
{
    rig *r = context->owner;
    r->driver_messages += level == Q_LOG_DRIVER;
    CHECK_THAT(level != Q_LOG_DRIVER || r->driver_may_speak, "%s", text);
}

static const char *no_value(q_host_context *context, const char *name)
{
    (void)context, (void)name;
    return NULL;
}

static void begin_frame(rig *r)
{
    r->draws.count = 0;
    r->view = rig_view(r, (q_rect){0, 0, r->width, r->height}, (q_color){1, 1, 1, 1});
}

static bool start_device(rig *r, q_error *error)
{
    r->device = gpu_create(device_under_test.create, &r->host, error);
    if (!r->device)
        return false;
    r->caps = gpu_capabilities(r->device);
    r->pass = (gpu_pass){.label = "window"};
    begin_frame(r);
    return true;
}

static void stop_device(rig *r)
{
    ARRAY_EACH (texture, &r->textures)
        gpu_texture_destroy(r->device, *texture);
    ARRAY_EACH (pipeline, &r->pipelines)
        gpu_pipeline_destroy(r->device, *pipeline);
    r->textures.count = r->pipelines.count = 0;
    gpu_destroy(r->device);
    CHECK_THAT(!r->recording.logged[Q_LOG_DRIVER], "%s", r->recording.last_logged.text);
}

static _Noreturn void skip(rig *r, const char *reason)
{
    rig_close(r);
    test_skip(reason);
}

static void open_window(rig *r, bool shown)
{
    const rig_target *target = &device_under_test;
    setenv("force_gl_names_reuse", "true", true); /* Mesa's; other drivers do it unasked */
    setenv("MESA_DEBUG", "silent", true);         /* about that; KHR_debug still speaks */
    if (target->plain_gl)
        setenv("MESA_GL_VERSION_OVERRIDE", target->plain_gl, true);
    const window_spec spec = {.kind = target->window,
                              .mode = {SIDE, SIDE},
                              .offscreen = !shown,
                              .debug = true,
                              .owner = r};
    q_error error;
    r->host = (q_host){.log = log_line, .value = no_value};
    r->window = window_open(&spec, &r->host, &error);
    if (!r->window)
        skip(r, error.text);
    r->host.vulkan_show_pixels = NULL; /* a swapchain, as on real hardware */
    if (target->plain_gl)
        hide_gl_extensions(&r->host);
}

rig *rig_open(rig_needs needs)
{
    const bool null = device_under_test.create == null_backend_create;
    const bool fixed = null ? needs == NEEDS_FIXED_FUNCTION
                            : device_under_test.window == Q_WINDOW_GL_COMPATIBILITY;
    if (needs == (fixed ? NEEDS_SHADERS : NEEDS_FIXED_FUNCTION))
        test_skip(fixed ? "it has no shaders" : "it has no fixed function");

    rig *r = mem_new(rig, 1);
    r->width = r->height = SIDE;
    r->recording.caps = null_caps(fixed ? GPU_LANGUAGE_NONE : GPU_LANGUAGE_GLSL_330);
    r->host = null_host(&r->recording);
    if (!null)
        open_window(r, device_under_test.shown || (needs == NEEDS_DISPLAY && getenv("DISPLAY")));

    /* A GL window proves that there is a driver; an offscreen Vulkan one does not. */
    q_error error;
    const bool started = start_device(r, &error);
    if (!started && device_under_test.window == Q_WINDOW_VULKAN)
        skip(r, error.text);
    REQUIRE_THAT(started, "%s", error.text);
    return r;
}

void rig_restart(rig *r)
{
    q_error error;
    stop_device(r);
    REQUIRE_THAT(start_device(r, &error), "%s", error.text);
}

void rig_close(rig *r)
{
    stop_device(r);
    window_close(r->window);
    array_free(&r->draws);
    array_free(&r->textures);
    array_free(&r->pipelines);
    free(r->pixels);
    free(r);
}

/* ---- Objects ---- */

static const gpu_layout vertex_layout = {
    .streams = {{sizeof(vertex)}},
    .attributes = {[GPU_FIXED_POSITION] = {GPU_FLOAT3, 0, offsetof(vertex, x)},
                   [GPU_FIXED_COLOR] = {GPU_UNORM8X4, 0, offsetof(vertex, color)},
                   [GPU_FIXED_UV0] = {GPU_FLOAT2, 0, offsetof(vertex, u)}},
};

gpu_pipeline_desc rig_shaders(const rig *r, const char *vertex_main, const char *fragment_main)
{
    static const char view[] = "uniform View { mat4 projection; vec4 tint; };\n";
    static char vertex_source[SOURCE_BYTES], fragment_source[SOURCE_BYTES];
    const char *dialect = r->caps->language == GPU_LANGUAGE_GLSL_VULKAN
                              ? "#version 450\n"
                                "#define VERTEX_INDEX gl_VertexIndex\n"
                                "#define SAMPLER(n) layout(set = 1, binding = n) uniform\n"
                                "#define BETWEEN(n) layout(location = n)\n"
                                "layout(std140, set = 0, binding = 0) "
                              : "#version 330 core\n"
                                "#define VERTEX_INDEX gl_VertexID\n"
                                "#define SAMPLER(n) uniform\n"
                                "#define BETWEEN(n)\n"
                                "layout(std140) ";
    snprintf(vertex_source, sizeof vertex_source,
             "%s%slayout(location = 0) in vec3 position;\n"
             "layout(location = 1) in vec4 color;\n"
             "layout(location = 2) in vec2 uv;\n"
             "BETWEEN(0) out vec4 shade;\n"
             "BETWEEN(1) out vec2 coordinate;\n"
             "void place(vec3 p) {\n"
             "    gl_Position = projection * vec4(p, 1);\n"
             "    shade = color;\n"
             "    coordinate = uv;\n"
             "}\n%s\n",
             dialect, view, vertex_main ? vertex_main : "void main() { place(position); }");
    snprintf(fragment_source, sizeof fragment_source,
             "%s%sBETWEEN(0) in vec4 shade;\n"
             "BETWEEN(1) in vec2 coordinate;\n"
             "layout(location = 0) out vec4 result;\n%s\n",
             dialect, view,
             fragment_main ? fragment_main : "void main() { result = shade * tint; }");
    return (gpu_pipeline_desc){.label = "test",
                               .layout = vertex_layout,
                               .vertex_shader = vertex_source,
                               .fragment_shader = fragment_source};
}

gpu_pipeline_desc rig_plain(const rig *r, bool textured)
{
    const gpu_equation modulate = {GPU_COMBINE_MODULATE, GPU_SOURCE_VERTEX, GPU_SOURCE_TEXTURE0,
                                   GPU_SOURCE_PREVIOUS, 0};
    gpu_pipeline_desc desc = {.label = "test", .layout = vertex_layout};
    if (r->caps->language != GPU_LANGUAGE_NONE)
        desc = rig_shaders(r, NULL,
                           textured ? "SAMPLER(0) sampler2D texture0;\n"
                                      "void main() {\n"
                                      "    result = shade * texture(texture0, coordinate);\n"
                                      "}"
                                    : NULL);
    else if (textured)
        desc.fixed = (gpu_fixed_function){.combiners = {{.color = modulate, .alpha = modulate}},
                                          .combiner_count = 1};
    desc.texture_count = textured;
    return desc;
}

gpu_pipeline *rig_pipeline(rig *r, gpu_pipeline_desc desc)
{
    q_error error;
    gpu_pipeline *pipeline = gpu_pipeline_create(r->device, &desc, &error);
    REQUIRE_THAT(pipeline, "%s", error.text);
    array_push(&r->pipelines, pipeline);
    return pipeline;
}

gpu_pipeline *rig_flat(rig *r, gpu_state state)
{
    gpu_pipeline_desc desc = rig_plain(r, false);
    desc.state = state;
    return rig_pipeline(r, desc);
}

gpu_texture *rig_texture(rig *r, gpu_texture_desc desc, const void *texels)
{
    q_error error;
    gpu_texture *texture = gpu_texture_create(r->device, &desc, &error);
    REQUIRE_THAT(texture, "%s", error.text);
    array_push(&r->textures, texture);
    if (texels)
        gpu_texture_upload(
            r->device, texture,
            &(gpu_upload){.rect = {0, 0, desc.width, desc.height}, .texels = texels});
    return texture;
}

gpu_texture *rig_solid(rig *r, q_rgba color)
{
    return rig_texture(r, (gpu_texture_desc){.label = "solid", .width = 1, .height = 1}, &color);
}

/* ---- Frames ---- */

void rig_corners(vertex corners[4], q_rect rect, float z, q_rgba color)
{
    const float left = (float)rect.x / HALF - 1, right = left + (float)rect.width / HALF;
    const float top = 1 - (float)rect.y / HALF, bottom = top - (float)rect.height / HALF;
    corners[0] = (vertex){left, top, z, color, 0, 0};
    corners[1] = (vertex){right, top, z, color, 1, 0};
    corners[2] = (vertex){right, bottom, z, color, 1, 1};
    corners[3] = (vertex){left, bottom, z, color, 0, 1};
}

gpu_slice rig_ring(rig *r, gpu_usage usage, const void *data, size_t size)
{
    gpu_slice slice;
    memcpy(gpu_ring(r->device, usage, size, &slice), data, size);
    return slice;
}

gpu_view rig_view(rig *r, q_rect viewport, q_color tint)
{
    const float near = r->caps->depth_zero_to_one ? 0 : -1;
    const uniforms block = {{[0] = 1, [5] = 1, [10] = 1 - near, [14] = near, [15] = 1}, tint};
    gpu_view view = {
        .viewport = viewport, .depth_far = 1, .fixed.view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    memcpy(view.fixed.projection, block.projection, sizeof block.projection);
    if (r->caps->language != GPU_LANGUAGE_NONE)
        view.uniforms = rig_ring(r, GPU_UNIFORMS, &block, sizeof block);
    return view;
}

gpu_draw *rig_quad(rig *r, const gpu_pipeline *pipeline, const vertex corners[4])
{
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    gpu_draw *draw = array_extend(&r->draws, 1);
    *draw = (gpu_draw){.view = &r->view, .pipeline = pipeline, .index_count = COUNT_OF(indices)};
    draw->streams[0] = rig_ring(r, GPU_VERTICES, corners, 4 * sizeof *corners);
    draw->indices = rig_ring(r, GPU_INDICES, indices, sizeof indices);
    return draw;
}

gpu_draw *rig_rect(rig *r, const gpu_pipeline *pipeline, q_rect rect, float z, q_rgba color)
{
    vertex corners[4];
    rig_corners(corners, rect, z, color);
    return rig_quad(r, pipeline, corners);
}

bool rig_try(rig *r, const gpu_pass *before, bool capture, q_error *error)
{
    gpu_pass passes[] = {before ? *before : (gpu_pass){0}, r->pass};
    passes[1].draws = r->draws.items;
    passes[1].draw_count = r->draws.count;
    free(r->pixels);
    r->pixels = mem_new(q_rgba, (size_t)r->width * r->height);
    const gpu_frame frame = {.width = r->width,
                             .height = r->height,
                             .vsync = r->vsync,
                             .passes = passes + !before,
                             .pass_count = before ? 2 : 1,
                             .capture = capture ? r->pixels : NULL};
    const bool drawn = gpu_submit(r->device, &frame, error);
    begin_frame(r);
    return drawn;
}

void rig_show(rig *r)
{
    q_error error;
    CHECK_THAT(rig_try(r, NULL, true, &error), "%s", error.text);
}

void rig_check_pixels(const rig *r, q_rect rect, q_rgba color, const char *file, int line)
{
    for (int32_t y = rect.y; r->window && y < rect.y + rect.height; y++) {
        for (int32_t x = rect.x; x < rect.x + rect.width; x++) {
            const q_rgba seen = r->pixels[y * r->width + x];
            const bool close = abs(seen.r - color.r) <= TOLERANCE &&
                               abs(seen.g - color.g) <= TOLERANCE &&
                               abs(seen.b - color.b) <= TOLERANCE && seen.a == UINT8_MAX;
            if (!test_check(close, file, line, "pixel %d, %d is %d %d %d %d, not %d %d %d", x, y,
                            seen.r, seen.g, seen.b, seen.a, color.r, color.g, color.b))
                return;
        }
    }
}
