#include "formats/mdl.h"

#include "formats/fields.h"
#include "formats/mesh.h"
#include "formats/normals.h"
#include "formats/skin.h"

enum {
    SKIN_VERTEX_SIZE = 12,
    TRIANGLE_SIZE = 16,
    POSE_VERTEX_SIZE = 4,
    POSE_BOUNDS_SIZE = 2 * POSE_VERTEX_SIZE,
    SKIN_SLOTS = 4,
    MAX_SKINS = 1024,
    MAX_TRIANGLES = 1 << 20,
    NORMAL_LENGTH = 127,
};

static const float SKIN_INTERVAL = 0.1f;

typedef struct mdl_loader {
    arena *pool;
    arena scratch;
    reader in;
    q_mdl *model;
    uint32_t skin_width, skin_height, stored_vertices;
    /* For each vertex: twice its stored number, plus 1 if it is a copy on the back of the seam. */
    uint32_t *origins;
    ARRAY(const uint8_t *) images, poses; /* in the file */
    q_error *error;
} mdl_loader;

static bool check_count(mdl_loader *loader, const char *what, size_t count, uint32_t limit)
{
    if (count < 1 || count > limit)
        return error_set(loader->error, "%zu %s, but there must be 1 to %u", count, what, limit);
    return true;
}

static bool read_header(mdl_loader *loader)
{
    reader *in = &loader->in;
    q_mdl *model = loader->model;
    if (!field_read_magic(in, MDL_MAGIC) || read_u32(in) != MDL_VERSION)
        return error_set(loader->error, "not an MDL file of version %d", MDL_VERSION);
    model->scale = read_vec3(in);
    model->offset = read_vec3(in);
    read_f32(in);  /* radius */
    read_vec3(in); /* eye position */
    model->skin_count = read_u32(in);
    loader->skin_width = read_u32(in);
    loader->skin_height = read_u32(in);
    loader->stored_vertices = read_u32(in);
    const uint32_t triangle_count = read_u32(in);
    model->index_count = triangle_count * 3;
    model->frame_count = read_u32(in);
    model->random_phase = read_u32(in) != 0;
    model->flags = read_u32(in);
    read_f32(in); /* mean triangle size */

    if (in->overrun)
        return error_set(loader->error, "the header is cut short");
    if (!field_is_sane_vector(model->scale) || !field_is_sane_vector(model->offset))
        return error_set(loader->error, "its scale or offset is out of range");
    return field_check_size(loader->skin_width, loader->skin_height, loader->error) &&
           check_count(loader, "skins", model->skin_count, MAX_SKINS) &&
           check_count(loader, "vertices", loader->stored_vertices, MDL_MAX_VERTICES) &&
           check_count(loader, "triangles", triangle_count, MAX_TRIANGLES) &&
           check_count(loader, "frames", model->frame_count, MDL_MAX_POSES);
}

static q_group even_group(arena *pool, size_t first, uint32_t count, float interval)
{
    float *ends = count > 1 ? arena_new(pool, float, count) : NULL;
    for (uint32_t i = 0; ends && i < count; i++)
        ends[i] = (float)(i + 1) * interval;
    return (q_group){(uint32_t)first, count, ends};
}

/* Content is made for engines that ignore the stored times, and step through four slots that the
 * images fill in turn. */
static bool read_skin(mdl_loader *loader, q_group *skin)
{
    reader *in = &loader->in;
    const size_t size = (size_t)loader->skin_width * loader->skin_height;
    uint32_t count = 1;
    if (read_u32(in) != GROUP_SINGLE) {
        if (!field_read_count(in, sizeof(float) + size, &count))
            return false;
        read_bytes(in, count * sizeof(float));
    }
    const uint8_t *images = read_bytes(in, count * size);
    if (!images)
        return false;

    const uint32_t slots = SKIN_SLOTS % count ? SKIN_SLOTS : count;
    *skin = even_group(loader->pool, loader->images.count, slots, SKIN_INTERVAL);
    for (uint32_t slot = 0; slot < slots; slot++) {
        const uint32_t image =
            slot < count ? slot + (count - 1 - slot) / SKIN_SLOTS * SKIN_SLOTS : slot - count;
        array_push(&loader->images, images + image * size);
    }
    return true;
}

/* A group's poses all last as long as its first. */
static bool read_frame(mdl_loader *loader, q_group *frame)
{
    reader *in = &loader->in;
    const size_t size = (size_t)loader->stored_vertices * POSE_VERTEX_SIZE;
    uint32_t count = 1;
    float interval = 0;
    if (read_u32(in) != GROUP_SINGLE) {
        if (!field_read_count(in, size, &count))
            return false;
        read_bytes(in, POSE_BOUNDS_SIZE);
        interval = field_read_time(in, 0);
        read_bytes(in, (count - 1) * sizeof(float));
    }
    *frame = even_group(loader->pool, loader->poses.count, count, interval);
    for (uint32_t i = 0; i < count && !in->overrun; i++) {
        read_bytes(in, POSE_BOUNDS_SIZE + NAME_SIZE);
        array_push(&loader->poses, read_bytes(in, size));
    }
    return !in->overrun;
}

static const q_group *read_groups(mdl_loader *loader, const char *what, uint32_t count,
                                  bool (*read_group)(mdl_loader *, q_group *))
{
    q_group *groups = arena_new(loader->pool, q_group, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!read_group(loader, &groups[i])) {
            error_format(loader->error, "%s %u is empty or cut short", what, i);
            return NULL;
        }
    }
    return groups;
}

