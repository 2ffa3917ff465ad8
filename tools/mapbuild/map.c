#include "tools/mapbuild/map.h"

#include <strings.h>

enum { CHEQUER_SIDE = 64, CHEQUER_SQUARE = 16, CHEQUER_DARK = 6, CHEQUER_LIGHT = 10 };

void map_free(map_source *map)
{
    ARRAY_EACH (entity, &map->entities) {
        array_free(&entity->keys);
        array_free(&entity->brushes);
    }
    array_free(&map->entities);
    array_free(&map->rooms);
    array_free(&map->textures);
    table_free(&map->texinfos);
    arena_free(&map->pool);
}

static q_key_value *find_key(const key_list *keys, const char *key)
{
    ARRAY_EACH (pair, keys)
        if (strcmp(pair->key, key) == 0)
            return pair;
    return NULL;
}

const char *keys_text(const key_list *keys, const char *key)
{
    const q_key_value *pair = find_key(keys, key);
    return pair ? pair->value : NULL;
}

float keys_number(const key_list *keys, const char *key, float fallback)
{
    const char *text = keys_text(keys, key);
    const float number = text ? strtof(text, NULL) : fallback;
    return isfinite(number) ? number : fallback;
}

void keys_set(key_list *keys, const char *key, const char *value)
{
    q_key_value *pair = find_key(keys, key);
    if (pair)
        pair->value = value;
    else
        array_push(keys, (q_key_value){key, value});
}

static bool starts_with(const char *name, const char *prefix)
{
    return strncasecmp(name, prefix, strlen(prefix)) == 0;
}

matter texture_matter(const char *name)
{
    if (starts_with(name, "*lava"))
        return MATTER_LAVA;
    if (starts_with(name, "*slime"))
        return MATTER_SLIME;
    if (starts_with(name, "*"))
        return MATTER_WATER;
    return starts_with(name, "sky") ? MATTER_SKY : MATTER_SOLID;
}

bool texture_is_drawn(const char *name)
{
    return strcasecmp(name, "skip") != 0 && strcasecmp(name, "trigger") != 0 &&
           strcasecmp(name, "clip") != 0;
}

static q_image chequer(arena *pool, const char *name)
{
    const bool sky = texture_matter(name) == MATTER_SKY; /* engines expect it to be 256 by 128 */
    const uint32_t width = CHEQUER_SIDE * (sky ? 4 : 1), height = CHEQUER_SIDE * (sky ? 2 : 1);
    uint8_t *pixels = arena_new(pool, uint8_t, width * height);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            pixels[y * width + x] = (x ^ y) & CHEQUER_SQUARE ? CHEQUER_LIGHT : CHEQUER_DARK;
    return (q_image){width, height, Q_PIXELS_INDEXED, pixels};
}

static uint32_t add_texture(map_source *map, const char *name)
{
    for (uint32_t i = 0; i < map->textures.count; i++)
        if (strcasecmp(map->textures.items[i].name, name) == 0)
            return i;
    mapbuild_texture texture = {.name = name};
    for (size_t i = 0; i < map->input->texture_count; i++)
        if (strcasecmp(map->input->textures[i].name, name) == 0)
            texture = map->input->textures[i];
    if (!texture.image.pixels)
        texture.image = chequer(&map->pool, name);
    array_push(&map->textures, texture);
    return (uint32_t)map->textures.count - 1;
}

static bool is_frame(const char *name)
{
    return name[0] == '+' && name[1];
}

uint32_t map_use_texture(map_source *map, const char *name)
{
    const uint32_t index = add_texture(map, name);
    for (size_t i = 0; is_frame(name) && i < map->input->texture_count; i++) {
        const char *other = map->input->textures[i].name;
        if (is_frame(other) && strcasecmp(other + 2, name + 2) == 0)
            add_texture(map, other);
    }
    return index;
}

int32_t map_add_texinfo(map_source *map, map_texinfo info)
{
    /* Adding zero turns -0 into 0, which differ as bytes. */
    for (int i = 0; i < 2; i++) {
        info.texels[i].axis = v3_add(info.texels[i].axis, v3(0, 0, 0));
        info.texels[i].offset += 0.0f;
    }
    return (int32_t)table_number(&map->texinfos, &info, sizeof info);
}

const map_texinfo *map_texinfo_at(const map_source *map, int32_t index)
{
    return (const map_texinfo *)map->texinfos.keys.items + index;
}

bool map_is_lit(const map_source *map, int32_t texinfo)
{
    const char *name = map->textures.items[map_texinfo_at(map, texinfo)->texture].name;
    const matter kind = texture_matter(name);
    const bool glows = kind == MATTER_SKY || kind == MATTER_LAVA || starts_with(name, "*tele");
    return kind == MATTER_SOLID || (map->input->lit_water && !glows);
}
