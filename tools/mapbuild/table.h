/* Numbers distinct keys from 0, in the order that they first come. */
#ifndef MAPBUILD_TABLE_H
#define MAPBUILD_TABLE_H

#include "base/bytes.h"

/* A zeroed table is empty. */
typedef struct table {
    writer keys; /* end to end */
    uint32_t *slots;
    size_t count, slot_count;
} table;

/* All the keys of a table have one size, and are compared as bytes. */
uint32_t table_number(table *keys, const void *key, size_t size);
void table_free(table *keys);

#endif
