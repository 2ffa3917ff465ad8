#include "renderer/scene/brush_draw.h"

#include "renderer/scene/placement.h"

enum { BLENDED = FEATURE_PLACED | FEATURE_TINT };

static const material *still_material(const q_model *model, uint32_t group)
{
    return model->materials.items[model->brush->groups.items[group].texture];
}

static float opacity_of(const sight *seen, const brush_placing *placing, uint32_t group)
{
    const material *shown = still_material(placing->model, group);
    const float alpha = placing->placed.color.a;
    /* The sky stays opaque, and an entity's own alpha overrides its liquid's. */
    return shown->queue == QUEUE_SKY ? 1 : alpha < 1 ? alpha : seen->opacity.of[shown->liquid];
}

static batch batch_of(const sight *seen, const q_model *model, uint32_t group, bool alternate,
                      uint32_t tick, feature_set features)
{
    const face_group *faces = &model->brush->groups.items[group];
    const material *shown =
        model->materials
            .items[animation_texture(&model->brush->animations, faces->texture, alternate, tick)];
    if (faces->lightmap && seen->loader->settings->only_light)
        shown = seen->white;
    return (batch){seen->view, shown,
                   FEATURE_MESH | features | (faces->lightmap ? FEATURE_LIGHTMAP : 0), shown->queue,
                   faces->lightmap};
}

void brush_draw_prepare(const sight *seen, const q_model *model)
{
    const brush_model *brush = model->brush;
    for (uint32_t i = 0; i < brush->map->submodel_count; i++) {
        const bool world = model == seen->world && i == 0;
        for (uint32_t n = 0; n < brush->submodels[i].part_count; n++) {
            const uint32_t group = brush->submodels[i].parts[n].piece.group;
            const texture_cycle *cycles =
                brush->animations.cycles[brush->groups.items[group].texture];
            for (uint32_t frame = 0; frame < cycles[0].count + cycles[1].count; frame++) {
                batch shading = batch_of(seen, model, group, frame >= cycles[0].count, frame,
                                         world ? 0 : FEATURE_PLACED);
                draws_prepare(seen->draws, &shading);
                shading.features |= BLENDED;
                shading.queue = QUEUE_TRANSLUCENT;
                if (shading.material->liquid ||
                    (!world && !(shading.material->features & FEATURE_SKY)))
                    draws_prepare(seen->draws, &shading);
            }
        }
    }
}

static geometry geometry_of(const q_model *model, const uint32_t *indices, size_t index_count)
{
    return (geometry){.vertex_slice = {model->vertices},
                      .vertices = model->brush->vertices.items,
                      .indices = indices,
                      .index_count = (uint32_t)index_count};
}

/* Gives the new end, past which it may write BRUSH_INDEX_SLACK more. */
static inline uint32_t *append_indices(uint32_t *end, const brush_model *brush, brush_piece face)
{
    const uint32_t *from = brush->indices.items + face.first_index;
    for (uint32_t i = 0; i < face.index_count; i += BRUSH_INDEX_SLACK)
        memcpy(end + i, from + i, BRUSH_INDEX_SLACK * sizeof *end);
    return end + face.index_count;
}

static void defer_face(brush_drawer *drawer, const sight *seen, uint32_t placing, uint32_t face)
{
    const brush_model *brush = drawer->placings.items[placing].model->brush;
    const transform *placed = &drawer->placings.items[placing].placed.world_from_model;
    const q_plane local = brush->map->faces[face].plane;
    const q_vec3 normal = v3_normalize(placement_turn(placed, local.normal));
    const q_plane plane = {
        normal, v3_dot(normal, transform_point(placed, v3_scale(local.normal, local.dist)))};
    if (plane_distance(plane, seen->camera.eye) <= 0)
        return;
    const q_box box = placement_box(placed, brush->face_bounds[face]);
    /* The middle of a slanted face's box need not lie on it. */
    const q_vec3 center = v3_step(box_center(box), normal, -plane_distance(plane, box_center(box)));
    array_push(&seen->translucent->items,
               (order_item){center, box_extent(box), plane, TRANSLUCENT_FACE,
                            (uint32_t)drawer->translucent.count});
    array_push(&drawer->translucent, (placed_face){placing, face});
}

/* ---- The world ---- */

