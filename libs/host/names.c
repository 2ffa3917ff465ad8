#include "host/names.h"

#include <strings.h>

enum { FIRST_CAPACITY = 64, CASE_BIT = 'a' ^ 'A' };

static size_t home_slot(const name_table *table, const char *name)
{
    uint32_t hash = 2166136261u; /* FNV-1a */
    for (; *name; name++)
        hash = (hash ^ ((uint8_t)*name | CASE_BIT)) * 16777619u;
    return hash & (table->capacity - 1);
}

static size_t next_slot(const name_table *table, size_t slot)
{
    return (slot + 1) & (table->capacity - 1);
}

/* The name's slot, or the unused one where it would go. */
static size_t probe(const name_table *table, const char *name)
{
    size_t slot = home_slot(table, name);
    while (table->slots[slot].name && strcasecmp(table->slots[slot].name, name) != 0)
        slot = next_slot(table, slot);
    return slot;
}

static void place(name_table *table, name_entry entry)
{
    table->slots[probe(table, entry.name)] = entry;
}

void *names_find(const name_table *table, const char *name)
{
    return table->count ? table->slots[probe(table, name)].item : NULL;
}

void names_add(name_table *table, const char *name, void *item)
{
    if (table->count * 2 >= table->capacity) {
        const name_table old = *table;
        table->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
        table->slots = mem_new(name_entry, table->capacity);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.slots[i].name)
                place(table, old.slots[i]);
        free(old.slots);
    }
    place(table, (name_entry){name, item});
    table->count++;
}

void names_remove(name_table *table, const char *name)
{
    if (!names_find(table, name))
        return;
    size_t slot = probe(table, name);
    table->slots[slot] = (name_entry){0};
    table->count--;
    /* Entries that had probed past the hole would be lost behind it. */
    for (slot = next_slot(table, slot); table->slots[slot].name; slot = next_slot(table, slot)) {
        const name_entry moved = table->slots[slot];
        table->slots[slot] = (name_entry){0};
        place(table, moved);
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcasecmp(((const name_entry *)a)->name, ((const name_entry *)b)->name);
}

name_entry *names_sorted(const name_table *table)
{
    name_entry *sorted = mem_new(name_entry, table->count);
    size_t count = 0;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].name)
            sorted[count++] = table->slots[i];
    qsort(sorted, count, sizeof *sorted, compare_names);
    return sorted;
}

void names_free(name_table *table)
{
    free(table->slots);
    *table = (name_table){0};
}

name_list names_list(const name_table *table, arena *pool)
{
    const name_list list = {arena_new(pool, const char *, table->count), table->count};
    name_entry *entries = names_sorted(table);
    for (size_t i = 0; i < list.count; i++)
        list.names[i] = entries[i].name;
    free(entries);
    return list;
}
