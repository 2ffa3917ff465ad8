#include "renderer/device/validate.h"

#include <string.h>

#include "base/array.h"
#include "base/maths.h"
#include "renderer/device/backend.h"

enum { WORD_BYTES = 4, MAX_STRIDE = 2048, MAX_DOUBLINGS = 2 };

/* A buffer's kind is its gpu_usage. */
enum { KIND_TEXTURE = GPU_USAGE_COUNT, KIND_PIPELINE };

typedef struct live_object {
    uintptr_t address;
    unsigned kind;
    size_t readable; /* bytes of a buffer */
    bool ring;
} live_object;

struct validator {
    const gpu_caps *caps;
    ARRAY(live_object) objects; /* by rising address */
};

/* ---- Live objects ---- */

validator *validator_create(const gpu_caps *caps)
{
    validator *checks = mem_new(validator, 1);
    checks->caps = caps;
    return checks;
}

void validator_destroy(validator *checks)
{
    if (checks)
        array_free(&checks->objects);
    free(checks);
}

/* Where the address is, or would go. */
static size_t position_of(const validator *checks, uintptr_t address)
{
    size_t low = 0, high = checks->objects.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (checks->objects.items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static live_object *find(const validator *checks, const void *object)
{
    const size_t at = position_of(checks, (uintptr_t)object);
    if (at == checks->objects.count || checks->objects.items[at].address != (uintptr_t)object)
        return NULL;
    return &checks->objects.items[at];
}

static bool is_live(const validator *checks, const void *object, unsigned kind)
{
    const live_object *found = find(checks, object);
    return found && found->kind == kind;
}

static void add(validator *checks, live_object object)
{
    const size_t at = position_of(checks, object.address), after = checks->objects.count - at;
    array_push(&checks->objects, object);
    live_object *place = &checks->objects.items[at];
    memmove(place + 1, place, after * sizeof *place);
    *place = object;
}

void validator_add_buffer(validator *checks, const gpu_buffer *buffer, gpu_usage usage)
{
    add(checks, (live_object){.address = (uintptr_t)buffer,
                              .kind = usage,
                              .readable = buffer->mapped ? 0 : buffer->size,
                              .ring = buffer->mapped != NULL});
}

void validator_add_texture(validator *checks, const gpu_texture *texture)
{
    add(checks, (live_object){.address = (uintptr_t)texture, .kind = KIND_TEXTURE});
}

void validator_add_pipeline(validator *checks, const gpu_pipeline *pipeline)
{
    add(checks, (live_object){.address = (uintptr_t)pipeline, .kind = KIND_PIPELINE});
}

void validator_remove(validator *checks, const void *object)
{
    live_object *found = find(checks, object);
    if (!found)
        return;
    const live_object *last = &checks->objects.items[--checks->objects.count];
    memmove(found, found + 1, (size_t)(last - found) * sizeof *found);
}

size_t validator_object_count(const validator *checks)
{
    return checks->objects.count;
}

void validator_ring_written(validator *checks, const gpu_buffer *buffer, size_t size)
{
    live_object *found = find(checks, buffer);
    if (found)
        found->readable = size;
}

/* ---- Textures ---- */

static bool is_fixed_function(const validator *checks)
{
    return checks->caps->language == GPU_LANGUAGE_NONE;
}

static bool is_target(gpu_format format)
{
    return format == GPU_FORMAT_COLOR || format == GPU_FORMAT_DEPTH;
}

static bool rect_is_within(q_rect rect, uint32_t width, uint32_t height)
{
    return rect.x >= 0 && rect.y >= 0 && rect.width > 0 && rect.height > 0 &&
           (int64_t)rect.x + rect.width <= width && (int64_t)rect.y + rect.height <= height;
}

bool validate_sampler(gpu_format format, gpu_sampler sampler, q_error *error)
{
    if (sampler.filter > GPU_LINEAR || sampler.mip_filter > GPU_MIP_LINEAR)
        return error_set(error, "unknown filter");
    if (format == GPU_FORMAT_RG32UI &&
        (sampler.filter == GPU_LINEAR || sampler.mip_filter == GPU_MIP_LINEAR ||
         sampler.anisotropy > 1))
        return error_set(error, "integers cannot be filtered");
    return true;
}

bool validate_texture(const validator *checks, const gpu_texture_desc *desc, q_error *error)
{
    if (desc->format > GPU_FORMAT_DEPTH)
        return error_set(error, "unknown format");
    if (is_fixed_function(checks) && (desc->format != GPU_FORMAT_RGBA8 || desc->layers))
        return error_set(error, "fixed function has only plain RGBA8 textures");
    if (is_target(desc->format) && (desc->layers || desc->levels > 1))
        return error_set(error, "a target has no layers or mip levels");
    if (desc->levels > 32 || !(MAX(desc->width, desc->height) >> (desc->levels - 1)))
        return error_set(error, "%u levels are too many for %ux%u", desc->levels, desc->width,
                         desc->height);
    return validate_sampler(desc->format, desc->sampler, error);
}

bool validate_upload(const validator *checks, const gpu_texture *texture, const gpu_upload *upload,
                     q_error *error)
{
    if (!is_live(checks, texture, KIND_TEXTURE))
        return error_set(error, "upload: the texture is missing or destroyed");
    const gpu_texture_desc *desc = &texture->desc;
    const q_rect rect = upload->rect;
    if (is_target(desc->format))
        return error_set(error, "upload: the texture is a target");
    if (upload->level >= desc->levels || upload->layer >= MAX(desc->layers, 1))
        return error_set(error, "upload: the texture has no level %u in layer %u", upload->level,
                         upload->layer);
    if (!rect_is_within(rect, gpu_level_side(desc->width, upload->level),
                        gpu_level_side(desc->height, upload->level)))
        return error_set(error, "upload: %dx%d at %d, %d is outside level %u of %ux%u", rect.width,
                         rect.height, rect.x, rect.y, upload->level, desc->width, desc->height);
    if (!upload->texels || upload->row_length < (uint32_t)rect.width)
        return error_set(error, "upload: the texels are missing, or their rows are too short");
    return true;
}

/* ---- Pipelines ---- */

static bool validate_layout(const gpu_layout *layout, q_error *error)
{
    for (size_t i = 0; i < GPU_MAX_STREAMS; i++)
        if (layout->streams[i].stride % WORD_BYTES || layout->streams[i].stride > MAX_STRIDE)
            return error_set(error, "the stride of stream %zu is not a multiple of %d up to %d", i,
                             WORD_BYTES, MAX_STRIDE);
    for (size_t i = 0; i < GPU_MAX_ATTRIBUTES; i++) {
        const gpu_attribute *attribute = &layout->attributes[i];
        if (attribute->type == GPU_ATTRIBUTE_UNUSED)
            continue;
        if (attribute->type > GPU_UNORM8X4 || attribute->stream >= GPU_MAX_STREAMS)
            return error_set(error, "attribute %zu has an unknown type or stream", i);
        const size_t words = attribute->type == GPU_UNORM8X4 ? 1 : attribute->type - GPU_FLOAT1 + 1;
        if (attribute->offset % WORD_BYTES ||
            attribute->offset + words * WORD_BYTES > layout->streams[attribute->stream].stride)
            return error_set(error, "attribute %zu is misaligned or outside its stream's stride",
                             i);
    }
    return true;
}

static bool validate_fixed_layout(const gpu_pipeline_desc *desc, q_error *error)
{
    for (size_t i = 0; i < GPU_MAX_STREAMS; i++)
        if (desc->layout.streams[i].per_instance)
            return error_set(error, "fixed function has no instances");
    const gpu_attribute *attributes = desc->layout.attributes;
    const gpu_attribute_type position = attributes[GPU_FIXED_POSITION].type;
    const gpu_attribute_type color = attributes[GPU_FIXED_COLOR].type;
    if (position < GPU_FLOAT2 || position > GPU_FLOAT4)
        return error_set(error, "a position is 2 to 4 floats");
    if (color == GPU_FLOAT1 || color == GPU_FLOAT2)
        return error_set(error, "a colour has 3 or 4 channels");
    for (uint32_t i = 0; i < desc->texture_count; i++) {
        const gpu_attribute_type uv = attributes[GPU_FIXED_UV0 + i].type;
        if (uv < GPU_FLOAT1 || uv > GPU_FLOAT4)
            return error_set(error, "texture %u needs coordinates in floats", i);
    }
    return true;
}

static bool equation_is_valid(const gpu_equation *equation, uint32_t texture_count)
{
    return equation->combine <= GPU_COMBINE_MIX && equation->doublings <= MAX_DOUBLINGS &&
           MAX(MAX(equation->a, equation->b), equation->c) < GPU_SOURCE_TEXTURE0 + texture_count;
}

static bool validate_combiners(const gpu_pipeline_desc *desc, q_error *error)
{
    const gpu_fixed_function *fixed = &desc->fixed;
    if (fixed->combiner_count < desc->texture_count || fixed->combiner_count > GPU_MAX_COMBINERS)
        return error_set(error, "%u combiners do not suit %u textures", fixed->combiner_count,
                         desc->texture_count);
    for (uint32_t i = 0; i < fixed->combiner_count; i++)
        if (!equation_is_valid(&fixed->combiners[i].color, desc->texture_count) ||
            !equation_is_valid(&fixed->combiners[i].alpha, desc->texture_count))
            return error_set(error, "combiner %u has an unknown operation, scale or source", i);
    return true;
}

bool validate_pipeline(const validator *checks, const gpu_pipeline_desc *desc, q_error *error)
{
    if (desc->texture_count > GPU_MAX_TEXTURES)
        return error_set(error, "%u textures are too many", desc->texture_count);
    if (desc->state.blend > GPU_BLEND_ADD)
        return error_set(error, "unknown blend");
    if (!validate_layout(&desc->layout, error))
        return false;
    if (is_fixed_function(checks))
        return validate_fixed_layout(desc, error) && validate_combiners(desc, error);
    if (!desc->vertex_shader || !desc->fragment_shader)
        return error_set(error, "a shader is missing");
    return true;
}

/* ---- Frames ---- */

typedef struct pass_context {
    const validator *checks;
    const gpu_frame *frame;
    const gpu_pass *pass;
    uint32_t width, height;
} pass_context;

static bool validate_slice(const validator *checks, gpu_slice slice, gpu_usage usage, size_t size,
                           q_error *error)
{
    const live_object *buffer = find(checks, slice.buffer);
    if (!buffer || buffer->kind != usage)
        return error_set(error, "the buffer is missing, destroyed or of another usage");
    if (slice.offset % (usage == GPU_UNIFORMS ? GPU_UNIFORM_ALIGNMENT : WORD_BYTES))
        return error_set(error, "offset %u is misaligned", slice.offset);
    if (slice.offset + size > buffer->readable)
        return error_set(error, "%zu bytes at %u are outside %s", size, slice.offset,
                         buffer->ring ? "this frame's ring memory" : "the buffer");
    return true;
}

static bool validate_view(const pass_context *in, const gpu_view *view, q_error *error)
{
    if (!view)
        return error_set(error, "it has no view");
    const q_rect rect = view->viewport;
    if (!rect_is_within(rect, in->width, in->height))
        return error_set(error, "the viewport, %dx%d at %d, %d, is empty or outside %ux%u",
                         rect.width, rect.height, rect.x, rect.y, in->width, in->height);
    if (!(view->depth_near >= 0 && view->depth_near <= 1 && view->depth_far >= 0 &&
          view->depth_far <= 1))
        return error_set(error, "the depth range is outside 0 to 1");
    if (is_fixed_function(in->checks))
        return view->fixed.fog_density >= 0 || error_set(error, "the fog's density is negative");
    return !view->uniforms.buffer ||
           validate_slice(in->checks, view->uniforms, GPU_UNIFORMS, 1, error) ||
           error_prefix(error, "uniforms");
}

static bool validate_sampled(const pass_context *in, const gpu_texture *texture, q_error *error)
{
    if (!is_live(in->checks, texture, KIND_TEXTURE))
        return error_set(error, "it is missing or destroyed");
    if (texture->desc.format == GPU_FORMAT_DEPTH)
        return error_set(error, "depth cannot be sampled");
    if (texture == in->pass->color)
        return error_set(error, "it is the pass's own target");
    return true;
}

static bool validate_draw(const pass_context *in, const gpu_draw *draw, q_error *error)
{
    if (!is_live(in->checks, draw->pipeline, KIND_PIPELINE))
        return error_set(error, "its pipeline is missing or destroyed");
    const gpu_pipeline_desc *desc = &draw->pipeline->desc;
    if (!validate_view(in, draw->view, error))
        return false;
    if (draw->index_count % 3)
        return error_set(error, "%u indices are not whole triangles", draw->index_count);
    if (draw->instance_count > 1 && is_fixed_function(in->checks))
        return error_set(error, "fixed function has no instances");
    if ((desc->state.depth_test || desc->state.depth_write) && in->pass->color && !in->pass->depth)
        return error_set(error, "it uses depth, and the pass has none");
    if (!validate_slice(in->checks, draw->indices, GPU_INDICES,
                        draw->index_count * sizeof(uint32_t), error))
        return error_prefix(error, "indices");

    for (size_t i = 0; i < GPU_MAX_STREAMS; i++) {
        const gpu_stream *stream = &desc->layout.streams[i];
        const size_t size = stream->per_instance
                                ? (size_t)stream->stride * MAX(draw->instance_count, 1)
                                : WORD_BYTES;
        if (stream->stride &&
            !validate_slice(in->checks, draw->streams[i], GPU_VERTICES, size, error))
            return error_prefix(error, "stream %zu", i);
    }
    for (uint32_t i = 0; i < desc->texture_count; i++)
        if (!validate_sampled(in, draw->textures[i], error))
            return error_prefix(error, "texture %u", i);
    return true;
}

static bool is_live_target(const validator *checks, const gpu_texture *texture, gpu_format format)
{
    return texture && is_live(checks, texture, KIND_TEXTURE) && texture->desc.format == format;
}

/* Also notes their size. */
static bool validate_targets(pass_context *in, q_error *error)
{
    const gpu_pass *pass = in->pass;
    const bool to_window = !pass->color && !pass->depth;
    if (to_window != (pass == &in->frame->passes[in->frame->pass_count - 1]))
        return error_set(error, "the last pass, and no other, draws to the window");
    if (!to_window && !is_live_target(in->checks, pass->color, GPU_FORMAT_COLOR))
        return error_set(error, "its colour target is missing, destroyed or of another format");
    in->width = to_window ? in->frame->width : pass->color->desc.width;
    in->height = to_window ? in->frame->height : pass->color->desc.height;
    if (pass->depth &&
        (!is_live_target(in->checks, pass->depth, GPU_FORMAT_DEPTH) ||
         pass->depth->desc.width != in->width || pass->depth->desc.height != in->height))
        return error_set(error, "its depth target is destroyed, or of another format or size");
    return true;
}

static bool validate_pass(pass_context in, q_error *error)
{
    const gpu_pass *pass = in.pass;
    if (!validate_targets(&in, error))
        return false;
    if (pass->color_map && !in.checks->caps->color_map)
        return error_set(error, "the device has no colour map");
    if (pass->draw_count && !pass->draws)
        return error_set(error, "its draws are missing");
    for (size_t i = 0; i < pass->draw_count; i++)
        if (!validate_draw(&in, &pass->draws[i], error))
            return error_prefix(error, "draw %zu", i);
    return true;
}

static bool validate_passes(const validator *checks, const gpu_frame *frame, q_error *error)
{
    if (!frame->width || !frame->height || !frame->pass_count || !frame->passes)
        return error_set(error, "a frame needs a size and a pass");
    for (size_t i = 0; i < frame->pass_count; i++) {
        const gpu_pass *pass = &frame->passes[i];
        if (!validate_pass((pass_context){.checks = checks, .frame = frame, .pass = pass}, error))
            return error_prefix(error, "pass %s", pass->label ? pass->label : "unnamed");
    }
    return true;
}

bool validate_frame(validator *checks, const gpu_frame *frame, q_error *error)
{
    const bool valid = validate_passes(checks, frame, error);
    ARRAY_EACH (object, &checks->objects)
        if (object->ring)
            object->readable = 0;
    return valid;
}