/* Groups go in the order of their nearest faces, and keep their own faces nearest first. */
static void sort_world(brush_drawer *drawer, const sight *seen)
{
    const brush_model *brush = seen->world->brush;
    array_reserve(&drawer->indices, brush->indices.count + brush->groups.count * BRUSH_INDEX_SLACK);
    array_reserve(&drawer->buckets, brush->groups.count);
    index_bucket *buckets = memset(drawer->buckets.items, 0, brush->groups.count * sizeof *buckets);
    uint32_t *room = drawer->indices.items;
    drawer->met_groups.count = 0;
    ARRAY_EACH (face, &seen->pass->faces) {
        const brush_piece piece = brush->faces[*face];
        index_bucket *bucket = &buckets[piece.group];
        if (!bucket->first) {
            *bucket = (index_bucket){room, room,
                                     opacity_of(seen, drawer->placings.items, piece.group) < 1};
            room += brush->groups.items[piece.group].index_count + BRUSH_INDEX_SLACK;
            array_push(&drawer->met_groups, piece.group);
        }
        if (bucket->blended)
            defer_face(drawer, seen, 0, *face);
        else
            bucket->end = append_indices(bucket->end, brush, piece);
    }
}

static void draw_world(brush_drawer *drawer, const sight *seen)
{
    const q_model *world = seen->world;
    const instance unmoved = {placement_of(v3(0, 0, 0), basis_from_angles(v3(0, 0, 0)), 1),
                              .color = {1, 1, 1, 1}};
    array_push(&drawer->placings, (brush_placing){.model = world, .placed = unmoved});
    lightmap_refresh(world->brush->light, seen->lighting.styles, seen->lighting.lights,
                     seen->pass->faces.items, seen->pass->faces.count);
    sort_world(drawer, seen);
    ARRAY_EACH (group, &drawer->met_groups) {
        const index_bucket *bucket = &drawer->buckets.items[*group];
        if (bucket->blended)
            continue;
        const batch shading = batch_of(seen, world, *group, false, drawer->tick, 0);
        const geometry shape =
            geometry_of(world, bucket->first, (size_t)(bucket->end - bucket->first));
        draws_add(seen->draws, &shading, &shape);
    }
}

void brush_draw_begin(brush_drawer *drawer, const sight *seen)
{
    drawer->placings.count = drawer->opaque.count = drawer->translucent.count = 0;
    drawer->tick = animation_tick(seen->frame->time);
    if (seen->world)
        draw_world(drawer, seen);
}

/* ---- Entities ---- */

static void refresh_light(const sight *seen, const brush_placing *placing, const q_entity *entity,
                          q_box bounds)
{
    /* A whole map is an item's box, whose many copies share one lightmap. */
    const uint32_t count = entity->submodel ? seen->lighting.lights->count : 0;
    light_list local;
    local.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        q_light light = seen->lighting.lights->lights[i];
        if (!box_overlaps(bounds, box_around(light.origin, light.radius)))
            continue;
        light.origin = placement_undo(&placing->placed.world_from_model, light.origin);
        local.lights[local.count++] = light;
    }
    lightmap_refresh(placing->model->brush->light, seen->lighting.styles, &local,
                     placing->submodel->faces, placing->submodel->face_count);
}

void brush_draw_add(brush_drawer *drawer, const sight *seen, const q_entity *entity)
{
    const brush_model *brush = entity->model->brush;
    if (entity->submodel >= brush->map->submodel_count)
        return;
    transform placed =
        placement_of(entity->origin, basis_from_angles(entity->angles), entity->scale);
    const q_box bounds = placement_box(&placed, brush->map->submodels[entity->submodel].bounds);
    if (!sight_sees(seen, entity, bounds))
        return;

    const uint32_t index = (uint32_t)drawer->placings.count;
    brush_placing *placing = array_extend(&drawer->placings, 1);
    *placing = (brush_placing){entity->model,
                               &brush->submodels[entity->submodel],
                               entity->frame > 0,
                               {placed, .color = entity->colormod}};
    refresh_light(seen, placing, entity, bounds);
    if (seen->loader->settings->push_back)
        placement_nudge(&placing->placed.world_from_model, seen->camera.eye,
                        entity->flags & Q_ENTITY_STATIC ? -DEPTH_NUDGE : DEPTH_NUDGE);

    array_push(&drawer->opaque, index);
    const brush_part *parts = placing->submodel->parts;
    for (const brush_part *part = parts; part < parts + placing->submodel->part_count; part++)
        if (opacity_of(seen, placing, part->piece.group) < 1)
            for (uint32_t i = 0; i < part->face_count; i++)
                defer_face(drawer, seen, index, part->faces[i]);
}

