#include "renderer/scene/mdl.h"

#include "renderer/scene/groups.h"
#include "renderer/scene/placement.h"

/* Instances name a pose's first vertex with a float. */
enum { MAX_POSE_VERTICES = 1 << 24 };

/* ---- Loading ---- */

static bool add_skin(mdl_model *loaded, const loader *with, uint32_t image,
                     const q_palette *palette, q_error *error)
{
    const q_mdl *mdl = loaded->mdl;
    return model_add_material(
        loaded->model, with,
        material_for_skin(&mdl->images[image], mdl->flags & Q_MDL_HOLEY, palette), mdl->name,
        error);
}

static bool upload_poses(mdl_model *loaded, gpu *device, q_error *error)
{
    const q_mdl *mdl = loaded->mdl;
    const uint32_t total = mdl->pose_count * mdl->vertex_count;
    const uint32_t width = MIN(total, POSE_ROW), full_rows = total / width, rest = total % width;
    const gpu_texture_desc desc = {.label = mdl->name,
                                   .format = GPU_FORMAT_RG32UI,
                                   .width = width,
                                   .height = full_rows + (rest > 0),
                                   .sampler.clamp = true};
    loaded->poses = gpu_texture_create(device, &desc, error);
    if (!loaded->poses)
        return false;
    gpu_texture_upload(device, loaded->poses,
                       &(gpu_upload){.rect = {0, 0, width, full_rows}, .texels = mdl->poses});
    if (rest)
        gpu_texture_upload(
            device, loaded->poses,
            &(gpu_upload){.rect = {0, full_rows, rest, 1}, .texels = mdl->poses + total - rest});
    return true;
}

static void measure_poses(mdl_model *loaded)
{
    const q_mdl *mdl = loaded->mdl;
    loaded->radius = v3_length(v3_max(mdl->bounds.max, v3_scale(mdl->bounds.min, -1)));
    loaded->pose_bounds = arena_new(&loaded->model->pool, q_box, mdl->pose_count);
    const q_mdl_vertex *vertex = mdl->poses;
    for (uint32_t pose = 0; pose < mdl->pose_count; pose++) {
        q_box bounds = box_empty();
        for (uint32_t i = 0; i < mdl->vertex_count; i++, vertex++)
            bounds =
                box_add(bounds, v3(vertex->position[0], vertex->position[1], vertex->position[2]));
        loaded->pose_bounds[pose] = bounds;
    }
}

bool mdl_model_load(q_model *model, const loader *with, const q_mdl *mdl, q_error *error)
{
    mdl_model *loaded = model->mdl = arena_new(&model->pool, mdl_model, 1);
    *loaded = (mdl_model){.model = model, .mdl = mdl};
    if ((uint64_t)mdl->pose_count * mdl->vertex_count > MAX_POSE_VERTICES)
        return error_set(error, "its poses hold more than %d vertices in all", MAX_POSE_VERTICES);
    measure_poses(loaded);
    for (uint32_t i = 0; i < mdl->image_count; i++)
        if (!add_skin(loaded, with, i, with->palette, error))
            return false;
    if (gpu_capabilities(with->device)->language == GPU_LANGUAGE_NONE)
        return true;
    const q_bytes vertices = {(const uint8_t *)mdl->uvs, mdl->vertex_count * sizeof *mdl->uvs};
    const q_bytes indices = {(const uint8_t *)mdl->indices,
                             mdl->index_count * sizeof *mdl->indices};
    return model_add_buffers(model, with->device, vertices, indices, error) &&
           upload_poses(loaded, with->device, error);
}

void mdl_model_release(mdl_model *loaded, gpu *device)
{
    gpu_texture_destroy(device, loaded->poses);
    array_free(&loaded->colored);
}

/* ---- Placing ---- */

