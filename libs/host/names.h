/* A hash table from names, in any case, to items. A zeroed one is empty. */
#ifndef HOST_NAMES_H
#define HOST_NAMES_H

#include "base/arena.h"

typedef struct name_entry {
    const char *name; /* NULL in an unused slot */
    void *item;
} name_entry;

typedef struct name_table {
    name_entry *slots;
    size_t count, capacity;
} name_table;

/* NULL if there is none. */
void *names_find(const name_table *table, const char *name);
/* The name must be new to the table, and last while it is there. */
void names_add(name_table *table, const char *name, void *item);
void names_remove(name_table *table, const char *name);
/* A copy of the `count` entries, in alphabetical order, to be freed. */
name_entry *names_sorted(const name_table *table) NEVER_NULL;
/* Frees neither names nor items. */
void names_free(name_table *table);

typedef struct name_list {
    const char **names;
    size_t count;
} name_list;

/* The table's names in alphabetical order, with the list in `pool`. */
name_list names_list(const name_table *table, arena *pool);

#endif