static bool drawn_alike(const brush_placing *a, const brush_placing *b)
{
    return a->submodel == b->submodel && a->alternate == b->alternate &&
           (a->placed.color.a < 1) == (b->placed.color.a < 1);
}

static void draw_instances(const brush_drawer *drawer, const sight *seen,
                           const brush_placing *first)
{
    feature_set features = FEATURE_PLACED;
    ARRAY_EACH (placed, &drawer->instances)
        features |= is_tinted(placed->color) ? FEATURE_TINT : 0;
    const q_model *model = first->model;
    for (uint32_t i = 0; i < first->submodel->part_count; i++) {
        const brush_piece *piece = &first->submodel->parts[i].piece;
        if (opacity_of(seen, first, piece->group) < 1)
            continue;
        const batch shading =
            batch_of(seen, model, piece->group, first->alternate, drawer->tick, features);
        geometry shape = geometry_of(model, model->brush->indices.items + piece->first_index,
                                     piece->index_count);
        shape.index_slice = (gpu_slice){model->indices, piece->first_index * sizeof(uint32_t)};
        shape.instances = drawer->instances.items;
        shape.instance_count = (uint32_t)drawer->instances.count;
        draws_add(seen->draws, &shading, &shape);
    }
}

void brush_draw_flush(brush_drawer *drawer, const sight *seen)
{
    const brush_placing *placings = drawer->placings.items;
    drawer->order.count = 0;
    ARRAY_EACH (index, &drawer->opaque) {
        const brush_placing *placing = &placings[*index];
        const uint32_t submodel = (uint32_t)(placing->submodel - placing->model->brush->submodels);
        const uint32_t kind = placing->alternate << 1 | (placing->placed.color.a < 1);
        array_push(&drawer->order,
                   sort_key(placing->model->serial << 18 ^ submodel << 2 ^ kind, *index));
    }
    sort_by_rank(&drawer->order);

    const uint64_t *keys = drawer->order.items;
    for (size_t i = 0; i < drawer->order.count;) {
        const brush_placing *first = &placings[(uint32_t)keys[i]];
        drawer->instances.count = 0;
        for (; i < drawer->order.count && drawn_alike(first, &placings[(uint32_t)keys[i]]); i++)
            array_push(&drawer->instances, placings[(uint32_t)keys[i]].placed);
        draw_instances(drawer, seen, first);
    }
}

/* Liquids and all else take one path: what is not turbulent just has no warp. */
void brush_draw_translucent(brush_drawer *drawer, const sight *seen, const order_item *items,
                            size_t count)
{
    for (size_t i = 0; i < count;) {
        const placed_face first = drawer->translucent.items[items[i].index];
        const brush_placing *placing = &drawer->placings.items[first.placing];
        const brush_model *brush = placing->model->brush;
        const uint32_t group = brush->faces[first.face].group;
        size_t gathered = 0;
        for (; i < count; i++) {
            const placed_face next = drawer->translucent.items[items[i].index];
            if (next.placing != first.placing || brush->faces[next.face].group != group)
                break;
            const brush_piece piece = brush->faces[next.face];
            array_reserve(&drawer->indices, gathered + piece.index_count + BRUSH_INDEX_SLACK);
            append_indices(drawer->indices.items + gathered, brush, piece);
            gathered += piece.index_count;
        }

        instance placed = placing->placed;
        placed.color.a = opacity_of(seen, placing, group);
        batch shading =
            batch_of(seen, placing->model, group, placing->alternate, drawer->tick, BLENDED);
        shading.queue = QUEUE_TRANSLUCENT;
        geometry shape = geometry_of(placing->model, drawer->indices.items, gathered);
        shape.instances = &placed;
        shape.instance_count = 1;
        draws_add(seen->draws, &shading, &shape);
    }
}

void brush_draw_free(brush_drawer *drawer)
{
    array_free(&drawer->placings);
    array_free(&drawer->opaque);
    array_free(&drawer->translucent);
    array_free(&drawer->buckets);
    array_free(&drawer->met_groups);
    array_free(&drawer->indices);
    array_free(&drawer->instances);
    array_free(&drawer->order);
}
