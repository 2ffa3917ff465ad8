#include <string.h>

#include "world/world.h"

static const char *last_value(const q_map_entity *entity, const char *key, bool allow_underscore)
{
    for (uint32_t i = entity->pair_count; i-- > 0;) {
        const char *written = entity->pairs[i].key;
        if (strcmp(written, key) == 0 ||
            (allow_underscore && written[0] == '_' && strcmp(written + 1, key) == 0))
            return entity->pairs[i].value;
    }
    return NULL;
}

const char *world_entity_value(const q_map_entity *entity, const char *key)
{
    return last_value(entity, key, false);
}

const char *world_setting(const q_bsp *map, const char *key)
{
    return map->entity_count ? last_value(&map->entities[0], key, true) : NULL;
}