typedef struct skin_vertex {
    bool on_seam;
    int32_t x, y;
} skin_vertex;

static bool read_triangles(mdl_loader *loader, const skin_vertex *vertices, uint32_t *indices)
{
    for (uint32_t i = 0; i < loader->model->index_count; i += 3) {
        const bool on_back = !read_u32(&loader->in);
        for (uint32_t corner = i; corner < i + 3; corner++) {
            const uint32_t vertex = read_u32(&loader->in);
            if (vertex >= loader->stored_vertices)
                return error_set(loader->error, "triangle %u: there is no vertex %u", i / 3,
                                 vertex);
            indices[corner] = vertex * 2 + (on_back && vertices[vertex].on_seam);
        }
    }
    return true;
}

static bool read_mesh(mdl_loader *loader)
{
    reader *in = &loader->in;
    q_mdl *model = loader->model;
    const uint32_t stored = loader->stored_vertices;
    if (reader_left(in) < stored * SKIN_VERTEX_SIZE + model->index_count / 3 * TRIANGLE_SIZE)
        return error_set(loader->error, "the triangles are cut short");
    skin_vertex *vertices = arena_new(&loader->scratch, skin_vertex, stored);
    for (uint32_t i = 0; i < stored; i++) {
        vertices[i].on_seam = read_u32(in) != 0;
        vertices[i].x = read_i32(in);
        vertices[i].y = read_i32(in);
    }
    uint32_t *indices = arena_new(loader->pool, uint32_t, model->index_count);
    if (!read_triangles(loader, vertices, indices))
        return false;

    loader->origins = arena_new(&loader->scratch, uint32_t, stored * 2);
    mesh_order_triangles(indices, model->index_count, stored * 2);
    model->vertex_count =
        mesh_renumber_vertices(indices, model->index_count, stored * 2, loader->origins);
    model->indices = indices;

    q_uv *uvs = arena_new(loader->pool, q_uv, model->vertex_count);
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        const skin_vertex *vertex = &vertices[loader->origins[i] / 2];
        const uint32_t shift = loader->origins[i] % 2 ? loader->skin_width / 2 : 0;
        uvs[i].u = ((float)vertex->x + (float)shift + 0.5f) / (float)loader->skin_width;
        uvs[i].v = ((float)vertex->y + 0.5f) / (float)loader->skin_height;
    }
    model->uvs = uvs;
    return true;
}

static void make_images(mdl_loader *loader)
{
    q_mdl *model = loader->model;
    const uint32_t width = loader->skin_width, height = loader->skin_height;
    model->image_count = (uint32_t)loader->images.count;
    q_image *images = arena_new(loader->pool, q_image, model->image_count);
    for (uint32_t i = 0; i < model->image_count; i++) {
        uint8_t *pixels = arena_copy(loader->pool, loader->images.items[i], (size_t)width * height);
        skin_fill_background(model, pixels, width, height);
        images[i] = (q_image){width, height, Q_PIXELS_INDEXED, pixels};
    }
    model->images = images;
}

static void make_poses(mdl_loader *loader)
{
    q_mdl *model = loader->model;
    int8_t normals[UINT8_MAX + 1][4] = {0};
    for (size_t i = 0; i < COUNT_OF(normals); i++)
        for (int axis = 0; axis < 3; axis++)
            normals[i][axis] =
                (int8_t)lrintf(mdl_normals[i % MDL_NORMAL_COUNT].v[axis] * NORMAL_LENGTH);

    model->pose_count = (uint32_t)loader->poses.count;
    q_mdl_vertex *vertex =
        arena_new(loader->pool, q_mdl_vertex, (size_t)model->pose_count * model->vertex_count);
    model->poses = vertex;
    q_box grid = box_empty();
    ARRAY_EACH (pose, &loader->poses) {
        for (uint32_t i = 0; i < model->vertex_count; i++, vertex++) {
            const uint8_t *stored = *pose + loader->origins[i] / 2 * POSE_VERTEX_SIZE;
            memcpy(vertex->position, stored, 3);
            memcpy(vertex->normal, normals[stored[3]], sizeof vertex->normal);
            grid = box_add(grid, v3(stored[0], stored[1], stored[2]));
        }
    }
    const q_vec3 a = v3_mul(grid.min, model->scale), b = v3_mul(grid.max, model->scale);
    model->bounds = box_move((q_box){v3_min(a, b), v3_max(a, b)}, model->offset);
}

static bool load_model(mdl_loader *loader)
{
    q_mdl *model = loader->model;
    if (!read_header(loader))
        return false;
    model->skins = read_groups(loader, "skin", model->skin_count, read_skin);
    if (!model->skins || !read_mesh(loader))
        return false;
    model->frames = read_groups(loader, "frame", model->frame_count, read_frame);
    if (!model->frames || !check_count(loader, "poses", loader->poses.count, MDL_MAX_POSES))
        return false;
    make_images(loader);
    make_poses(loader);
    return true;
}

const q_mdl *mdl_load(arena *pool, const char *name, q_bytes file, q_error *error)
{
    q_mdl *model = arena_new(pool, q_mdl, 1);
    model->name = arena_string(pool, name, strlen(name));
    mdl_loader loader = {.pool = pool, .in = reader_of(file), .model = model, .error = error};
    const bool loaded = load_model(&loader);
    arena_free(&loader.scratch);
    array_free(&loader.images);
    array_free(&loader.poses);
    if (!loaded)
        error_format_prefix(error, "%s", name);
    return loaded ? model : NULL;
}
