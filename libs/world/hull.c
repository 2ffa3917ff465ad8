/* Maps depend on how these sums round, so mind which are in double and which in float. */
#include "world/hull.h"

#include "base/maths.h"

enum { BOX_SIDES = 6 };

static const double GAP = 1.0 / 32; /* kept between a mover and the plane that stops it */
static const double RETREAT_STEP = 0.1;
static const float POINT_WIDTH = 3, PLAYER_WIDTH = 32;

/* The lowest corner of the box that each of a map's hulls was made for. */
static const q_vec3 hull_corners[Q_HULLS] = {{{0, 0, 0}}, {{-16, -16, -24}}, {{-32, -32, -24}}};

hull_shape hull_of_submodel(const q_bsp *map, uint32_t submodel, q_vec3 origin, q_box mover)
{
    const float width = mover.max.x - mover.min.x;
    const uint32_t index = width < POINT_WIDTH ? 0 : width <= PLAYER_WIDTH ? 1 : 2;
    return (hull_shape){.map = map,
                        .index = index,
                        .root = map->submodels[submodel].roots[index],
                        .offset = v3_add(v3_sub(hull_corners[index], mover.min), origin)};
}

hull_shape hull_of_box(q_box solid, q_vec3 origin, q_box mover)
{
    return (hull_shape){.box = {v3_sub(solid.min, mover.max), v3_sub(solid.max, mover.min)},
                        .offset = origin};
}

/* ---- One view of the three kinds of tree ---- */

typedef struct tree {
    const q_bsp *drawn; /* if its nodes and leafs are the tree */
    const q_bsp_clipnode *clipnodes;
    int32_t root;
} tree;

typedef struct split {
    const q_plane *plane;
    const int32_t *children;
} split;

/* A box becomes a chain of its sides, in `sides`. */
static tree tree_of(const hull_shape *hull, q_bsp_clipnode sides[BOX_SIDES])
{
    if (hull->map)
        return (tree){hull->index == 0 ? hull->map : NULL, hull->map->clipnodes, hull->root};
    for (int i = 0; i < BOX_SIDES; i++) {
        const int axis = i / 2, low = i % 2;
        sides[i].plane = (q_plane){.dist = (low ? hull->box.min : hull->box.max).v[axis]};
        sides[i].plane.normal.v[axis] = 1;
        sides[i].children[low] = Q_CONTENTS_EMPTY;
        sides[i].children[!low] = i + 1 < BOX_SIDES ? i + 1 : Q_CONTENTS_SOLID;
    }
    return (tree){.clipnodes = sides};
}

static inline split split_at(const tree *shape, int32_t node)
{
    if (shape->drawn)
        return (split){&shape->drawn->nodes[node].plane, shape->drawn->nodes[node].children};
    return (split){&shape->clipnodes[node].plane, shape->clipnodes[node].children};
}

static q_contents leaf_contents(const tree *shape, int32_t leaf)
{
    return shape->drawn ? shape->drawn->leafs[~leaf].contents : (q_contents)leaf;
}

static inline float precise_distance(const q_plane *plane, q_vec3 point)
{
    return (float)((double)plane->normal.x * point.x + (double)plane->normal.y * point.y +
                   (double)plane->normal.z * point.z - plane->dist);
}

static q_contents contents_below(const tree *shape, int32_t node, q_vec3 point)
{
    while (node >= 0) {
        const split here = split_at(shape, node);
        node = here.children[precise_distance(here.plane, point) < 0];
    }
    return leaf_contents(shape, node);
}

q_contents hull_contents(const hull_shape *hull, q_vec3 point)
{
    q_bsp_clipnode sides[BOX_SIDES];
    const tree shape = tree_of(hull, sides);
    return contents_below(&shape, shape.root, v3_sub(point, hull->offset));
}

/* ---- Tracing ---- */

/* A place on the move. */
typedef struct station {
    q_vec3 point;
    float fraction;
} station;

static station station_between(station from, station to, float part)
{
    return (station){v3_lerp(from.point, to.point, part), lerp(from.fraction, to.fraction, part)};
}

static void note_contents(hull_hit *hit, q_contents contents)
{
    const bool solid = contents == Q_CONTENTS_SOLID, open = contents == Q_CONTENTS_EMPTY;
    hit->start_solid |= solid;
    hit->all_solid &= solid;
    hit->in_open |= open;
    hit->in_water |= !solid && !open;
}

/* Ends the move `part` of the way, or earlier if that is inside some other solid. */
static void stop(const tree *shape, station from, station to, float part, hull_hit *hit)
{
    station end = station_between(from, to, part);
    while (contents_below(shape, shape->root, end.point) == Q_CONTENTS_SOLID) {
        part = (float)(part - RETREAT_STEP);
        if (part < 0)
            break;
        end = station_between(from, to, part);
    }
    hit->fraction = end.fraction;
    hit->end = end.point;
}

/* Carries the move through a subtree. False if it ends there. */
static bool pass(const tree *shape, int32_t node, station from, station to, hull_hit *hit)
{
    while (node >= 0) {
        const split here = split_at(shape, node);
        const float start = precise_distance(here.plane, from.point);
        const float end = precise_distance(here.plane, to.point);
        const bool behind = start < 0;
        node = here.children[behind];
        if (behind == (end < 0))
            continue;

        const float reach = (float)((behind ? start + GAP : start - GAP) / (start - end));
        const float part = CLAMP(reach, 0, 1);
        const station brink = station_between(from, to, part);
        if (!pass(shape, node, from, brink, hit))
            return false;
        node = here.children[!behind];
        if (contents_below(shape, node, brink.point) == Q_CONTENTS_SOLID) {
            if (hit->all_solid)
                return false;
            hit->plane = behind ? plane_flip(*here.plane) : *here.plane;
            stop(shape, from, to, part, hit);
            return false;
        }
        from = brink;
    }
    note_contents(hit, leaf_contents(shape, node));
    return true;
}

hull_hit hull_trace(const hull_shape *hull, q_vec3 from, q_vec3 to)
{
    q_bsp_clipnode sides[BOX_SIDES];
    const tree shape = tree_of(hull, sides);
    hull_hit hit = {.fraction = 1, .all_solid = true};
    pass(&shape, shape.root, (station){v3_sub(from, hull->offset), 0},
         (station){v3_sub(to, hull->offset), 1}, &hit);
    hit.end = hit.fraction == 1 ? to : v3_add(hit.end, hull->offset);
    return hit;
}
