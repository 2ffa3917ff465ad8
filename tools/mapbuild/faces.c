/* From a tree's surfaces to faces: merged, cut to lightmap size, and meeting corner to corner. */
#include "formats/bsp.h"
#include "tools/mapbuild/level.h"

enum { USUAL_FACE_TEXELS = 240, FEWEST_FACE_TEXELS = 64, MOST_FACE_TEXELS = 2000 };
enum { MAX_FACES = 1 << 18 };
#define WELD_CELL (1.0 / 32)
#define WELD_PHASE 0.4142 /* keeps the cells' walls away from round numbers */
#define ON_EDGE 0.01

typedef struct face_maker {
    level *built;
    arena *pool;
    tree_node *node;
    double most_texels;
} face_maker;

static void visit_in_front(const face_maker *work, dplane plane, winding polygon,
                           leaf_visitor *visit, void *context)
{
    const bool faces_back = d3_dot(plane.normal, work->node->plane.normal) < 0;
    tree_visit(work->pool, work->node->children[faces_back], polygon, visit, context);
}

static void note_seen(void *context, tree_node *leaf, winding part)
{
    (void)leaf, (void)part;
    *(bool *)context = true;
}

static void mark_last_face(void *context, tree_node *leaf, winding part)
{
    (void)part;
    const face_maker *work = context;
    leaf_mark *mark = arena_new(work->pool, leaf_mark, 1);
    *mark = (leaf_mark){leaf->marks, (uint32_t)work->built->faces.count - 1};
    leaf->marks = mark;
}

/* Adds a surface to a list, joined with all that it can be; unless nobody could see it. */
static void add_merged(const face_maker *work, surface **list, surface piece)
{
    bool seen = false;
    visit_in_front(work, piece.plane, piece.polygon, note_seen, &seen);
    if (!seen)
        return;
    for (surface **link = list; *link;) {
        const surface *other = *link;
        winding joined = {0};
        if (other->texinfo == piece.texinfo && d3_dot(other->plane.normal, piece.plane.normal) > 0)
            joined = winding_join(work->pool, piece.polygon, other->polygon, piece.plane.normal);
        if (joined.count) {
            piece.polygon = joined;
            *link = other->next;
            link = list;
        } else {
            link = &(*link)->next;
        }
    }
    surface_add(work->pool, list, &piece, piece.polygon);
}

/* Finds a line of luxels near the middle of a polygon whose lightmap would be too large. */
static bool find_cut(const face_maker *work, const surface *piece, winding polygon, dplane *cut)
{
    const map_source *map = &work->built->map;
    for (int i = 0; i < 2 && map_is_lit(map, piece->texinfo); i++) {
        const q_projection texels = map_texinfo_at(map, piece->texinfo)->texels[i];
        const dvec axis = d3_widen(texels.axis);
        double low, high;
        winding_span(polygon, axis, &low, &high);
        if (high - low <= work->most_texels)
            continue;
        const double middle = rint(((low + high) / 2 + texels.offset) / BSP_LUXEL_TEXELS);
        *cut = (dplane){d3_normalize(axis),
                        (middle * BSP_LUXEL_TEXELS - texels.offset) / d3_length(axis)};
        return winding_side(polygon, *cut) == SIDE_BOTH;
    }
    return false;
}

static void add_faces(face_maker *work, const surface *piece, winding polygon)
{
    if (work->built->faces.count > MAX_FACES)
        return;
    dplane cut;
    if (find_cut(work, piece, polygon, &cut)) {
        add_faces(work, piece, winding_front(work->pool, polygon, cut));
        add_faces(work, piece, winding_back(work->pool, polygon, cut));
        return;
    }
    const dplane shared = work->node->plane;
    const level_face face = {
        .plane = d3_dot(piece->plane.normal, shared.normal) > 0 ? shared : dplane_flip(shared),
        .polygon = polygon,
        .texinfo = piece->texinfo,
        .model = (uint32_t)work->built->models.count - 1,
        .two_sided = matter_is_clear(piece->behind),
        .first_luxel = -1,
        .styles = {Q_STYLE_NONE, Q_STYLE_NONE, Q_STYLE_NONE, Q_STYLE_NONE}};
    array_push(&work->built->faces, face);
    visit_in_front(work, face.plane, polygon, mark_last_face, work);
}

static void add_node_faces(face_maker work, tree_node *node)
{
    if (tree_is_leaf(node))
        return;
    work.node = node;
    surface *merged = NULL;
    for (const surface *piece = node->surfaces; piece; piece = piece->next) {
        if (piece->texinfo == TEXINFO_NONE)
            continue;
        add_merged(&work, &merged, *piece);
        if (matter_is_clear(piece->behind))
            add_merged(&work, &merged, surface_flip(work.pool, piece));
    }
    node->first_face = (uint32_t)work.built->faces.count;
    for (; merged; merged = merged->next)
        add_faces(&work, merged, merged->polygon);
    node->face_count = (uint32_t)work.built->faces.count - node->first_face;
    add_node_faces(work, node->children[0]);
    add_node_faces(work, node->children[1]);
}

