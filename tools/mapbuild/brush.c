#include "tools/mapbuild/brush.h"

enum { FEWEST_SIDES = 4 };
#define PARALLEL (1 - 1e-10) /* dot product of normals */

typedef ARRAY(brush_side) side_list;

static brush with_sides(brush like, const brush_side *sides, size_t count)
{
    like.sides = sides;
    like.side_count = count < FEWEST_SIDES ? 0 : count;
    like.bounds = box_empty();
    for (size_t i = 0; i < like.side_count; i++)
        like.bounds = box_union(like.bounds, winding_bounds(sides[i].polygon));
    return like;
}

static winding side_polygon(arena *pool, const brush_side *sides, size_t count, size_t index)
{
    const dplane plane = sides[index].plane;
    winding polygon = winding_of_plane(pool, plane);
    for (size_t i = 0; i < count && polygon.count; i++) {
        const bool repeats = d3_dot(plane.normal, sides[i].plane.normal) > PARALLEL &&
                             fabs(plane.dist - sides[i].plane.dist) < ON_PLANE;
        if (repeats && i < index)
            return (winding){0};
        if (!repeats)
            polygon = winding_back(pool, polygon, sides[i].plane);
    }
    return polygon;
}

brush brush_create(arena *pool, const brush_side *sides, size_t count)
{
    brush_side *kept = arena_new(pool, brush_side, count);
    size_t kept_count = 0;
    arena scratch = {0};
    for (size_t i = 0; i < count; i++) {
        winding polygon = side_polygon(&scratch, sides, count, i);
        if (!polygon.count)
            continue;
        polygon.points = arena_copy(pool, polygon.points, polygon.count * sizeof(dvec));
        kept[kept_count++] = (brush_side){sides[i].plane, polygon, sides[i].texinfo};
    }
    arena_free(&scratch);
    return with_sides((brush){.matter = MATTER_SOLID}, kept, kept_count);
}

brush brush_of_box(arena *pool, q_box box)
{
    brush_side sides[6];
    for (int axis = 0; axis < 3; axis++) {
        const dplane low = {d3_axis(axis), box.min.v[axis]};
        const dplane high = {d3_axis(axis), box.max.v[axis]};
        sides[axis] = (brush_side){.plane = dplane_flip(low), .texinfo = TEXINFO_NONE};
        sides[axis + 3] = (brush_side){.plane = high, .texinfo = TEXINFO_NONE};
    }
    return brush_create(pool, sides, COUNT_OF(sides));
}

/* Adds the plane of a flat polygon, turned away from a point, unless it has no area. */
static void add_outline(side_list *sides, winding outline, dvec inside)
{
    dvec sum = d3(0, 0, 0);
    for (size_t i = 2; i < outline.count; i++)
        sum = d3_step(sum,
                      d3_cross(d3_sub(outline.points[i - 1], outline.points[0]),
                               d3_sub(outline.points[i], outline.points[0])),
                      1);
    if (d3_length(sum) < ON_PLANE)
        return;
    const dvec normal = d3_normalize(sum);
    const dplane plane = {normal, d3_dot(normal, outline.points[0])};
    const dplane outward = dplane_distance(plane, inside) > 0 ? dplane_flip(plane) : plane;
    array_push(sides, (brush_side){.plane = outward, .texinfo = TEXINFO_NONE});
}

brush brush_of_rings(arena *pool, const dvec *lower, const dvec *upper, size_t count)
{
    const winding bottom = {lower, count}, top = {upper, count};
    const dvec inside = d3_scale(d3_step(winding_center(bottom), winding_center(top), 1), 0.5);
    side_list sides = {0};
    add_outline(&sides, bottom, inside);
    add_outline(&sides, top, inside);
    for (size_t i = 0; i < count; i++) {
        const dvec wall[] = {lower[i], lower[(i + 1) % count], upper[(i + 1) % count], upper[i]};
        add_outline(&sides, (winding){wall, COUNT_OF(wall)}, inside);
    }
    const brush result = brush_create(pool, sides.items, sides.count);
    array_free(&sides);
    return result;
}

brush brush_with_texinfo(arena *pool, const brush *whole, int32_t texinfo)
{
    brush_side *sides = arena_copy(pool, whole->sides, whole->side_count * sizeof *sides);
    for (size_t i = 0; i < whole->side_count; i++)
        sides[i].texinfo = texinfo;
    return with_sides(*whole, sides, whole->side_count);
}

brush brush_behind(arena *pool, const brush *whole, dplane plane, int32_t texinfo)
{
    plane_side spread = SIDE_ON;
    for (size_t i = 0; i < whole->side_count; i++)
        spread |= winding_side(whole->sides[i].polygon, plane);
    if (spread != SIDE_BOTH)
        return spread == SIDE_BACK ? *whole : (brush){0};

    brush_side *sides = arena_new(pool, brush_side, whole->side_count + 1);
    size_t count = 0;
    winding cut = winding_of_plane(pool, plane);
    for (size_t i = 0; i < whole->side_count; i++) {
        sides[count] = whole->sides[i];
        sides[count].polygon = winding_back(pool, whole->sides[i].polygon, plane);
        count += sides[count].polygon.count > 0;
        cut = winding_back(pool, cut, whole->sides[i].plane);
    }
    if (cut.count)
        sides[count++] = (brush_side){plane, cut, texinfo};
    return with_sides(*whole, sides, count);
}

