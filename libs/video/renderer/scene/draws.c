#include "renderer/scene/draws.h"

#include <string.h>

enum { LIGHT = FEATURE_LIGHTMAP | FEATURE_VERTEX_LIGHT };

static feature_set features_of(const draw_list *list, const batch *shading)
{
    feature_set features = shading->material->features | shading->features;
    if (features & FEATURE_SKY)
        return features & ~(feature_set)(LIGHT | FEATURE_TINT);
    if (shading->view->uniforms.fog_density > 0)
        features |= FEATURE_FOG;
    if (list->settings->no_light)
        features &= ~(feature_set)FEATURE_LIGHTMAP;
    if (!list->settings->fullbrights && features & FEATURE_EMISSION)
        features |= FEATURE_DULL;
    if (!list->settings->fullbrights || !(features & LIGHT))
        features &= ~(feature_set)FEATURE_GLOW_MASK;
    return features;
}

static const program *program_for(draw_list *list, feature_set features, queue drawn_in)
{
    if (list->failed || !list->plan->queues[drawn_in].drawn)
        return NULL;
    const program *found = programs_get(&list->programs, list->device, features,
                                        list->plan->queues[drawn_in].state, &list->error);
    list->failed = !found;
    return found;
}

static gpu_slice copy_to_ring(gpu *device, gpu_usage usage, const void *data, size_t size)
{
    gpu_slice slice;
    memcpy(gpu_ring(device, usage, size, &slice), data, size);
    return slice;
}

void draws_clear(draw_list *list)
{
    for (int i = 0; i < QUEUE_COUNT; i++)
        list->queues[i].count = 0;
}

void draws_prepare(draw_list *list, const batch *shading)
{
    program_for(list, features_of(list, shading), shading->queue);
}

static geometry finish_on_cpu(draw_list *list, feature_set features, const view_uniforms *view,
                              const geometry *shape)
{
    cpu_stage *stage = &list->cpu;
    cpu_stage_run(stage, features, view, shape);
    if (!stage->indices.count)
        return (geometry){0};
    return (geometry){
        .vertex_slice = copy_to_ring(list->device, GPU_VERTICES, stage->vertices.items,
                                     stage->vertices.count * sizeof(mesh_vertex)),
        .indices = stage->indices.items,
        .index_count = (uint32_t)stage->indices.count,
    };
}

void draws_add(draw_list *list, const batch *shading, const geometry *shape)
{
    const feature_set features = features_of(list, shading);
    const program *shader = program_for(list, features, shading->queue);
    if (!shader)
        return;
    geometry finished;
    if (shader->cpu_stage) {
        finished = finish_on_cpu(list, features, &shading->view->uniforms, shape);
        shape = &finished;
    }
    if (!shape->index_count)
        return;

    gpu_draw *draw = array_extend(&list->queues[shading->queue], 1);
    *draw = (gpu_draw){
        .view = &shading->view->device,
        .pipeline = shader->pipeline,
        .streams = {shape->vertex_slice},
        .indices = shape->index_slice,
        .index_count = shape->index_count,
        .instance_count = shape->instance_count,
    };
    if (!draw->indices.buffer)
        draw->indices = copy_to_ring(list->device, GPU_INDICES, shape->indices,
                                     shape->index_count * sizeof(uint32_t));
    if (shape->instance_count)
        draw->streams[1] = copy_to_ring(list->device, GPU_VERTICES, shape->instances,
                                        shape->instance_count * sizeof(instance));
    for (uint32_t i = 0; i < shader->pipeline->desc.texture_count; i++) {
        const texture_role role = shader->roles[i];
        draw->textures[i] = role == TEXTURE_IMAGE          ? shading->material->textures[0]
                            : role == TEXTURE_SECOND_LAYER ? shading->material->textures[1]
                                                           : shading->extra;
    }
}

void draws_free(draw_list *list)
{
    for (int i = 0; i < QUEUE_COUNT; i++)
        array_free(&list->queues[i]);
    programs_free(&list->programs, list->device);
    cpu_stage_free(&list->cpu);
}
