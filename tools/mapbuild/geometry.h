/* Points, planes and convex polygons in double precision, which repeated clipping needs. */
#ifndef MAPBUILD_GEOMETRY_H
#define MAPBUILD_GEOMETRY_H

#include "base/arena.h"
#include "base/maths.h"

#define ON_PLANE 0.001       /* a point this near a plane lies on it */
#define WORLD_LIMIT 131072.0 /* of any coordinate */

typedef union dvec {
    struct {
        double x, y, z;
    };
    double v[3];
} dvec;

typedef struct dplane {
    dvec normal;
    double dist;
} dplane;

/* Convex, and clockwise from the front. One with no points is what is left of nothing. Points are
 * never changed, so windings share them. */
typedef struct winding {
    const dvec *points;
    size_t count;
} winding;

typedef enum plane_side { SIDE_ON, SIDE_FRONT, SIDE_BACK, SIDE_BOTH } plane_side;

static inline dvec d3(double x, double y, double z)
{
    return (dvec){{x, y, z}};
}

static inline dvec d3_axis(int axis)
{
    return d3(axis == 0, axis == 1, axis == 2);
}

static inline dvec d3_widen(q_vec3 a)
{
    return d3(a.x, a.y, a.z);
}

static inline q_vec3 d3_narrow(dvec a)
{
    return v3((float)a.x, (float)a.y, (float)a.z);
}

/* a + b * scale */
static inline dvec d3_step(dvec a, dvec b, double scale)
{
    return d3(a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale);
}

static inline dvec d3_sub(dvec a, dvec b)
{
    return d3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline dvec d3_scale(dvec a, double scale)
{
    return d3(a.x * scale, a.y * scale, a.z * scale);
}

static inline double d3_dot(dvec a, dvec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec d3_cross(dvec a, dvec b)
{
    return d3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double d3_length(dvec a)
{
    return sqrt(d3_dot(a, a));
}

/* Zero for a vector too short to have a direction. */
dvec d3_normalize(dvec a);
int d3_major_axis(dvec a);
/* Some unit vector at right angles to a unit vector. */
dvec d3_perpendicular(dvec a);
/* The unit vector at some angle to a unit vector, and some way round it, in radians. */
dvec d3_about(dvec axis, double cosine, double turn);

static inline double dplane_distance(dplane plane, dvec point)
{
    return d3_dot(plane.normal, point) - plane.dist;
}

static inline dplane dplane_flip(dplane plane)
{
    return (dplane){d3_scale(plane.normal, -1), -plane.dist};
}

static inline bool dplane_is_axial(dplane plane)
{
    return fabs(plane.normal.v[d3_major_axis(plane.normal)]) == 1;
}

/* The points run clockwise from its front. Its normal is zero if they are in line. */
dplane dplane_through(dvec a, dvec b, dvec c);

/* A square that reaches past the world's limits. */
winding winding_of_plane(arena *pool, dplane plane);
plane_side winding_side(winding polygon, dplane plane);
/* Cuts a polygon that lies on both sides, and stores the points of its front part, unless `out` is
 * NULL. Returns their number. */
size_t winding_cut(winding polygon, dplane plane, dvec *out);
/* The part in front; nothing, of a polygon that lies on the plane. */
winding winding_front(arena *pool, winding polygon, dplane plane);
winding winding_back(arena *pool, winding polygon, dplane plane);
winding winding_reverse(arena *pool, winding polygon);
/* The two as one, if they share an edge and that is convex; otherwise nothing. */
winding winding_join(arena *pool, winding a, winding b, dvec normal);
/* The least and the greatest dot product of its points with a direction. */
void winding_span(winding polygon, dvec direction, double *low, double *high);
double winding_area(winding polygon);
dvec winding_center(winding polygon);
q_box winding_bounds(winding polygon);

static inline dvec winding_point(winding polygon, size_t index)
{
    return polygon.points[index % polygon.count];
}

static inline q_box box_grow(q_box box, float margin)
{
    const q_vec3 reach = v3(margin, margin, margin);
    return (q_box){v3_sub(box.min, reach), v3_add(box.max, reach)};
}

#endif
