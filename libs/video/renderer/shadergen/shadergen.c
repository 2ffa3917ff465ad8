#include "renderer/shadergen/shadergen.h"

#include <ctype.h>

#include "base/bytes.h"
#include "quench/assets.h"
#include "renderer/embedded.h"
#include "renderer/shadergen/inputs.h"

/* The rows of a set, in order, and then NULL. */
typedef struct feature_rows {
    const feature_row *rows[FEATURE_COUNT + 1];
} feature_rows;

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name cannot take them
#define EACH_ROW(row, list) for (const feature_row *const *row = (list)->rows; *row; row++)

typedef struct shader_job {
    feature_rows list;
    feature_set features;
    bool vulkan;
    const recipe *made;
} shader_job;

static feature_rows rows_of(feature_set features)
{
    feature_rows list = {0};
    for (size_t count = 0; features; features &= features - 1)
        list.rows[count++] = &feature_table[__builtin_ctz(features)];
    return list;
}

static const char *keep_text(writer *text, arena *pool)
{
    const char *kept = arena_string(pool, writer_text(text), text->count);
    array_free(text);
    return kept;
}

static const char *make_label(const feature_rows *list, arena *pool)
{
    writer label = {0};
    EACH_ROW (row, list)
        write_text(&label, "%s%s", label.count ? " " : "", (*row)->name);
    return keep_text(&label, pool);
}

/* ---- GLSL ---- */

static void write_defines(writer *out, const shader_job *job, feature_stages stage)
{
    write_text(out, "#version %s\n", job->vulkan ? "450" : "330 core");
    if (job->features & FEATURE_POSED)
        write_text(out, "#define VERTEX_INDEX gl_Vertex%s\n", job->vulkan ? "Index" : "ID");
    write_text(out, "#define %s\n", stage == STAGE_VERTEX ? "VERTEX" : "FRAGMENT");
    EACH_ROW (row, &job->list) {
        write_text(out, "#define HAS_");
        for (const char *letter = (*row)->name; *letter; letter++)
            write_u8(out, (uint32_t)toupper(*letter));
        write_text(out, "\n");
    }
    /* By their spelling in C, which no locale can change. */
#define SPELLING(value) #value
#define DEFINE(name) write_text(out, "#define " #name " %s\n", SPELLING(name));
    SHADER_CONSTANTS(DEFINE)
#undef DEFINE
#undef SPELLING
    write_text(out, "#define LAYER(from, uv, layer) texture(from, %s)\n",
               job->features & FEATURE_LAYERED ? "vec3(uv, layer)" : "uv");
}

static void write_uniforms(writer *out, const shader_job *job)
{
    write_text(out, "layout(std140%s) uniform View {\n",
               job->vulkan ? ", set = 0, binding = 0" : "");
#define MEMBER(type, name, suffix) write_text(out, "    " #type " " #name ";\n");
    VIEW_UNIFORMS(MEMBER)
#undef MEMBER
    write_text(out, "} view;\n");

    const struct {
        const char *type, *name;
    } samplers[TEXTURE_ROLE_COUNT] = {
        [TEXTURE_IMAGE] = {job->features & FEATURE_LAYERED ? "sampler2DArray" : "sampler2D",
                           "image"},
        [TEXTURE_LIGHTMAP] = {"sampler2D", "lightmap_page"},
        [TEXTURE_POSES] = {"usampler2D", "poses"},
        [TEXTURE_FRAME] = {"sampler2D", "frame"},
    };
    for (uint32_t slot = 0; slot < job->made->pipeline.texture_count; slot++) {
        const texture_role role = job->made->roles[slot];
        if (job->vulkan)
            write_text(out, "layout(set = 1, binding = %u) ", slot);
        write_text(out, "uniform %s texture%u;\n#define %s texture%u\n", samplers[role].type, slot,
                   samplers[role].name, slot);
    }
}

