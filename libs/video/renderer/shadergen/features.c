#include "renderer/shadergen/features.h"

#include "renderer/shadergen/inputs.h"

uint32_t recipe_texture(recipe *target, texture_role role)
{
    uint32_t slot = 0;
    while (slot < target->pipeline.texture_count && target->roles[slot] != role)
        slot++;
    if (slot == target->pipeline.texture_count)
        target->roles[target->pipeline.texture_count++] = role;
    return slot;
}

static gpu_source source_of(recipe *fixed, texture_role role)
{
    return GPU_SOURCE_TEXTURE0 + recipe_texture(fixed, role);
}

static gpu_combiner *add_combiner(recipe *fixed, gpu_equation color)
{
    gpu_fixed_function *function = &fixed->pipeline.fixed;
    gpu_combiner *combiner = &function->combiners[function->combiner_count++];
    combiner->color = color;
    return combiner;
}

static bool is_lit(feature_set features)
{
    return features & (FEATURE_LIGHTMAP | FEATURE_VERTEX_LIGHT);
}

/* Combiners cannot hold more than 1, so light reaches them at half strength. */
static gpu_source light_source(recipe *fixed, feature_set features)
{
    return features & FEATURE_LIGHTMAP ? source_of(fixed, TEXTURE_LIGHTMAP) : GPU_SOURCE_VERTEX;
}

static void combine_glow_mask(recipe *fixed, feature_set features)
{
    const gpu_source image = source_of(fixed, TEXTURE_IMAGE);
    const gpu_source light = light_source(fixed, features);
    add_combiner(fixed,
                 (gpu_equation){
                     .combine = GPU_COMBINE_MIX, .a = GPU_SOURCE_CONSTANT, .b = light, .c = image})
        ->constant = (q_color){0.5f, 0.5f, 0.5f, 1};
}

static void combine_albedo(recipe *fixed, feature_set features)
{
    const gpu_source image = source_of(fixed, TEXTURE_IMAGE);
    gpu_equation color = {.a = image};
    if (features & FEATURE_DULL) {
        add_combiner(fixed, (gpu_equation){.combine = GPU_COMBINE_ADD,
                                           .a = image,
                                           .b = source_of(fixed, TEXTURE_SECOND_LAYER)});
        color.a = GPU_SOURCE_PREVIOUS;
    }
    if (is_lit(features)) {
        color.combine = GPU_COMBINE_MODULATE;
        color.b =
            features & FEATURE_GLOW_MASK ? GPU_SOURCE_PREVIOUS : light_source(fixed, features);
        color.doublings = 1;
    }
    gpu_combiner *combiner = add_combiner(fixed, color);
    combiner->constant.a = 1;
    combiner->alpha.a =
        features & (FEATURE_CUTOUT | FEATURE_SEE_THROUGH) ? image : GPU_SOURCE_CONSTANT;
}

static void combine_cutout(recipe *fixed, feature_set features)
{
    /* The test comes after the tint, so a faded surface can lose only what is wholly clear. */
    fixed->pipeline.fixed.alpha_test = features & FEATURE_TINT ? 1.0f / 255 : CUTOUT_ALPHA;
}

static void combine_emission(recipe *fixed, feature_set features)
{
    if (!(features & FEATURE_DULL))
        add_combiner(fixed, (gpu_equation){.combine = GPU_COMBINE_ADD,
                                           .b = source_of(fixed, TEXTURE_SECOND_LAYER)});
}

/* The vertex colour is the fog's, with its strength as alpha. */
static void combine_sky(recipe *fixed, feature_set features)
{
    (void)features;
    const gpu_source back = source_of(fixed, TEXTURE_IMAGE);
    const gpu_source front = source_of(fixed, TEXTURE_SECOND_LAYER);
    add_combiner(fixed,
                 (gpu_equation){.combine = GPU_COMBINE_MIX, .a = front, .b = back, .c = front});
    gpu_combiner *fog = add_combiner(
        fixed,
        (gpu_equation){.combine = GPU_COMBINE_MIX, .a = GPU_SOURCE_VERTEX, .c = GPU_SOURCE_VERTEX});
    fog->constant.a = 1;
    fog->alpha.a = GPU_SOURCE_CONSTANT;
}