static bool brushes_overlap(arena *pool, brush a, const brush *b)
{
    if (!box_overlaps(a.bounds, b->bounds))
        return false;
    for (size_t i = 0; i < b->side_count && a.side_count; i++)
        a = brush_behind(pool, &a, b->sides[i].plane, TEXINFO_NONE);
    return a.side_count > 0;
}

static void add_remains(arena *pool, brush_list *remains, brush rest, const brush *volume)
{
    /* Axial cuts go first, which keeps the slanted ones short. */
    for (int slanted = 0; slanted < 2; slanted++)
        for (size_t i = 0; i < volume->side_count; i++) {
            const brush_side *side = &volume->sides[i];
            if (dplane_is_axial(side->plane) == slanted)
                continue;
            const brush outside =
                brush_behind(pool, &rest, dplane_flip(side->plane), side->texinfo);
            if (outside.side_count)
                array_push(remains, outside);
            rest = brush_behind(pool, &rest, side->plane, side->texinfo);
        }
}

void brush_carve(arena *pool, brush_list *brushes, size_t first, const brush *volume)
{
    brush_list remains = {0};
    for (size_t i = first; i < brushes->count; i++) {
        if (brushes_overlap(pool, brushes->items[i], volume))
            add_remains(pool, &remains, brushes->items[i], volume);
        else
            array_push(&remains, brushes->items[i]);
    }
    brushes->count = first;
    ARRAY_EACH (piece, &remains)
        array_push(brushes, *piece);
    array_free(&remains);
}

static double reach_along(const brush *whole, dvec direction)
{
    double reach = -INFINITY;
    for (size_t i = 0; i < whole->side_count; i++) {
        double low, high;
        winding_span(whole->sides[i].polygon, direction, &low, &high);
        reach = MAX(reach, high);
    }
    return reach;
}

static void add_expanded(side_list *sides, dplane plane, q_box mover)
{
    ARRAY_EACH (side, sides)
        if (d3_dot(side->plane.normal, plane.normal) > PARALLEL)
            return;
    for (int axis = 0; axis < 3; axis++) {
        const double part = plane.normal.v[axis];
        plane.dist -= part * (part > 0 ? mover.min : mover.max).v[axis];
    }
    array_push(sides, (brush_side){.plane = plane, .texinfo = TEXINFO_NONE});
}

/* Where an edge of the box slides along an edge of the brush. */
static void add_bevels(side_list *sides, const brush *whole, dvec from, dvec to, q_box mover)
{
    const dvec along = d3_normalize(d3_sub(to, from));
    for (int axis = 0; axis < 3; axis++) {
        const dvec across = d3_cross(along, d3_axis(axis));
        if (d3_length(across) < ON_PLANE)
            continue;
        const dvec normal = d3_normalize(across);
        const double reach = reach_along(whole, normal);
        if (reach < d3_dot(normal, from) + ON_PLANE)
            add_expanded(sides, (dplane){normal, reach}, mover);
    }
}

brush brush_expand(arena *pool, const brush *whole, q_box mover)
{
    side_list sides = {0};
    for (int i = 0; i < 6; i++) {
        const dvec normal = d3_scale(d3_axis(i / 2), i % 2 ? -1 : 1);
        add_expanded(&sides, (dplane){normal, reach_along(whole, normal)}, mover);
    }
    for (size_t i = 0; i < whole->side_count; i++)
        add_expanded(&sides, whole->sides[i].plane, mover);
    /* Each edge comes up once in each direction, which covers both signs of its bevels. */
    for (size_t i = 0; i < whole->side_count; i++) {
        const winding polygon = whole->sides[i].polygon;
        for (size_t j = 0; j < polygon.count; j++)
            add_bevels(&sides, whole, polygon.points[j], winding_point(polygon, j + 1), mover);
    }
    const brush result = brush_create(pool, sides.items, sides.count);
    array_free(&sides);
    return result;
}

bool brush_contains(const brush *whole, dvec point)
{
    if (!box_overlaps(whole->bounds, box_around(d3_narrow(point), 1)))
        return false;
    for (size_t i = 0; i < whole->side_count; i++)
        if (dplane_distance(whole->sides[i].plane, point) > ON_PLANE / 10)
            return false;
    return true;
}

dvec brush_center(const brush *whole)
{
    dvec center = d3(0, 0, 0);
    for (size_t i = 0; i < whole->side_count; i++)
        center =
            d3_step(center, winding_center(whole->sides[i].polygon), 1 / (double)whole->side_count);
    return center;
}
