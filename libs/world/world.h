/* Questions put to a map. All are re-entrant. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "quench/assets.h"

/* ---- Leafs ---- */

uint32_t world_leaf_at(const q_bsp *map, q_vec3 point);
q_contents world_contents_at(const q_bsp *map, q_vec3 point);
/* Stores up to `capacity` of the world's leafs that a box touches, leaf 0 aside, and returns how
 * many it stored; or capacity + 1 if there are more. */
size_t world_box_leafs(const q_bsp *map, q_box box, uint32_t *leafs, size_t capacity);

/* ---- Visibility. A set has world_set_words() words, and bit n is leaf n + 1. ---- */

size_t world_set_words(const q_bsp *map);
/* Adds to the set what a leaf may see: everything, for leaf 0 and for a leaf with no row. Bits
 * from visible_leaf_count on stay clear. */
void world_add_visible(const q_bsp *map, uint32_t leaf, uint64_t *set);
/* The same for every leaf within 8 units of a point, leaf 0 aside; for a point deep in solid,
 * everything. */
void world_add_visible_near(const q_bsp *map, q_vec3 point, uint64_t *set);
/* Whether a set holds any leaf of a result of world_box_leafs; true if that overflowed. */
bool world_set_holds_any(const uint64_t *set, const uint32_t *leafs, size_t count, size_t capacity);

/* ---- Light ---- */

/* A place on a face, in its luxel coordinates. */
typedef struct world_spot {
    const q_bsp_face *face;
    float luxel[2];
} world_spot;

/* The first lightmapped face of the world that a ray meets, passing through sky and unlit liquids.
 */
bool world_trace_spot(const q_bsp *map, q_vec3 from, q_vec3 to, world_spot *spot);
/* The light there in one of the face's style slots, interpolated; 0 to 255. */
q_vec3 world_spot_light(const q_bsp *map, const world_spot *spot, uint32_t slot);

/* ---- Entities ---- */

/* The last value given for a key, or NULL. */
const char *world_entity_value(const q_map_entity *entity, const char *key);
/* The same for worldspawn, whose keys may also be written with a leading underscore. */
const char *world_setting(const q_bsp *map, const char *key);

#endif