/* A player's colours are painted when they are first seen. */
static uint32_t material_of(const sight *seen, const q_entity *entity, double time)
{
    mdl_model *loaded = entity->model->mdl;
    const q_mdl *mdl = loaded->mdl;
    const uint32_t image =
        group_at(&mdl->skins[entity->skin < mdl->skin_count ? entity->skin : 0], time).item;
    if (!(entity->flags & Q_ENTITY_COLORS))
        return image;
    const colored_skin wanted = {image, entity->top_color, entity->bottom_color,
                                 (uint32_t)loaded->model->materials.count};
    ARRAY_EACH (skin, &loaded->colored)
        if (skin->image == image && skin->top == wanted.top && skin->bottom == wanted.bottom)
            return skin->material;

    const q_palette colors =
        material_player_palette(seen->loader->palette, wanted.top, wanted.bottom);
    if (!add_skin(loaded, seen->loader, image, &colors, &seen->draws->error)) {
        seen->draws->failed = true;
        return image;
    }
    array_push(&loaded->colored, wanted);
    return wanted.material;
}

static group_moment frame_at(const q_mdl *mdl, uint32_t frame, double time)
{
    return group_at(&mdl->frames[frame < mdl->frame_count ? frame : 0], time);
}

/* Gives the bounds of the blend. */
static q_box choose_poses(instance *placed, const q_entity *entity, double time)
{
    const mdl_model *loaded = entity->model->mdl;
    const q_mdl *mdl = loaded->mdl;
    group_moment now = frame_at(mdl, entity->frame, time);
    if (entity->flags & Q_ENTITY_NO_BLEND) {
        now.progress = 1;
    } else if (entity->previous_weight > 0 && entity->previous_frame != entity->frame) {
        now.previous = frame_at(mdl, entity->previous_frame, time).item;
        now.progress = 1 - entity->previous_weight;
    }
    placed->poses[0] = (float)(now.previous * mdl->vertex_count);
    placed->poses[1] = (float)(now.item * mdl->vertex_count);
    placed->blend = CLAMP(now.progress, 0, 1);
    return box_union(loaded->pose_bounds[now.previous], loaded->pose_bounds[now.item]);
}

/* Folds in the step from a pose's bytes to the model's space. */
static transform from_pose_bytes(transform placed, const q_mdl *mdl)
{
    for (int i = 0; i < 3; i++) {
        placed.rows[i].offset += v3_dot(placed.rows[i].axis, mdl->offset);
        placed.rows[i].axis = v3_mul(placed.rows[i].axis, mdl->scale);
    }
    return placed;
}

static void light(mdl_placing *placing, const sight *seen, const q_entity *entity, basis axes)
{
    const q_color tint = entity->colormod;
    placing->placed.color = tint;
    if (!placing->lit)
        return;
    const q_vec3 rgb = model_light(&seen->lighting, entity, entity->model->mdl->mdl->bounds.max.z);
    placing->placed.color = (q_color){rgb.x * tint.r, rgb.y * tint.g, rgb.z * tint.b, tint.a};
    /* The light is at 45 degrees above the world's +X, and follows the model's pitch and roll. */
    const q_vec3 heading = v3_normalize(v3(axes.forward.x, axes.forward.y, 0));
    placing->placed.toward_light = v3_scale(v3(heading.x, -heading.y, 1), (float)M_SQRT1_2);
}

void mdl_draw_begin(mdl_drawer *drawer)
{
    drawer->placings.count = drawer->opaque.count = 0;
}

