#include "testsuite/formats/promises.h"

#include <string.h>

#include "base/maths.h"
#include "formats/bsp.h"
#include "formats/picture.h"
#include "testsuite/support/test.h"

/* Ends the case, since later checks index by what earlier ones have passed. */
#define PROMISE(condition) promise(condition, #condition)

static void promise(bool kept, const char *what)
{
    if (!kept)
        REQUIRE_THAT(false, "broken promise: %s", what);
}

static bool within(uint64_t first, uint64_t count, uint64_t total)
{
    return first + count <= total;
}

static bool box_is_finite(q_box box)
{
    return v3_is_finite(box.min) && v3_is_finite(box.max);
}

static bool plane_is_finite(q_plane plane)
{
    return v3_is_finite(plane.normal) && isfinite(plane.dist);
}

static bool projections_are_finite(const q_projection axes[2])
{
    return v3_is_finite(axes[0].axis) && isfinite(axes[0].offset) && v3_is_finite(axes[1].axis) &&
           isfinite(axes[1].offset);
}

static bool is_contents(int32_t value)
{
    return value <= Q_CONTENTS_EMPTY && value >= Q_CONTENTS_SKY;
}

void promises_check_image(const q_image *image)
{
    PROMISE(image->width >= 1 && image->width <= PICTURE_MAX_SIDE);
    PROMISE(image->height >= 1 && image->height <= PICTURE_MAX_SIDE);
    PROMISE(image->format == Q_PIXELS_INDEXED);
    if (image->pixels) /* for the address sanitizer to judge */
        (void)((const volatile uint8_t *)image->pixels)[image->width * image->height - 1];
}

static void check_face(const q_bsp *map, const q_bsp_face *face)
{
    PROMISE(plane_is_finite(face->plane) && projections_are_finite(face->luxels));
    PROMISE(face->corner_count == 0 || face->corner_count >= 3);
    PROMISE(within(face->first_corner, face->corner_count, map->corner_count));
    PROMISE(face->texinfo < map->texinfo_count);
    PROMISE(face->light_width >= 1 && face->light_height >= 1);
    uint64_t styles = 0;
    for (uint32_t slot = 0; slot < Q_FACE_STYLES; slot++)
        if (face->styles[slot] != Q_STYLE_NONE)
            PROMISE(styles++ == slot);
    if (face->first_luxel == -1)
        return;
    PROMISE(face->first_luxel >= 0 && styles && !map->texinfos[face->texinfo].special);
    PROMISE(within((uint64_t)face->first_luxel, styles * face->light_width * face->light_height,
                   map->luxel_count));
}

