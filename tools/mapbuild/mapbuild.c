#include "tools/mapbuild/mapbuild.h"

#include <stdio.h>

#include "formats/entities.h"
#include "tools/mapbuild/level.h"

enum {
    TREE_MARGIN = 96, /* past what the largest hull adds, and short of the rock's outside */
    MIP_MULTIPLE = 8,
};

static const q_box movers[Q_HULLS] = {
    [1] = {{{-16, -16, -24}}, {{16, 16, 32}}},
    [2] = {{{-32, -32, -24}}, {{32, 32, 64}}},
};

static bool check_textures(const map_source *map, q_error *error)
{
    ARRAY_EACH (texture, &map->textures) {
        const q_image *image = &texture->image;
        if (strlen(texture->name) >= TEXTURE_NAME_SIZE)
            return error_set(error, "the texture name \"%s\" is too long", texture->name);
        if (image->format != Q_PIXELS_INDEXED || !image->width || !image->height ||
            image->width % MIP_MULTIPLE || image->height % MIP_MULTIPLE)
            return error_set(error, "texture %s is not indexed, with sides that divide by %d",
                             texture->name, MIP_MULTIPLE);
    }
    return true;
}

/* Grows a tree with those of a model's brushes whose role is `last_role` or before. */
static bool grow_drawn(level *built, const level_model *model, brush_role last_role)
{
    const brush_list none = {0};
    brush_list brushes = {0};
    ARRAY_EACH (solid, &model->entity->brushes)
        if (solid->role <= last_role)
            array_push(&brushes, *solid);
    const bool is_world = model == built->models.items;
    const bool ok = tree_grow(&built->map.pool, model->trees[0], &brushes,
                              is_world ? &built->map.rooms : &none);
    array_free(&brushes);
    return ok;
}

static bool grow_hull(level *built, const level_model *model, int hull)
{
    arena *pool = &built->map.pool;
    brush_list brushes = {0};
    ARRAY_EACH (solid, &model->entity->brushes)
        if (solid->role != BRUSH_DECOR && !matter_is_clear(solid->matter))
            array_push(&brushes, brush_expand(pool, solid, movers[hull]));
    const bool ok = tree_grow(pool, model->trees[hull], &brushes, &(brush_list){0});
    array_free(&brushes);
    if (model == built->models.items)
        tree_fill_outside(pool, model->trees[hull]);
    return ok;
}

/* Fills the outside of the world's structure, which must not take an entity with it. */
static bool seal(level *built, tree_node *root, q_error *error)
{
    ARRAY(const map_entity *) in_the_open = {0};
    ARRAY_EACH (entity, &built->map.entities) {
        const char *origin = keys_text(&entity->keys, "origin");
        if (origin && !entity->brushes.count &&
            !tree_is_solid(tree_leaf_at(root, d3_widen(entities_vector(origin)))))
            array_push(&in_the_open, entity);
    }
    tree_fill_outside(&built->map.pool, root);
    tree_prune(root);
    bool ok = true;
    for (size_t i = 0; ok && i < in_the_open.count; i++) {
        const char *origin = keys_text(&in_the_open.items[i]->keys, "origin");
        if (tree_is_solid(tree_leaf_at(root, d3_widen(entities_vector(origin)))))
            ok = error_set(error, "the map leaks: the outside reaches the entity at %s", origin);
    }
    array_free(&in_the_open);
    return ok && (!tree_is_leaf(root) || error_set(error, "the map leaks: it encloses no space"));
}

/* Leaves out the rock, which has no end to speak of. */
static q_box model_bounds(const map_source *map, const map_entity *entity)
{
    q_box bounds = entity == map->entities.items ? csg_bounds(&map->rooms) : box_empty();
    ARRAY_EACH (solid, &entity->brushes)
        if (solid->role != BRUSH_ROCK)
            bounds = box_union(bounds, solid->bounds);
    return bounds;
}

dvec level_model_shift(const level_model *model)
{
    return d3_widen(entities_vector(keys_text(&model->entity->keys, "origin")));
}

static bool too_deep(q_error *error)
{
    return error_set(error, "the brushes make too deep a tree");
}

static bool add_model(level *built, map_entity *entity, q_error *error)
{
    arena *pool = &built->map.pool;
    level_model *model = array_extend(&built->models, 1);
    *model = (level_model){.entity = entity, .bounds = model_bounds(&built->map, entity)};
    for (int hull = 0; hull < Q_HULLS; hull++)
        model->trees[hull] = tree_create(pool, box_grow(model->bounds, TREE_MARGIN));

    if (built->models.count == 1) {
        if (!grow_drawn(built, model, BRUSH_ROCK))
            return too_deep(error);
        if (!seal(built, model->trees[0], error))
            return false;
        if (!built->map.input->no_vis)
            built->vis = vis_compute(pool, model->trees[0]);
    } else {
        char name[32];
        snprintf(name, sizeof name, "*%zu", built->models.count - 1);
        keys_set(&entity->keys, "model", arena_string(pool, name, strlen(name)));
    }
    if (!grow_drawn(built, model, BRUSH_DECOR) || !grow_hull(built, model, 1) ||
        !grow_hull(built, model, 2))
        return too_deep(error);
    for (int hull = 0; hull < Q_HULLS; hull++)
        tree_prune(model->trees[hull]);
    return level_add_faces(built, error);
}

static bool build(level *built, mapbuild_output *output, q_error *error)
{
    csg_enclose_rooms(&built->map);
    if (!built->map.entities.items[0].brushes.count)
        return error_set(error, "the world has no brushes");
    if (!check_textures(&built->map, error))
        return false;
    ARRAY_EACH (entity, &built->map.entities)
        if (entity->brushes.count && !add_model(built, entity, error))
            return false;
    return (built->map.input->no_light || level_light(built, error)) &&
           level_write(built, output, error);
}

bool mapbuild_compile(const mapbuild_input *input, mapbuild_output *output, q_error *error)
{
    mapbuild_input named = *input;
    named.name = input->name ? input->name : "map";
    level built = {.map.input = &named};
    *output = (mapbuild_output){0};
    const bool ok = map_parse(&built.map, error) &&
                    (build(&built, output, error) || error_prefix(error, "%s", named.name));
    if (!ok)
        mapbuild_output_free(output);
    map_free(&built.map);
    array_free(&built.models);
    array_free(&built.faces);
    array_free(&built.vertices);
    array_free(&built.corners);
    array_free(&built.luxels);
    return ok;
}

void mapbuild_output_free(mapbuild_output *output)
{
    array_free(&output->bsp);
    array_free(&output->lit);
}