static void combine_tint(recipe *fixed, feature_set features)
{
    if (!(features & FEATURE_ALBEDO))
        return; /* the vertex colour is the result already */
    const gpu_equation by_vertex = {.combine = GPU_COMBINE_MODULATE, .b = GPU_SOURCE_VERTEX};
    add_combiner(fixed, features & FEATURE_VERTEX_LIGHT ? (gpu_equation){0} : by_vertex)->alpha =
        by_vertex;
}

static void combine_fog(recipe *fixed, feature_set features)
{
    (void)features;
    fixed->pipeline.fixed.fog = true;
}

#define VERTEX(type, member)                                                                       \
    {                                                                                              \
        type, 0, offsetof(mesh_vertex, member)                                                     \
    }
#define INSTANCE(type, member)                                                                     \
    {                                                                                              \
        type, 1, offsetof(instance, member)                                                        \
    }

// clang-format off
const feature_row feature_table[FEATURE_COUNT] = {
    {"mesh", STAGE_VERTEX,
     .attributes = {{"vec3 in_position", VERTEX(GPU_FLOAT3, position)},
                    {"vec2 in_uv", VERTEX(GPU_FLOAT2, uv)}}},
    {"painted", STAGE_VERTEX, .attributes = {{"vec4 in_color", VERTEX(GPU_UNORM8X4, color)}}},
    {"posed", STAGE_VERTEX, .texture = TEXTURE_POSES, .cpu = true,
     .attributes = {{"vec2 in_skin_uv", {GPU_FLOAT2, 0, 0}},
                    {"vec3 in_poses", INSTANCE(GPU_FLOAT3, poses)},
                    {"vec3 in_toward_light", INSTANCE(GPU_FLOAT3, toward_light)}}},
    {"placed", STAGE_VERTEX, .cpu = true,
     .attributes = {{"vec4 in_row_x", INSTANCE(GPU_FLOAT4, world_from_model.rows[0])},
                    {"vec4 in_row_y", INSTANCE(GPU_FLOAT4, world_from_model.rows[1])},
                    {"vec4 in_row_z", INSTANCE(GPU_FLOAT4, world_from_model.rows[2])},
                    {"vec4 in_placement_color", INSTANCE(GPU_FLOAT4, color)}}},
    {"sampled", STAGE_VERTEX | STAGE_FRAGMENT, .varying = "vec2 uv"},
    {"warp", STAGE_FRAGMENT, .cpu = true},
    {.name = "layered"},
    {"lightmap", STAGE_VERTEX | STAGE_FRAGMENT, .varying = "vec2 light_uv",
     .attributes = {{"vec2 in_light_uv", VERTEX(GPU_FLOAT2, light_uv)}},
     .texture = TEXTURE_LIGHTMAP},
    {"vertex_light", STAGE_VERTEX | STAGE_FRAGMENT, .varying = "vec3 light"},
    {"glow_mask", .combine = combine_glow_mask},
    {.name = "see_through"},
    {.name = "dull"},
    {"albedo", STAGE_FRAGMENT, .texture = TEXTURE_IMAGE, .combine = combine_albedo},
    {"cutout", STAGE_FRAGMENT, .combine = combine_cutout},
    {"emission", STAGE_FRAGMENT, .combine = combine_emission},
    {"sky", STAGE_VERTEX | STAGE_FRAGMENT, .varying = "vec3 sky_ray", .texture = TEXTURE_IMAGE,
     .combine = combine_sky, .cpu = true},
    {"tint", STAGE_VERTEX | STAGE_FRAGMENT, .varying = "vec4 tint_color", .combine = combine_tint},
    {"fog", STAGE_VERTEX | STAGE_FRAGMENT, .varying = "float fog_depth", .combine = combine_fog},
    {"correction", STAGE_FRAGMENT, .texture = TEXTURE_FRAME},
};
// clang-format on

bool features_need_cpu(feature_set features)
{
    for (; features; features &= features - 1)
        if (feature_table[__builtin_ctz(features)].cpu)
            return true;
    return false;
}
