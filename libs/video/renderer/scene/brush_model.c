#include "renderer/scene/brush_model.h"

#include "base/sort.h"
#include "renderer/scene/triangulate.h"
#include "world/world.h"

enum { WARP_TEXELS = 64, MAX_FACE_USES = 4 };

/* What building the geometry needs for a while. */
typedef struct mesher {
    q_model *model;
    brush_model *brush;
    sort_keys order;
    ARRAY(uint32_t) corners;
} mesher;

static bool load_materials(q_model *model, const loader *with, const q_bsp *map, q_error *error)
{
    for (uint32_t i = 0; i < map->texture_count; i++) {
        const q_bsp_texture *texture = &map->textures[i];
        if (!model_add_material(model, with, material_for_texture(texture, with->palette),
                                texture->name, error))
            return false;
    }
    return true;
}

static void find_groups(mesher *self)
{
    brush_model *brush = self->brush;
    const q_bsp *map = brush->map;
    const uint32_t pages = lightmap_page_count(brush->light) + 1;
    for (uint32_t i = 0; i < map->face_count; i++) {
        const uint32_t texture = map->texinfos[map->faces[i].texinfo].texture;
        array_push(
            &self->order,
            sort_key(texture * pages + (uint32_t)(lightmap_page_of(brush->light, i) + 1), i));
    }
    sort_by_rank(&self->order);
    ARRAY_EACH (key, &self->order) {
        const uint32_t rank = sort_rank(*key), page = rank % pages;
        if (key == self->order.items || rank != sort_rank(key[-1]))
            array_push(&brush->groups,
                       (face_group){rank / pages,
                                    page ? lightmap_page(brush->light, (int)page - 1) : NULL, 0});
        brush->faces[(uint32_t)*key].group = (uint32_t)brush->groups.count - 1;
    }
}

static mesh_vertex make_vertex(const mesher *self, uint32_t face, q_vec3 position)
{
    const q_bsp *map = self->brush->map;
    const q_bsp_texinfo *texinfo = &map->texinfos[map->faces[face].texinfo];
    const q_image *image = &map->textures[texinfo->texture].image;
    const bool warped = self->model->materials.items[texinfo->texture]->features & FEATURE_WARP;
    const float size[2] = {image->width, image->height};
    mesh_vertex vertex = {.position = position, .color = {255, 255, 255, 255}};
    for (int i = 0; i < 2; i++) {
        const float texel = v3_dot(texinfo->texels[i].axis, position);
        vertex.uv[i] = warped ? texel / WARP_TEXELS : (texel + texinfo->texels[i].offset) / size[i];
    }
    if (lightmap_page_of(self->brush->light, face) >= 0) {
        const q_uv light = lightmap_uv(self->brush->light, face, position);
        vertex.light_uv[0] = light.u;
        vertex.light_uv[1] = light.v;
    }
    return vertex;
}

static void mesh_face(mesher *self, uint32_t index)
{
    brush_model *brush = self->brush;
    const q_bsp *map = brush->map;
    const q_bsp_face *face = &map->faces[index];
    q_box bounds = box_empty();
    self->corners.count = 0;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const q_vec3 position = map->vertices[map->corners[face->first_corner + i]];
        bounds = box_add(bounds, position);
        array_push(&self->corners, (uint32_t)brush->vertices.count);
        array_push(&brush->vertices, make_vertex(self, index, position));
    }
    brush_piece *piece = &brush->faces[index];
    piece->first_index = (uint32_t)brush->indices.count;
    piece->index_count = 3 * (face->corner_count - 2);
    brush->groups.items[piece->group].index_count += piece->index_count;
    brush->face_bounds[index] = bounds;
    triangulate(brush->vertices.items, self->corners.items, face->corner_count,
                array_extend(&brush->indices, piece->index_count));
}

/* Each part's indices lie together, so that it is one draw. */
static brush_submodel mesh_submodel(mesher *self, const q_bsp_submodel *source)
{
    brush_model *brush = self->brush;
    self->order.count = 0;
    for (uint32_t face = source->first_face; face < source->first_face + source->face_count; face++)
        if (brush->map->faces[face].corner_count)
            array_push(&self->order, sort_key(brush->faces[face].group, face));
    sort_by_rank(&self->order);

    const uint32_t count = (uint32_t)self->order.count;
    uint32_t *faces = arena_new(&self->model->pool, uint32_t, count), part_count = 0;
    brush_part *parts = arena_new(&self->model->pool, brush_part, MIN(count, brush->groups.count));
    for (uint32_t i = 0; i < count; i++) {
        faces[i] = (uint32_t)self->order.items[i];
        mesh_face(self, faces[i]);
        const brush_piece *face = &brush->faces[faces[i]];
        if (!part_count || parts[part_count - 1].piece.group != face->group)
            parts[part_count++] = (brush_part){{face->group, face->first_index, 0}, faces + i, 0};
        parts[part_count - 1].piece.index_count += face->index_count;
        parts[part_count - 1].face_count++;
    }
    return (brush_submodel){parts, faces, part_count, count};
}

static bool build_geometry(q_model *model, gpu *device, q_error *error)
{
    brush_model *brush = model->brush;
    const q_bsp *map = brush->map;
    uint64_t uses = 0;
    for (uint32_t i = 0; i < map->submodel_count; i++)
        uses += map->submodels[i].face_count;
    if (uses > (uint64_t)map->face_count * MAX_FACE_USES)
        return error_set(error, "its submodels use each face more than %d times", MAX_FACE_USES);

    mesher self = {.model = model, .brush = brush};
    array_reserve(&brush->vertices, map->corner_count);
    find_groups(&self);
    for (uint32_t i = 0; i < map->submodel_count; i++)
        brush->submodels[i] = mesh_submodel(&self, &map->submodels[i]);
    array_free(&self.order);
    array_free(&self.corners);
    array_reserve(&brush->indices, brush->indices.count + BRUSH_INDEX_SLACK);

    const q_bytes vertices = {(const uint8_t *)brush->vertices.items,
                              brush->vertices.count * sizeof(mesh_vertex)};
    const q_bytes indices = {(const uint8_t *)brush->indices.items,
                             brush->indices.count * sizeof(uint32_t)};
    const bool added = model_add_buffers(model, device, vertices, indices, error);
    if (gpu_capabilities(device)->language != GPU_LANGUAGE_NONE)
        array_free(&brush->vertices);
    return added;
}

bool brush_model_load(q_model *model, const loader *with, const q_bsp *map, q_error *error)
{
    arena *pool = &model->pool;
    const char *sky_fog = world_setting(map, "skyfog");
    q_box *face_bounds = arena_new(pool, q_box, map->face_count);
    brush_model *brush = model->brush = arena_new(pool, brush_model, 1);
    *brush = (brush_model){
        .map = map,
        .tree = bsp_tree_build(map, pool),
        .animations = animations_build(map, with->host, pool),
        .liquids = liquids_read(map),
        .sky_fog = sky_fog ? strtof(sky_fog, NULL) : -1,
        .faces = arena_new(pool, brush_piece, map->face_count),
        .face_bounds = face_bounds,
        .submodels = arena_new(pool, brush_submodel, map->submodel_count),
        .light = lightmap_create(with->device, map, face_bounds, error),
    };
    return brush->light && load_materials(model, with, map, error) &&
           build_geometry(model, with->device, error);
}

void brush_model_release(brush_model *brush)
{
    lightmap_destroy(brush->light);
    array_free(&brush->groups);
    array_free(&brush->indices);
    array_free(&brush->vertices);
}
