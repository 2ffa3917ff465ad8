#include "tools/mapbuild/table.h"

#include <xxhash.h>

enum { FEWEST_SLOTS = 64 };

/* A slot holds a key's number plus one, or 0 if it is free. */
static uint32_t *find_slot(const table *keys, const void *key, size_t size)
{
    size_t at = XXH32(key, size, 0) % keys->slot_count;
    while (keys->slots[at] &&
           memcmp(keys->keys.items + (keys->slots[at] - 1) * size, key, size) != 0)
        at = (at + 1) % keys->slot_count;
    return &keys->slots[at];
}

uint32_t table_number(table *keys, const void *key, size_t size)
{
    if (2 * keys->count >= keys->slot_count) {
        free(keys->slots);
        keys->slot_count = FEWEST_SLOTS + 4 * keys->count;
        keys->slots = mem_new(uint32_t, keys->slot_count);
        for (uint32_t i = 0; i < keys->count; i++)
            *find_slot(keys, keys->keys.items + i * size, size) = i + 1;
    }
    uint32_t *slot = find_slot(keys, key, size);
    if (!*slot) {
        write_bytes(&keys->keys, key, size);
        *slot = (uint32_t)++keys->count;
    }
    return *slot - 1;
}

void table_free(table *keys)
{
    array_free(&keys->keys);
    free(keys->slots);
    *keys = (table){0};
}