static void check_surfaces(const q_bsp *map)
{
    for (uint32_t i = 0; i < map->texture_count; i++) {
        promises_check_image(&map->textures[i].image);
        PROMISE(!strpbrk(map->textures[i].name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
    }
    for (uint32_t i = 0; i < map->texinfo_count; i++) {
        PROMISE(projections_are_finite(map->texinfos[i].texels));
        PROMISE(map->texinfos[i].texture < map->texture_count);
    }
    for (uint32_t i = 0; i < map->vertex_count; i++)
        PROMISE(v3_is_finite(map->vertices[i]));
    for (uint32_t i = 0; i < map->corner_count; i++)
        PROMISE(map->corners[i] < map->vertex_count);
    for (uint32_t i = 0; i < map->face_count; i++)
        check_face(map, &map->faces[i]);
}

static void check_leafs(const q_bsp *map)
{
    PROMISE(map->visible_leaf_count < map->leaf_count);
    PROMISE(map->leafs[0].contents == Q_CONTENTS_SOLID);
    for (uint32_t i = 0; i < map->mark_count; i++)
        PROMISE(map->marks[i] < map->face_count);
    for (const q_bsp_leaf *leaf = map->leafs; leaf < map->leafs + map->leaf_count; leaf++) {
        PROMISE(is_contents(leaf->contents) && box_is_finite(leaf->bounds));
        PROMISE(leaf->visibility == -1 || (size_t)leaf->visibility < map->visibility.size);
        PROMISE(within(leaf->first_mark, leaf->mark_count, map->mark_count));
    }
}

/* `budget` is how many more nodes a tree with no shared parts can have. */
static void check_tree(const q_bsp *map, int32_t at, int depth, uint32_t leafs, uint32_t *budget)
{
    if (at < 0) {
        PROMISE((uint32_t)~at < leafs);
        return;
    }
    PROMISE((uint32_t)at < map->node_count && depth < BSP_MAX_DEPTH && (*budget)-- > 0);
    const q_bsp_node *node = &map->nodes[at];
    PROMISE(plane_is_finite(node->plane) && box_is_finite(node->bounds));
    PROMISE(within(node->first_face, node->face_count, map->face_count));
    for (int side = 0; side < 2; side++)
        check_tree(map, node->children[side], depth + 1, leafs, budget);
}

/* `depths` holds one more than the deepest place where each node has been met. */
static void check_hull(const q_bsp *map, int32_t at, int depth, int *depths)
{
    if (at < 0) {
        PROMISE(is_contents(at));
        return;
    }
    PROMISE((uint32_t)at < map->clipnode_count && depth < BSP_MAX_DEPTH);
    if (depth < depths[at])
        return;
    depths[at] = depth + 1;
    PROMISE(plane_is_finite(map->clipnodes[at].plane));
    for (int side = 0; side < 2; side++)
        check_hull(map, map->clipnodes[at].children[side], depth + 1, depths);
}

void promises_check_bsp(const q_bsp *map)
{
    check_surfaces(map);
    check_leafs(map);
    REQUIRE(map->submodel_count >= 1);
    int *depths = mem_new(int, map->clipnode_count);
    for (uint32_t i = 0; i < map->submodel_count; i++) {
        const q_bsp_submodel *model = &map->submodels[i];
        PROMISE(box_is_finite(model->bounds));
        PROMISE(within(model->first_face, model->face_count, map->face_count));
        uint32_t budget = map->node_count;
        check_tree(map, model->roots[0], 0, i ? map->leaf_count : map->visible_leaf_count + 1,
                   &budget);
        for (int hull = 1; hull < Q_HULLS; hull++)
            check_hull(map, model->roots[hull], 0, depths);
    }
    free(depths);
    for (const q_map_entity *it = map->entities; it < map->entities + map->entity_count; it++)
        for (uint32_t i = 0; i < it->pair_count; i++)
            PROMISE(it->pairs[i].key && it->pairs[i].value);
}

static void check_group(const q_group *group, uint32_t total)
{
    PROMISE(group->count >= 1 && within(group->first, group->count, total));
    PROMISE((group->count == 1) == (group->ends == NULL));
    for (uint32_t i = 0; group->ends && i < group->count; i++)
        PROMISE(isfinite(group->ends[i]) && group->ends[i] > (i ? group->ends[i - 1] : 0));
}

static void check_poses(const q_mdl *model)
{
    const float slack = 1e-5f * (1 + v3_length(model->offset) + 255 * v3_length(model->scale));
    for (size_t i = 0; i < (size_t)model->pose_count * model->vertex_count; i++) {
        const uint8_t *p = model->poses[i].position;
        const int8_t *n = model->poses[i].normal;
        const q_vec3 point = v3_add(v3_mul(v3(p[0], p[1], p[2]), model->scale), model->offset);
        PROMISE(box_overlaps(model->bounds, box_around(point, slack)));
        PROMISE(fabsf(v3_length(v3(n[0], n[1], n[2])) - 127) < 1);
    }
}

void promises_check_mdl(const q_mdl *model)
{
    REQUIRE(model->vertex_count && model->pose_count && model->index_count && model->frame_count &&
            model->image_count && model->skin_count);
    PROMISE(v3_is_finite(model->scale) && v3_is_finite(model->offset));
    PROMISE(box_is_finite(model->bounds) && model->index_count % 3 == 0);
    uint32_t used = 0;
    for (uint32_t i = 0; i < model->index_count; i++) {
        PROMISE(model->indices[i] <= used);
        used += model->indices[i] == used;
    }
    PROMISE(used == model->vertex_count);
    for (uint32_t i = 0; i < model->vertex_count; i++)
        PROMISE(isfinite(model->uvs[i].u) && isfinite(model->uvs[i].v));
    for (uint32_t i = 0; i < model->frame_count; i++)
        check_group(&model->frames[i], model->pose_count);
    for (uint32_t i = 0; i < model->skin_count; i++)
        check_group(&model->skins[i], model->image_count);
    for (const q_image *it = model->images; it < model->images + model->image_count; it++) {
        promises_check_image(it);
        PROMISE(it->pixels && it->width == model->images->width &&
                it->height == model->images->height);
    }
    check_poses(model);
}

void promises_check_sprite(const q_sprite *sprite)
{
    REQUIRE(sprite->frame_count && sprite->picture_count);
    PROMISE(sprite->orientation <= Q_SPRITE_PARALLEL_ORIENTED && box_is_finite(sprite->bounds));
    for (uint32_t i = 0; i < sprite->frame_count; i++) {
        check_group(&sprite->frames[i].pictures, sprite->picture_count);
        PROMISE(!sprite->frames[i].directional || sprite->frames[i].pictures.count == 8);
    }
    for (uint32_t i = 0; i < sprite->picture_count; i++) {
        const q_sprite_picture *picture = &sprite->pictures[i];
        promises_check_image(&picture->image);
        PROMISE(picture->image.pixels);
        PROMISE(hypotf(picture->left, picture->top) <= sprite->bounds.max.x);
    }
}