/* ---- Corners ---- */

/* A vertex, with a coordinate to sort it by. */
typedef struct station {
    double at;
    uint32_t vertex;
} station;

typedef ARRAY(station) station_list;

/* The vertices of one model. */
typedef struct welder {
    level *built;
    uint32_t first_vertex;
    table cells;
    ARRAY(dvec) points;
    station_list by_axis[3], on_edge;
} welder;

static int compare_stations(const void *a, const void *b)
{
    const station *left = a, *right = b;
    if (left->at != right->at)
        return left->at < right->at ? -1 : 1;
    return (left->vertex > right->vertex) - (left->vertex < right->vertex);
}

static void sort_stations(const station_list *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_stations);
}

static uint32_t weld(welder *work, dvec point)
{
    int32_t cell[3];
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = (int32_t)floor(point.v[axis] / WELD_CELL + WELD_PHASE);
    const uint32_t vertex = table_number(&work->cells, cell, sizeof cell);
    if (vertex == work->points.count) {
        array_push(&work->points, point);
        array_push(&work->built->vertices, d3_narrow(point));
        for (int axis = 0; axis < 3; axis++)
            array_push(&work->by_axis[axis], (station){point.v[axis], vertex});
    }
    return vertex;
}

static size_t first_station_from(const station_list *list, double at)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (list->items[middle].at < at)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Adds an edge's start, and every vertex that lies along it: a rasteriser leaves cracks where a
 * corner of one face meets the middle of another's edge. */
static void add_edge(welder *work, uint32_t start, uint32_t end)
{
    const dvec from = work->points.items[start], to = work->points.items[end];
    const dvec span = d3_sub(to, from), along = d3_normalize(span);
    int thin = 0;
    for (int axis = 1; axis < 3; axis++)
        thin = fabs(span.v[axis]) < fabs(span.v[thin]) ? axis : thin;
    const station_list *near = &work->by_axis[thin];
    const double length = d3_length(span), last = MAX(from.v[thin], to.v[thin]) + ON_EDGE;

    work->on_edge.count = 0;
    array_push(&work->on_edge, (station){0, start});
    for (size_t i = first_station_from(near, MIN(from.v[thin], to.v[thin]) - ON_EDGE);
         i < near->count && near->items[i].at <= last; i++) {
        const dvec offset = d3_sub(work->points.items[near->items[i].vertex], from);
        const double at = d3_dot(offset, along);
        if (at > ON_EDGE && at < length - ON_EDGE &&
            d3_length(d3_step(offset, along, -at)) < ON_EDGE)
            array_push(&work->on_edge, (station){at, near->items[i].vertex});
    }
    sort_stations(&work->on_edge);
    ARRAY_EACH (stop, &work->on_edge)
        array_push(&work->built->corners, work->first_vertex + stop->vertex);
}

static void add_corners(welder *work, level_face *face)
{
    face->first_corner = (uint32_t)work->built->corners.count;
    for (size_t i = 0; i < face->polygon.count; i++) {
        const uint32_t start = weld(work, face->polygon.points[i]);
        const uint32_t end = weld(work, winding_point(face->polygon, i + 1));
        if (start != end)
            add_edge(work, start, end);
    }
    /* A sliver that welding has closed stays as a triangle with no area. */
    while (work->built->corners.count < face->first_corner + 3) {
        const uint32_t vertex = work->first_vertex + weld(work, face->polygon.points[0]);
        array_push(&work->built->corners, vertex);
    }
    face->corner_count = (uint32_t)work->built->corners.count - face->first_corner;
}

static void weld_faces(level *built, size_t first)
{
    welder work = {.built = built, .first_vertex = (uint32_t)built->vertices.count};
    for (size_t i = first; i < built->faces.count; i++)
        for (size_t j = 0; j < built->faces.items[i].polygon.count; j++)
            weld(&work, built->faces.items[i].polygon.points[j]);
    for (int axis = 0; axis < 3; axis++)
        sort_stations(&work.by_axis[axis]);
    for (size_t i = first; i < built->faces.count; i++)
        add_corners(&work, &built->faces.items[i]);
    for (int axis = 0; axis < 3; axis++)
        array_free(&work.by_axis[axis]);
    array_free(&work.on_edge);
    array_free(&work.points);
    table_free(&work.cells);
}

bool level_add_faces(level *built, q_error *error)
{
    level_model *model = &built->models.items[built->models.count - 1];
    const float texels =
        keys_number(&built->map.entities.items[0].keys, "_subdivide", USUAL_FACE_TEXELS);
    const face_maker work = {.built = built,
                             .pool = &built->map.pool,
                             .most_texels = CLAMP(texels, FEWEST_FACE_TEXELS, MOST_FACE_TEXELS)};
    model->first_face = (uint32_t)built->faces.count;
    add_node_faces(work, model->trees[0]);
    model->face_count = (uint32_t)built->faces.count - model->first_face;
    if (built->faces.count > MAX_FACES)
        return error_set(error, "the map has over %d faces", MAX_FACES);
    weld_faces(built, model->first_face);
    return true;
}
