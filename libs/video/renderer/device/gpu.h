/* The device: buffers, textures, pipelines, a ring of memory for one frame, and one submit.
 *
 * Descriptors are filled with designated initialisers, and zero is always the default. In clip
 * space +Y is up, and front faces are clockwise on screen. Texture row 0 is at v = 0. Objects may
 * be destroyed at any time but between being put in a draw and that draw's submit; destroy
 * functions accept NULL. */
#ifndef RENDERER_DEVICE_GPU_H
#define RENDERER_DEVICE_GPU_H

#include "quench/plugin.h"

enum {
    GPU_MAX_TEXTURES = 4,
    GPU_MAX_COMBINERS = 4,
    GPU_MAX_STREAMS = 2,
    GPU_MAX_ATTRIBUTES = 10,
    GPU_MAX_UNIFORM_BYTES = 1024,
};

typedef struct gpu gpu;

typedef enum gpu_language {
    GPU_LANGUAGE_NONE, /* fixed function: no instances, array textures or target textures either */
    GPU_LANGUAGE_GLSL_330,
    GPU_LANGUAGE_GLSL_VULKAN, /* #version 450 */
} gpu_language;

typedef struct gpu_caps {
    char name[128]; /* of the driver and the hardware */
    gpu_language language;
    uint32_t max_texture_size, max_layers;
    uint32_t max_combiners; /* of a fixed-function device, 2 or more; also its texture count */
    float max_anisotropy;
    bool any_texture_size;  /* otherwise sides are powers of two */
    bool depth_zero_to_one; /* otherwise clip space z runs from -w to w */
    bool color_map;         /* see gpu_pass */
} gpu_caps;

/* ---- Buffers ---- */

typedef struct gpu_buffer {
    size_t size;
    uint8_t *mapped; /* of the ring's buffers alone */
} gpu_buffer;

typedef struct gpu_slice {
    const gpu_buffer *buffer;
    uint32_t offset;
} gpu_slice;

typedef enum gpu_usage { GPU_VERTICES, GPU_INDICES, GPU_UNIFORMS, GPU_USAGE_COUNT } gpu_usage;

/* ---- Textures ---- */

typedef enum gpu_format {
    GPU_FORMAT_RGBA8,
    GPU_FORMAT_RG32UI, /* for texelFetch, with shaders */
    GPU_FORMAT_COLOR,  /* a colour target like the window's; later passes read it at gl_FragCoord */
    GPU_FORMAT_DEPTH,  /* a depth target like the window's; not sampled */
} gpu_format;

typedef enum gpu_filter { GPU_NEAREST, GPU_LINEAR } gpu_filter;
typedef enum gpu_mip_filter { GPU_MIP_NONE, GPU_MIP_NEAREST, GPU_MIP_LINEAR } gpu_mip_filter;

typedef struct gpu_sampler {
    gpu_filter filter;
    gpu_mip_filter mip_filter;
    bool clamp;       /* to the edge; otherwise it repeats */
    float anisotropy; /* off at 1 or less; at most the device's */
} gpu_sampler;

typedef struct gpu_texture_desc {
    const char *label; /* not kept */
    gpu_format format;
    uint32_t width, height;
    uint32_t layers; /* 0 for a sampler2D, otherwise a sampler2DArray of so many */
    uint32_t levels; /* 0 means 1 */
    gpu_sampler sampler;
} gpu_texture_desc;

typedef struct gpu_texture {
    gpu_texture_desc desc; /* with levels at least 1 */
} gpu_texture;

typedef struct gpu_upload {
    uint32_t level, layer;
    q_rect rect;
    const void *texels;  /* the rectangle's first; copied before the call returns */
    uint32_t row_length; /* texels from one row to the next; 0 means the rectangle's width */
} gpu_upload;

/* ---- Pipelines ---- */

typedef enum gpu_attribute_type {
    GPU_ATTRIBUTE_UNUSED,
    GPU_FLOAT1,
    GPU_FLOAT2,
    GPU_FLOAT3,
    GPU_FLOAT4,
    GPU_UNORM8X4,
} gpu_attribute_type;

/* What fixed function makes of the first attribute locations. */
typedef enum gpu_fixed_attribute {
    GPU_FIXED_POSITION,
    GPU_FIXED_COLOR, /* white if unused */
    GPU_FIXED_UV0,   /* and on, one for each texture */
} gpu_fixed_attribute;

typedef struct gpu_attribute {
    gpu_attribute_type type;
    uint32_t stream, offset;
} gpu_attribute;

typedef struct gpu_stream {
    uint32_t stride; /* 0 if unused */
    bool per_instance;
} gpu_stream;

typedef struct gpu_layout {
    gpu_stream streams[GPU_MAX_STREAMS];
    gpu_attribute attributes[GPU_MAX_ATTRIBUTES]; /* by location */
} gpu_layout;

typedef enum gpu_blend {
    GPU_BLEND_NONE,
    GPU_BLEND_ALPHA, /* source * alpha + target * (1 - alpha) */
    GPU_BLEND_ADD,   /* source * alpha + target */
} gpu_blend;

typedef struct gpu_state {
    gpu_blend blend;
    bool depth_test; /* passes what is nearer or equal */
    bool depth_write;
    bool cull; /* back faces */
} gpu_state;