static void write_interface(writer *out, const shader_job *job, feature_stages stage)
{
    uint32_t attributes = 0, varyings = 0;
    EACH_ROW (row, &job->list) {
        const feature_attribute *inputs = (*row)->attributes;
        for (size_t i = 0; stage == STAGE_VERTEX && i < COUNT_OF((*row)->attributes); i++)
            if (inputs[i].declaration)
                write_text(out, "layout(location = %u) in %s;\n", attributes++,
                           inputs[i].declaration);
        if (!(*row)->varying)
            continue;
        if (job->vulkan)
            write_text(out, "layout(location = %u) ", varyings++);
        write_text(out, "%s %s;\n", stage == STAGE_VERTEX ? "out" : "in", (*row)->varying);
    }
    if (stage == STAGE_FRAGMENT)
        write_text(out, "layout(location = 0) out vec4 out_color;\n");
}

static const char *make_shader(const shader_job *job, feature_stages stage, arena *pool)
{
    writer out = {0};
    write_defines(&out, job, stage);
    write_uniforms(&out, job);
    write_interface(&out, job, stage);
    write_text(&out, "%s", embedded_text("common", "glsl"));
    EACH_ROW (row, &job->list)
        if ((*row)->stages & stage)
            write_text(&out, "%s", embedded_text((*row)->name, "glsl"));

    write_text(&out, "void main()\n{\n    State state = start();\n");
    EACH_ROW (row, &job->list)
        if ((*row)->stages & stage)
            write_text(&out, "    %s(state);\n", (*row)->name);
    write_text(&out, "    finish(state);\n}\n");
    return keep_text(&out, pool);
}

static void add_shaders(recipe *made, shader_job job, arena *pool)
{
    gpu_layout *layout = &made->pipeline.layout;
    layout->streams[0].stride = job.features & FEATURE_POSED ? sizeof(q_uv) : sizeof(mesh_vertex);
    if (job.features & FEATURE_PLACED)
        layout->streams[1] = (gpu_stream){sizeof(instance), .per_instance = true};

    gpu_attribute *attribute = layout->attributes;
    EACH_ROW (row, &job.list) {
        for (size_t i = 0; i < COUNT_OF((*row)->attributes); i++)
            if ((*row)->attributes[i].declaration)
                *attribute++ = (*row)->attributes[i].source;
        if ((*row)->texture)
            recipe_texture(made, (*row)->texture);
    }
    made->pipeline.vertex_shader = make_shader(&job, STAGE_VERTEX, pool);
    made->pipeline.fragment_shader = make_shader(&job, STAGE_FRAGMENT, pool);
}

/* ---- Fixed function ---- */

static void add_combiners(recipe *made, const feature_rows *list, feature_set features)
{
    EACH_ROW (row, list)
        if ((*row)->combine)
            (*row)->combine(made, features);
    gpu_pipeline_desc *pipeline = &made->pipeline;
    pipeline->fixed.combiner_count = MAX(pipeline->fixed.combiner_count, pipeline->texture_count);

    gpu_attribute *attributes = pipeline->layout.attributes;
    pipeline->layout.streams[0].stride = sizeof(mesh_vertex);
    attributes[GPU_FIXED_POSITION] =
        (gpu_attribute){GPU_FLOAT3, 0, offsetof(mesh_vertex, position)};
    if (features & (FEATURE_TINT | FEATURE_VERTEX_LIGHT | FEATURE_SKY))
        attributes[GPU_FIXED_COLOR] =
            (gpu_attribute){GPU_UNORM8X4, 0, offsetof(mesh_vertex, color)};
    for (uint32_t slot = 0; slot < pipeline->texture_count; slot++) {
        const texture_role role = made->roles[slot];
        const bool own_uv =
            role == TEXTURE_LIGHTMAP || (role == TEXTURE_SECOND_LAYER && features & FEATURE_SKY);
        attributes[GPU_FIXED_UV0 + slot] = (gpu_attribute){
            GPU_FLOAT2, 0, own_uv ? offsetof(mesh_vertex, light_uv) : offsetof(mesh_vertex, uv)};
    }
}

recipe shadergen_recipe(feature_set features, gpu_language language, arena *pool)
{
    const feature_rows list = rows_of(features);
    recipe made = {.pipeline.label = make_label(&list, pool)};
    if (language == GPU_LANGUAGE_NONE)
        add_combiners(&made, &list, features);
    else
        add_shaders(
            &made, (shader_job){list, features, language == GPU_LANGUAGE_GLSL_VULKAN, &made}, pool);
    return made;
}
