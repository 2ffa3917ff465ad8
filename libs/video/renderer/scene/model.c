#include "renderer/scene/model.h"

q_model *model_create(model_kind kind, const char *name)
{
    arena pool = {0};
    q_model *model = arena_new(&pool, q_model, 1);
    *model = (q_model){.kind = kind, .name = name, .pool = pool};
    return model;
}

material *model_add_material(q_model *model, const loader *with, material_draft draft,
                             const char *label, q_error *error)
{
    material *added = arena_new(&model->pool, material, 1);
    array_push(&model->materials, added);
    return textures_upload(with, draft, label, added, error) ? added : NULL;
}

bool model_add_buffers(q_model *model, gpu *device, q_bytes vertices, q_bytes indices,
                       q_error *error)
{
    if (!indices.size)
        return true;
    model->vertices = gpu_buffer_create(device, GPU_VERTICES, vertices, error);
    model->indices =
        model->vertices ? gpu_buffer_create(device, GPU_INDICES, indices, error) : NULL;
    return model->indices;
}

void model_destroy(q_model *model, gpu *device)
{
    ARRAY_EACH (owned, &model->materials)
        textures_release(device, *owned);
    array_free(&model->materials);
    gpu_buffer_destroy(device, model->vertices);
    gpu_buffer_destroy(device, model->indices);
    arena_free(&model->pool);
}
