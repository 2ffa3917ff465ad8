#include "tools/mapbuild/geometry.h"

#define NEGLIGIBLE 1e-9

dvec d3_normalize(dvec a)
{
    const double length = d3_length(a);
    if (length < NEGLIGIBLE)
        return d3(0, 0, 0);
    const int axis = d3_major_axis(a);
    if (fabs(a.v[(axis + 1) % 3]) + fabs(a.v[(axis + 2) % 3]) < NEGLIGIBLE * length)
        return d3_scale(d3_axis(axis), copysign(1, a.v[axis]));
    return d3_scale(a, 1 / length);
}

int d3_major_axis(dvec a)
{
    const double x = fabs(a.x), y = fabs(a.y), z = fabs(a.z);
    return z >= x && z >= y ? 2 : x >= y ? 0 : 1;
}

dvec d3_perpendicular(dvec a)
{
    return d3_normalize(d3_cross(a, d3_axis((d3_major_axis(a) + 1) % 3)));
}

dvec d3_about(dvec axis, double cosine, double turn)
{
    const dvec x = d3_perpendicular(axis), y = d3_cross(axis, x);
    const double sine = sqrt(1 - cosine * cosine);
    return d3_step(d3_step(d3_scale(axis, cosine), x, sine * cos(turn)), y, sine * sin(turn));
}

dplane dplane_through(dvec a, dvec b, dvec c)
{
    const dvec normal = d3_normalize(d3_cross(d3_sub(a, b), d3_sub(c, b)));
    return (dplane){normal, d3_dot(normal, b)};
}

winding winding_of_plane(arena *pool, dplane plane)
{
    const double reach = 4 * WORLD_LIMIT;
    const dvec up = d3_perpendicular(plane.normal), right = d3_cross(up, plane.normal);
    const dvec center = d3_scale(plane.normal, plane.dist);
    dvec *points = arena_new(pool, dvec, 4);
    points[0] = d3_step(center, up, reach);
    points[1] = d3_step(center, right, reach);
    points[2] = d3_step(center, up, -reach);
    points[3] = d3_step(center, right, -reach);
    return (winding){points, 4};
}

static plane_side side_at(double distance)
{
    return distance > ON_PLANE ? SIDE_FRONT : distance < -ON_PLANE ? SIDE_BACK : SIDE_ON;
}

plane_side winding_side(winding polygon, dplane plane)
{
    plane_side sides = SIDE_ON;
    for (size_t i = 0; i < polygon.count && sides != SIDE_BOTH; i++)
        sides |= side_at(dplane_distance(plane, polygon.points[i]));
    return sides;
}

/* Whole numbers are made exact, so that both ends of a seam round to the same float. */
static dvec crossing(dvec from, dvec to, double fraction)
{
    dvec point = d3_step(from, d3_sub(to, from), fraction);
    for (int axis = 0; axis < 3; axis++)
        if (fabs(point.v[axis] - rint(point.v[axis])) < ON_PLANE / 1000)
            point.v[axis] = rint(point.v[axis]);
    return point;
}

size_t winding_cut(winding polygon, dplane plane, dvec *out)
{
    size_t count = 0;
    for (size_t i = 0; i < polygon.count; i++) {
        const dvec from = polygon.points[i], to = winding_point(polygon, i + 1);
        const double here = dplane_distance(plane, from), there = dplane_distance(plane, to);
        if (side_at(here) != SIDE_BACK) {
            if (out)
                out[count] = from;
            count++;
        }
        if ((side_at(here) | side_at(there)) == SIDE_BOTH) {
            if (out)
                out[count] = crossing(from, to, here / (here - there));
            count++;
        }
    }
    return count;
}

winding winding_front(arena *pool, winding polygon, dplane plane)
{
    const plane_side side = winding_side(polygon, plane);
    if (side != SIDE_BOTH)
        return side == SIDE_FRONT ? polygon : (winding){0};
    dvec *points = arena_new(pool, dvec, winding_cut(polygon, plane, NULL));
    return (winding){points, winding_cut(polygon, plane, points)};
}

winding winding_back(arena *pool, winding polygon, dplane plane)
{
    return winding_front(pool, polygon, dplane_flip(plane));
}

winding winding_reverse(arena *pool, winding polygon)
{
    dvec *points = arena_new(pool, dvec, polygon.count);
    for (size_t i = 0; i < polygon.count; i++)
        points[i] = polygon.points[polygon.count - 1 - i];
    return (winding){points, polygon.count};
}

static bool same_point(dvec a, dvec b)
{
    const dvec gap = d3_sub(a, b);
    return d3_dot(gap, gap) < ON_PLANE * ON_PLANE;
}

/* SIDE_BACK where a clockwise outline is convex, and SIDE_ON where it runs straight. */
static plane_side turn_at(dvec before, dvec corner, dvec after, dvec normal)
{
    const dvec outward = d3_normalize(d3_cross(normal, d3_sub(corner, before)));
    return side_at(d3_dot(outward, d3_sub(after, corner)));
}

/* Edge `in_a` of one is edge `in_b` of the other, backwards. */
static winding join_at(arena *pool, winding a, size_t in_a, winding b, size_t in_b, dvec normal)
{
    const plane_side first = turn_at(winding_point(a, in_a + a.count - 1), a.points[in_a],
                                     winding_point(b, in_b + 2), normal);
    const plane_side second = turn_at(winding_point(b, in_b + b.count - 1), b.points[in_b],
                                      winding_point(a, in_a + 2), normal);
    if (first == SIDE_FRONT || second == SIDE_FRONT)
        return (winding){0};
    dvec *points = arena_new(pool, dvec, a.count + b.count);
    size_t count = 0;
    for (size_t i = second == SIDE_ON ? 2 : 1; i < a.count; i++)
        points[count++] = winding_point(a, in_a + i);
    for (size_t i = first == SIDE_ON ? 2 : 1; i < b.count; i++)
        points[count++] = winding_point(b, in_b + i);
    return (winding){points, count < 3 ? 0 : count};
}

winding winding_join(arena *pool, winding a, winding b, dvec normal)
{
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            if (same_point(a.points[i], winding_point(b, j + 1)) &&
                same_point(winding_point(a, i + 1), b.points[j]))
                return join_at(pool, a, i, b, j, normal);
    return (winding){0};
}

void winding_span(winding polygon, dvec direction, double *low, double *high)
{
    *low = INFINITY;
    *high = -INFINITY;
    for (size_t i = 0; i < polygon.count; i++) {
        const double along = d3_dot(polygon.points[i], direction);
        *low = MIN(*low, along);
        *high = MAX(*high, along);
    }
}

double winding_area(winding polygon)
{
    double twice = 0;
    for (size_t i = 2; i < polygon.count; i++)
        twice += d3_length(d3_cross(d3_sub(polygon.points[i - 1], polygon.points[0]),
                                    d3_sub(polygon.points[i], polygon.points[0])));
    return twice / 2;
}

dvec winding_center(winding polygon)
{
    dvec center = d3(0, 0, 0);
    for (size_t i = 0; i < polygon.count; i++)
        center = d3_step(center, polygon.points[i], 1 / (double)polygon.count);
    return center;
}

q_box winding_bounds(winding polygon)
{
    q_box bounds = box_empty();
    for (size_t i = 0; i < polygon.count; i++)
        bounds = box_add(bounds, d3_narrow(polygon.points[i]));
    return bounds;
}
