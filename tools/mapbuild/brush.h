/* Convex solids. All their memory is in an arena, and none of it changes. */
#ifndef MAPBUILD_BRUSH_H
#define MAPBUILD_BRUSH_H

#include "base/array.h"
#include "tools/mapbuild/geometry.h"

enum { TEXINFO_NONE = -1 }; /* a side that is not drawn */

/* Where brushes overlap, the later of these fills the space. */
typedef enum matter {
    MATTER_AIR,
    MATTER_WATER,
    MATTER_SLIME,
    MATTER_LAVA,
    MATTER_SKY,
    MATTER_SOLID,
} matter;

typedef enum brush_role {
    BRUSH_STRUCTURE, /* seals the map and blocks vis */
    BRUSH_ROCK,      /* structure round the rooms, which supply its faces */
    BRUSH_DETAIL,    /* does neither */
    BRUSH_DECOR,     /* detail that boxes pass through */
    BRUSH_CLIP,      /* stops boxes and nothing else */
} brush_role;

typedef struct brush_side {
    dplane plane; /* faces out */
    winding polygon;
    int32_t texinfo;
} brush_side;

/* One with no sides is empty. */
typedef struct brush {
    const brush_side *sides;
    size_t side_count;
    q_box bounds;
    matter matter;
    brush_role role;
} brush;

typedef ARRAY(brush) brush_list;

static inline bool matter_is_clear(matter kind)
{
    return kind < MATTER_SKY;
}

/* Solid structure behind all the planes. Works out the polygons, and drops idle sides. */
brush brush_create(arena *pool, const brush_side *sides, size_t count);
brush brush_of_box(arena *pool, q_box box);
/* Between two convex rings of as many points, joined one to one. */
brush brush_of_rings(arena *pool, const dvec *lower, const dvec *upper, size_t count);
brush brush_with_texinfo(arena *pool, const brush *whole, int32_t texinfo);
/* The part behind a plane, with the cut, if there is one, as its last side. */
brush brush_behind(arena *pool, const brush *whole, dplane plane, int32_t texinfo);
/* Removes a volume from the brushes from `first` on. The cuts take its textures. */
void brush_carve(arena *pool, brush_list *brushes, size_t first, const brush *volume);
/* The places where a mover's origin would make its box overlap the brush. */
brush brush_expand(arena *pool, const brush *whole, q_box mover);
/* Its surface counts. */
bool brush_contains(const brush *whole, dvec point);
dvec brush_center(const brush *whole);

#endif
