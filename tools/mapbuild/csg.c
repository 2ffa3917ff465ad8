#include "tools/mapbuild/csg.h"

enum { SKY_DEPTH = 8, ROCK_DEPTH = 256 };
#define SPECK_AREA 0.001

void surface_add(arena *pool, surface **list, const surface *like, winding polygon)
{
    if (winding_area(polygon) < SPECK_AREA)
        return;
    surface *added = arena_copy(pool, like, sizeof *like);
    added->polygon = polygon;
    added->next = *list;
    *list = added;
}

surface surface_flip(arena *pool, const surface *front)
{
    surface back = *front;
    back.plane = dplane_flip(front->plane);
    back.polygon = winding_reverse(pool, front->polygon);
    return back;
}

q_box csg_bounds(const brush_list *brushes)
{
    q_box bounds = box_empty();
    ARRAY_EACH (solid, brushes)
        bounds = box_union(bounds, solid->bounds);
    return bounds;
}

matter csg_matter_at(const brush_list *brushes, dvec point)
{
    matter found = MATTER_AIR;
    ARRAY_EACH (solid, brushes)
        if (solid->matter > found && brush_contains(solid, point))
            found = solid->matter;
    return found;
}

/* ---- Rooms ---- */

static brush slab_behind(arena *pool, const brush_side *side)
{
    dvec *outer = arena_new(pool, dvec, side->polygon.count);
    for (size_t i = 0; i < side->polygon.count; i++)
        outer[i] = d3_step(side->polygon.points[i], side->plane.normal, SKY_DEPTH);
    return brush_of_rings(pool, side->polygon.points, outer, side->polygon.count);
}

/* Fills a hollow behind a room's side with sky, where no room is. */
static void add_sky(map_source *map, const brush_side *side, brush_list *hollows, brush_list *world)
{
    const size_t first = world->count;
    brush slab = slab_behind(&map->pool, side);
    array_push(hollows, slab);
    slab.matter = MATTER_SKY;
    array_push(world, slab);
    ARRAY_EACH (room, &map->rooms)
        brush_carve(&map->pool, world, first, room);
    for (size_t i = first; i < world->count; i++)
        world->items[i] = brush_with_texinfo(&map->pool, &world->items[i], side->texinfo);
}

static bool is_sky(const map_source *map, const brush_side *side)
{
    return side->texinfo != TEXINFO_NONE &&
           texture_matter(map->textures.items[map_texinfo_at(map, side->texinfo)->texture].name) ==
               MATTER_SKY;
}

void csg_enclose_rooms(map_source *map)
{
    if (!map->rooms.count)
        return;
    brush_list *placed = &map->entities.items[0].brushes, hollows = {0}, world = {0};
    ARRAY_EACH (room, &map->rooms)
        for (size_t i = 0; i < room->side_count; i++)
            if (is_sky(map, &room->sides[i]))
                add_sky(map, &room->sides[i], &hollows, placed);
    ARRAY_EACH (room, &map->rooms) {
        room->matter = MATTER_SOLID;
        array_push(&hollows, *room);
    }

    const q_box bounds = box_union(csg_bounds(&hollows), csg_bounds(placed));
    array_push(&world, brush_of_box(&map->pool, box_grow(bounds, ROCK_DEPTH)));
    world.items[0].role = BRUSH_ROCK;
    ARRAY_EACH (hollow, &hollows)
        brush_carve(&map->pool, &world, 0, hollow);
    ARRAY_EACH (solid, placed)
        array_push(&world, *solid);
    array_free(placed);
    array_free(&map->rooms);
    *placed = world;
    map->rooms = hollows;
}

/* ---- Surfaces ---- */

/* Adds to a list the parts of a surface that a brush does not cover. `flush` says whether it covers
 * what lies in one of its own sides, and faces the same way. */
static void add_uncovered(arena *pool, surface **list, surface *piece, const brush *cover,
                          bool flush)
{
    surface *outside = *list;
    winding rest = piece->polygon;
    for (size_t i = 0; i < cover->side_count && rest.count; i++) {
        const dplane plane = cover->sides[i].plane;
        if (winding_side(rest, plane) != SIDE_ON) {
            const winding behind = winding_back(pool, rest, plane);
            if (behind.count)
                surface_add(pool, &outside, piece, winding_front(pool, rest, plane));
            rest = behind;
        } else if (!flush && d3_dot(plane.normal, piece->plane.normal) > 0) {
            rest.count = 0;
        }
    }
    if (!rest.count) { /* it misses the brush, so the cuts are of no use */
        piece->next = *list;
        outside = piece;
    }
    *list = outside;
}

/* Where two brushes of one matter are flush, the later one shows: those from `first_later` on. */
static surface *uncovered(arena *pool, surface *pieces, q_box bounds, const brush_list *covers,
                          size_t first_later, const brush *owner)
{
    for (size_t i = 0; i < covers->count && pieces; i++) {
        const brush *cover = &covers->items[i];
        if (cover == owner || cover->matter < pieces->behind ||
            !box_overlaps(bounds, cover->bounds) || (!owner && cover->role == BRUSH_ROCK))
            continue;
        const bool flush = cover->matter > pieces->behind || i >= first_later;
        surface *left = NULL;
        for (surface *piece = pieces, *next; piece; piece = next) {
            next = piece->next;
            add_uncovered(pool, &left, piece, cover, flush);
        }
        pieces = left;
    }
    return pieces;
}

/* What no other brush of the list covers of one side. */
static surface *exposed(arena *pool, const brush_list *brushes, size_t index, size_t side_index)
{
    const brush *owner = &brushes->items[index];
    const brush_side *side = &owner->sides[side_index];
    const surface whole = {.plane = side->plane, .texinfo = side->texinfo, .behind = owner->matter};
    surface *pieces = NULL;
    surface_add(pool, &pieces, &whole, side->polygon);
    return uncovered(pool, pieces, box_grow(winding_bounds(side->polygon), 1), brushes, index + 1,
                     owner);
}

static void prepend(surface **list, surface *pieces)
{
    for (surface *next; pieces; pieces = next) {
        next = pieces->next;
        pieces->next = *list;
        *list = pieces;
    }
}

surface *csg_surfaces(arena *pool, const brush_list *brushes, const brush_list *rooms)
{
    surface *all = NULL;
    for (size_t i = 0; i < brushes->count; i++)
        for (size_t j = 0; brushes->items[i].role != BRUSH_ROCK && j < brushes->items[i].side_count;
             j++)
            prepend(&all, exposed(pool, brushes, i, j));
    for (size_t i = 0; i < rooms->count; i++)
        for (size_t j = 0; j < rooms->items[i].side_count; j++) {
            surface *walls = exposed(pool, rooms, i, j);
            for (surface *wall = walls; wall; wall = wall->next)
                *wall = surface_flip(pool, wall);
            const q_box bounds = box_grow(winding_bounds(rooms->items[i].sides[j].polygon), 1);
            prepend(&all, uncovered(pool, walls, bounds, brushes, 0, NULL));
        }
    return all;
}
