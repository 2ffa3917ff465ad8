#include "renderer/scene/cpu_stage.h"

/* Warp and sky are curved, so their triangles are cut until no edge is too long. */
enum { MAX_CUTS = 20 };
static const float warp_step = 0.25f; /* in repeats of the texture: an eighth of a wave */
static const float warp_angle = 0.1f; /* radians; an edge that looks shorter is left alone */
static const float sky_angle = 0.5f;  /* radians, on the flattened dome */
static const float sky_error =
    0.25f / 128 / SKY_SCALE; /* at an edge's middle: a quarter of a texel */

typedef struct job {
    cpu_stage *stage;
    feature_set features;
    const view_uniforms *view;
    q_vec3 eye;
} job;

static void add_triangle(cpu_stage *stage, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *indices = array_extend(&stage->indices, 3);
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
}

/* ---- MDLs ---- */

static q_vec3 blend_position(const q_mdl_vertex *a, const q_mdl_vertex *b, float blend)
{
    return v3_lerp(v3(a->position[0], a->position[1], a->position[2]),
                   v3(b->position[0], b->position[1], b->position[2]), blend);
}

static q_vec3 blend_normal(const q_mdl_vertex *a, const q_mdl_vertex *b, float blend)
{
    return v3_lerp(v3(a->normal[0], a->normal[1], a->normal[2]),
                   v3(b->normal[0], b->normal[1], b->normal[2]), blend);
}

static void pose_mdl(const job *work, const q_mdl *mdl, const instance *placed)
{
    cpu_stage *stage = work->stage;
    const uint32_t first = (uint32_t)stage->vertices.count;
    mesh_vertex *out = array_extend(&stage->vertices, mdl->vertex_count);
    const q_mdl_vertex *from = mdl->poses + (size_t)placed->poses[0];
    const q_mdl_vertex *to = mdl->poses + (size_t)placed->poses[1];
    /* Combiners double the light. */
    const float strength = work->features & FEATURE_VERTEX_LIGHT ? 0.5f : 1;
    const q_color color = placed->color;
    for (uint32_t i = 0; i < mdl->vertex_count; i++) {
        const float facing =
            v3_dot(blend_normal(&from[i], &to[i], placed->blend), placed->toward_light) / 127;
        const float shade = strength * (1 + MAX(facing, facing * BACK_SHADE));
        out[i] = (mesh_vertex){
            .position = transform_point(&placed->world_from_model,
                                        blend_position(&from[i], &to[i], placed->blend)),
            .uv = {mdl->uvs[i].u, mdl->uvs[i].v},
            .color = rgba_of((q_color){color.r * shade, color.g * shade, color.b * shade, color.a}),
        };
    }

    /* Dropping the far side here is cheaper than having the driver fetch it. */
    array_reserve(&stage->indices, stage->indices.count + mdl->index_count);
    uint32_t *kept = stage->indices.items + stage->indices.count;
    for (const uint32_t *corner = mdl->indices; corner < mdl->indices + mdl->index_count;
         corner += 3) {
        const q_vec3 a = out[corner[0]].position;
        const q_vec3 inward =
            v3_cross(v3_sub(out[corner[1]].position, a), v3_sub(out[corner[2]].position, a));
        for (int i = 0; i < 3; i++)
            kept[i] = first + corner[i];
        kept += v3_dot(inward, v3_sub(a, work->eye)) > 0 ? 3 : 0;
    }
    stage->indices.count = (size_t)(kept - stage->indices.items);
}

/* ---- Meshes ---- */

static q_vec3 sky_direction(const job *work, q_vec3 point)
{
    return v3_normalize(v3_mul(v3_sub(point, work->eye), v3(1, 1, SKY_FLATTENING)));
}

/* Above 1 if the edge must be cut. It depends on the ends alone, so neighbours agree. */
static float excess(const job *work, uint32_t from, uint32_t to)
{
    const mesh_vertex *a = &work->stage->vertices.items[from],
                      *b = &work->stage->vertices.items[to];
    const q_vec3 middle = v3_scale(v3_add(a->position, b->position), 0.5f);
    if (work->features & FEATURE_SKY) {
        const q_vec3 start = sky_direction(work, a->position),
                     end = sky_direction(work, b->position);
        const q_vec3 chord = v3_sub(end, start);
        const q_vec3 error =
            v3_sub(sky_direction(work, middle), v3_scale(v3_add(start, end), 0.5f));
        return MAX(v3_dot(chord, chord) / (sky_angle * sky_angle),
                   sqrtf(error.x * error.x + error.y * error.y) / sky_error);
    }
    const q_vec3 edge = v3_sub(a->position, b->position);
    const q_vec3 ray = v3_sub(middle, work->eye);
    const float repeats = MAX(fabsf(a->uv[0] - b->uv[0]), fabsf(a->uv[1] - b->uv[1])) / warp_step;
    const float seen = v3_dot(edge, edge) / (v3_dot(ray, ray) * warp_angle * warp_angle);
    return MIN(repeats * repeats, seen);
}

static uint32_t add_middle(cpu_stage *stage, uint32_t from, uint32_t to)
{
    mesh_vertex middle = stage->vertices.items[from];
    const mesh_vertex *end = &stage->vertices.items[to];
    middle.position = v3_scale(v3_add(middle.position, end->position), 0.5f);
    for (int i = 0; i < 2; i++) {
        middle.uv[i] = (middle.uv[i] + end->uv[i]) / 2;
        middle.light_uv[i] = (middle.light_uv[i] + end->light_uv[i]) / 2;
    }
    array_push(&stage->vertices, middle);
    return (uint32_t)stage->vertices.count - 1;
}