void mdl_draw_add(mdl_drawer *drawer, const sight *seen, const q_entity *entity)
{
    const mdl_model *loaded = entity->model->mdl;
    const bool weapon = entity->flags & Q_ENTITY_WEAPON;
    if (!camera_sees_box(&seen->camera, box_around(entity->origin, loaded->radius * entity->scale)))
        return;
    const double time = seen->frame->time + entity->phase;
    const basis axes = basis_from_angles(v3_mul(entity->angles, v3(-1, 1, 1)));
    instance placed = {.world_from_model = from_pose_bytes(
                           placement_of(entity->origin, axes, entity->scale), loaded->mdl)};
    const q_box pose_bounds = choose_poses(&placed, entity, time);
    const q_box bounds = placement_box(&placed.world_from_model, pose_bounds);
    if (!weapon && !sight_sees(seen, entity, bounds))
        return;

    const uint32_t index = (uint32_t)drawer->placings.count;
    mdl_placing *placing = array_extend(&drawer->placings, 1);
    *placing = (mdl_placing){
        .model = entity->model,
        .material = material_of(seen, entity, time),
        .weapon = weapon,
        .lit = !(entity->flags & Q_ENTITY_FULLBRIGHT) && !seen->loader->settings->no_light,
        .placed = placed,
    };
    light(placing, seen, entity, axes);

    if (entity->colormod.a < 1) {
        sight_defer(seen, TRANSLUCENT_MDL, index, weapon ? seen->camera.eye : box_center(bounds));
        return;
    }
    /* Nearest first among those that one draw can hold. */
    const float depth = MAX(camera_depth(&seen->camera, entity->origin), 0);
    const uint32_t kind = entity->model->serial << 4 ^ placing->material;
    array_push(&drawer->opaque, sort_key(kind << 12 | sort_rank_of_float(depth) >> 19, index));
}

/* ---- Drawing ---- */

static batch batch_of(const sight *seen, const mdl_placing *placing, bool blended)
{
    const material *skin = placing->model->materials.items[placing->material];
    return (batch){
        .view = placing->weapon ? seen->weapon_view : seen->view,
        .material = skin,
        .features =
            FEATURE_POSED | FEATURE_PLACED | FEATURE_VERTEX_LIGHT | (blended ? FEATURE_TINT : 0),
        .queue = blended           ? QUEUE_TRANSLUCENT
                 : placing->weapon ? QUEUE_WEAPON
                                   : skin->queue,
        .extra = placing->model->mdl->poses,
    };
}

void mdl_draw_prepare(const sight *seen, const q_model *model)
{
    for (uint32_t i = 0; i < model->materials.count; i++)
        for (int blended = 0; blended < 2; blended++) {
            const batch shading =
                batch_of(seen, &(mdl_placing){.model = model, .material = i}, blended);
            draws_prepare(seen->draws, &shading);
        }
}

static void draw_in_order(mdl_drawer *drawer, const sight *seen, const sort_keys *order,
                          bool blended)
{
    for (size_t i = 0; i < order->count;) {
        const mdl_placing *first = &drawer->placings.items[(uint32_t)order->items[i]];
        drawer->instances.count = 0;
        for (; i < order->count; i++) {
            const mdl_placing *next = &drawer->placings.items[(uint32_t)order->items[i]];
            if (next->model != first->model || next->material != first->material ||
                next->weapon != first->weapon)
                break;
            array_push(&drawer->instances, next->placed);
        }
        const q_mdl *mdl = first->model->mdl->mdl;
        const batch shading = batch_of(seen, first, blended);
        const geometry shape = {
            .vertex_slice = {first->model->vertices},
            .index_slice = {first->model->indices},
            .index_count = mdl->index_count,
            .mdl = mdl,
            .instances = drawer->instances.items,
            .instance_count = (uint32_t)drawer->instances.count,
        };
        draws_add(seen->draws, &shading, &shape);
    }
}

void mdl_draw_flush(mdl_drawer *drawer, const sight *seen)
{
    sort_by_rank(&drawer->opaque);
    draw_in_order(drawer, seen, &drawer->opaque, false);
}

void mdl_draw_translucent(mdl_drawer *drawer, const sight *seen, const order_item *items,
                          size_t count)
{
    drawer->blended.count = 0;
    for (size_t i = 0; i < count; i++)
        array_push(&drawer->blended, sort_key(0, items[i].index));
    draw_in_order(drawer, seen, &drawer->blended, true);
}

void mdl_draw_free(mdl_drawer *drawer)
{
    array_free(&drawer->placings);
    array_free(&drawer->instances);
    array_free(&drawer->opaque);
    array_free(&drawer->blended);
}
