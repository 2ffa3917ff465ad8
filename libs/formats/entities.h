/* Blocks of "key" "value" pairs in braces, as a map's entity lump has them. */
#ifndef FORMATS_ENTITIES_H
#define FORMATS_ENTITIES_H

#include "base/arena.h"
#include "quench/assets.h"

/* Keys lose their trailing spaces; values are as written. An error names the line. Returns NULL on
 * failure only. */
const q_map_entity *entities_parse(arena *pool, const char *name, q_bytes text, uint32_t *count,
                                   q_error *error);
/* Up to three numbers, parted by spaces or commas; missing ones, and those that are not finite,
 * are 0. NULL reads as "". */
q_vec3 entities_vector(const char *value);

#endif