/* A bit for each side of the view that a vertex lies beyond. */
static int sides_passed(const job *work, uint32_t vertex)
{
    const q_vec3 at = work->stage->vertices.items[vertex].position;
    const float *matrix = work->view->clip_from_world;
    float clip[4];
    for (int row = 0; row < 4; row++)
        clip[row] =
            matrix[row] * at.x + matrix[4 + row] * at.y + matrix[8 + row] * at.z + matrix[12 + row];
    return (clip[0] < -clip[3]) | (clip[0] > clip[3]) << 1 | (clip[1] < -clip[3]) << 2 |
           (clip[1] > clip[3]) << 3;
}

static void cut_triangle(const job *work, const uint32_t corners[3], int cuts_left)
{
    if (cuts_left && sides_passed(work, corners[0]) & sides_passed(work, corners[1]) &
                         sides_passed(work, corners[2]))
        return;
    int worst = 0;
    float most = 0;
    for (int i = 0; cuts_left && i < 3; i++) {
        const float over = excess(work, corners[i], corners[(i + 1) % 3]);
        if (over > most) {
            most = over;
            worst = i;
        }
    }
    const uint32_t a = corners[worst], b = corners[(worst + 1) % 3], c = corners[(worst + 2) % 3];
    if (most <= 1) {
        add_triangle(work->stage, a, b, c);
        return;
    }
    const uint32_t middle = add_middle(work->stage, a, b);
    cut_triangle(work, (uint32_t[]){a, middle, c}, cuts_left - 1);
    cut_triangle(work, (uint32_t[]){middle, b, c}, cuts_left - 1);
}

/* `copies` is never cleared: an entry counts only if `sources` agrees with it. */
static uint32_t place_vertex(cpu_stage *stage, const geometry *shape, const instance *placed,
                             uint32_t source)
{
    while (stage->copies.count <= source)
        array_push(&stage->copies, 0);
    const uint32_t copy = stage->copies.items[source];
    if (copy < stage->sources.count && stage->sources.items[copy] == source)
        return copy;

    mesh_vertex vertex = shape->vertices[source];
    if (placed) {
        vertex.position = transform_point(&placed->world_from_model, vertex.position);
        vertex.color = rgba_of(placed->color);
    }
    array_push(&stage->vertices, vertex);
    array_push(&stage->sources, source);
    return stage->copies.items[source] = (uint32_t)stage->sources.count - 1;
}

static void place_mesh(const job *work, const geometry *shape, const instance *placed)
{
    cpu_stage *stage = work->stage;
    const uint32_t first = (uint32_t)stage->vertices.count;
    stage->sources.count = 0;
    for (uint32_t i = 0; i < shape->index_count; i++)
        place_vertex(stage, shape, placed, shape->indices[i]);

    const int cuts = work->features & (FEATURE_WARP | FEATURE_SKY) ? MAX_CUTS : 0;
    for (uint32_t i = 0; i < shape->index_count; i += 3) {
        uint32_t corners[3];
        for (uint32_t n = 0; n < 3; n++)
            corners[n] = first + stage->copies.items[shape->indices[i + n]];
        cut_triangle(work, corners, cuts);
    }
}

static void warp(const job *work, mesh_vertex *vertex)
{
    const float u = vertex->uv[0], v = vertex->uv[1];
    vertex->uv[0] += WARP_AMPLITUDE * sinf(v * WARP_FREQUENCY + work->view->warp_phase);
    vertex->uv[1] += WARP_AMPLITUDE * sinf(u * WARP_FREQUENCY + work->view->warp_phase);
}

static void map_sky(const job *work, mesh_vertex *vertex)
{
    const view_uniforms *view = work->view;
    const q_vec3 dome = v3_scale(sky_direction(work, vertex->position), SKY_SCALE);
    for (int i = 0; i < 2; i++) {
        vertex->uv[i] = dome.v[i] + view->sky_scroll;
        vertex->light_uv[i] = dome.v[i] + 2 * view->sky_scroll;
    }
    vertex->color = rgba_of(
        (q_color){view->fog_color[0], view->fog_color[1], view->fog_color[2], view->sky_fog});
}

void cpu_stage_run(cpu_stage *stage, feature_set features, const view_uniforms *view,
                   const geometry *shape)
{
    const job work = {stage, features, view, v3(view->eye[0], view->eye[1], view->eye[2])};
    stage->vertices.count = stage->indices.count = 0;
    if (!(features & FEATURE_PLACED))
        place_mesh(&work, shape, NULL);
    for (uint32_t i = 0; i < shape->instance_count; i++) {
        if (features & FEATURE_POSED)
            pose_mdl(&work, shape->mdl, &shape->instances[i]);
        else
            place_mesh(&work, shape, &shape->instances[i]);
    }
    if (features & FEATURE_WARP)
        ARRAY_EACH (vertex, &stage->vertices)
            warp(&work, vertex);
    if (features & FEATURE_SKY)
        ARRAY_EACH (vertex, &stage->vertices)
            map_sky(&work, vertex);
}

void cpu_stage_free(cpu_stage *stage)
{
    array_free(&stage->vertices);
    array_free(&stage->indices);
    array_free(&stage->copies);
    array_free(&stage->sources);
}
