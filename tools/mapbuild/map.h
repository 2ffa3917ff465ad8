/* A map as its text describes it: entities, brushes and textures. */
#ifndef MAPBUILD_MAP_H
#define MAPBUILD_MAP_H

#include "tools/mapbuild/brush.h"
#include "tools/mapbuild/mapbuild.h"
#include "tools/mapbuild/table.h"

enum { TEXTURE_NAME_SIZE = 16 };

typedef ARRAY(q_key_value) key_list;

typedef struct map_entity {
    key_list keys;
    brush_list brushes;
} map_entity;

/* Has no padding, so that it can be a table's key. */
typedef struct map_texinfo {
    q_projection texels[2];
    uint32_t texture;
} map_texinfo;

typedef struct map_source {
    const mapbuild_input *input;
    arena pool;
    ARRAY(map_entity) entities; /* the world first */
    brush_list rooms;
    ARRAY(mapbuild_texture) textures; /* those in use */
    table texinfos;
} map_source;

/* Fills a map that holds only its input. Free it whatever the result. */
bool map_parse(map_source *map, q_error *error);
void map_free(map_source *map);

/* NULL if it is not there. */
const char *keys_text(const key_list *keys, const char *key);
float keys_number(const key_list *keys, const char *key, float fallback);
/* Both strings are borrowed. */
void keys_set(key_list *keys, const char *key, const char *value);

/* Adds a texture, and the other frames of its animation, unless they are in use already. */
uint32_t map_use_texture(map_source *map, const char *name);
int32_t map_add_texinfo(map_source *map, map_texinfo info);
const map_texinfo *map_texinfo_at(const map_source *map, int32_t index);
/* Whether faces with a texinfo have lightmaps. */
bool map_is_lit(const map_source *map, int32_t texinfo);

matter texture_matter(const char *name);
bool texture_is_drawn(const char *name);

#endif
