/* From overlapping brushes to the polygons between one matter and another. */
#ifndef MAPBUILD_CSG_H
#define MAPBUILD_CSG_H

#include "tools/mapbuild/map.h"

/* Lists of them live in an arena. */
typedef struct surface {
    struct surface *next;
    dplane plane; /* faces the lighter matter */
    winding polygon;
    int32_t texinfo;
    matter behind;
} surface;

/* Puts rock round the map's rooms, and sky behind their sky faces, among the world's brushes. */
void csg_enclose_rooms(map_source *map);
/* `rooms` gives the faces of any rock among the brushes. */
surface *csg_surfaces(arena *pool, const brush_list *brushes, const brush_list *rooms);
matter csg_matter_at(const brush_list *brushes, dvec point);
q_box csg_bounds(const brush_list *brushes);

/* Puts a copy with another polygon at the head of a list, unless that polygon is a speck. */
void surface_add(arena *pool, surface **list, const surface *like, winding polygon);
surface surface_flip(arena *pool, const surface *front);

#endif