typedef enum gpu_combine {
    GPU_COMBINE_REPLACE,  /* a */
    GPU_COMBINE_MODULATE, /* a * b */
    GPU_COMBINE_ADD,      /* a + b */
    GPU_COMBINE_MIX,      /* a * c + b * (1 - c), where c is its source's alpha */
} gpu_combine;

typedef enum gpu_source {
    GPU_SOURCE_PREVIOUS, /* in the first combiner, the vertex colour */
    GPU_SOURCE_VERTEX,
    GPU_SOURCE_CONSTANT,
    GPU_SOURCE_TEXTURE0, /* and on */
    GPU_SOURCE_TEXTURE1,
    GPU_SOURCE_TEXTURE2,
} gpu_source;

typedef struct gpu_equation {
    gpu_combine combine;
    gpu_source a, b, c;
    uint32_t doublings; /* of the result: 0 to 2 */
} gpu_equation;

/* A zeroed one passes its input on. */
typedef struct gpu_combiner {
    gpu_equation color, alpha;
    q_color constant;
} gpu_combiner;

typedef struct gpu_fixed_function {
    gpu_combiner combiners[GPU_MAX_COMBINERS];
    uint32_t combiner_count; /* at least the pipeline's texture_count */
    float alpha_test;        /* drops fragments with less alpha */
    bool fog;
} gpu_fixed_function;

/* Shaders are whole sources in the device's language. Attributes have explicit locations, and the
 * one output is at location 0. Both stages may use the std140 block "View" and the samplers
 * "texture0" and on; in Vulkan these are set 0 binding 0, and set 1 bindings 0 and on. Nothing
 * that the descriptor points at is kept. */
typedef struct gpu_pipeline_desc {
    const char *label;
    gpu_layout layout;
    gpu_state state;
    uint32_t texture_count;
    const char *vertex_shader, *fragment_shader;
    gpu_fixed_function fixed;
} gpu_pipeline_desc;

typedef struct gpu_pipeline {
    gpu_pipeline_desc desc; /* with no label or shaders */
} gpu_pipeline;

/* ---- Frames ---- */

/* What a run of draws has in common. */
typedef struct gpu_view {
    q_rect viewport;
    float depth_near, depth_far; /* the part of the depth buffer's range to use */
    gpu_slice uniforms;          /* the block "View", from the ring */
    struct {
        float view[16], projection[16]; /* column-major */
        float fog_density;              /* exp(-(density * eye depth)^2) of the colour is left */
        q_color fog_color;
    } fixed;
} gpu_view;

/* Indexed triangles. */
typedef struct gpu_draw {
    const gpu_view *view;
    const gpu_pipeline *pipeline;
    const gpu_texture *textures[GPU_MAX_TEXTURES];
    gpu_slice streams[GPU_MAX_STREAMS];
    gpu_slice indices; /* 32 bits each */
    uint32_t index_count;
    uint32_t instance_count; /* 0 means 1 */
} gpu_draw;

/* Starts by clearing: colour to clear_color, depth to 1. Depth does not outlast the pass. */
typedef struct gpu_pass {
    const char *label;
    const gpu_texture *color, *depth; /* both NULL for the window */
    q_color clear_color;
    const gpu_draw *draws;
    size_t draw_count;
    /* With caps.color_map: 256 values that then replace each channel of every pixel, or NULL. */
    const uint8_t *color_map;
} gpu_pass;

/* The last pass, and no other, draws to the window. */
typedef struct gpu_frame {
    uint32_t width, height; /* of the window */
    bool vsync;
    const gpu_pass *passes;
    size_t pass_count;
    q_rgba *capture; /* if not NULL, receives the window's pixels, top row first, opaque */
} gpu_frame;

typedef struct gpu_backend gpu_backend;
typedef gpu_backend *gpu_backend_create(const q_host *host, q_error *error);

/* With host->debug, every descriptor and draw is checked against this header's rules first. */
gpu *gpu_create(gpu_backend_create *backend, const q_host *host, q_error *error);
/* After all its objects. */
void gpu_destroy(gpu *device);
const gpu_caps *gpu_capabilities(const gpu *device);

/* Vertices or indices that never change. */
gpu_buffer *gpu_buffer_create(gpu *device, gpu_usage usage, q_bytes data, q_error *error);
void gpu_buffer_destroy(gpu *device, gpu_buffer *buffer);

gpu_texture *gpu_texture_create(gpu *device, const gpu_texture_desc *desc, q_error *error);
/* These two take effect for all of the next submit, and disturb no earlier one. */
void gpu_texture_upload(gpu *device, gpu_texture *texture, const gpu_upload *upload);
void gpu_texture_set_sampler(gpu *device, gpu_texture *texture, gpu_sampler sampler);
void gpu_texture_destroy(gpu *device, gpu_texture *texture);

gpu_pipeline *gpu_pipeline_create(gpu *device, const gpu_pipeline_desc *desc, q_error *error);
void gpu_pipeline_destroy(gpu *device, gpu_pipeline *pipeline);

/* Memory to write, not to read, until the next submit; aligned for its usage and to 16 bytes.
 * Never NULL: if the device has none left, that submit fails. */
void *gpu_ring(gpu *device, gpu_usage usage, size_t size, gpu_slice *slice);
/* Draws the frame and presents it. Also reports what went wrong in uploads and the ring. */
bool gpu_submit(gpu *device, const gpu_frame *frame, q_error *error);
/* Of the last submit, with the uploads and ring memory that led up to it. */
q_statistics gpu_statistics(const gpu *device);

#endif
