/* Many allocations with one lifetime. A zeroed arena is ready for use. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/memory.h"

typedef struct arena {
    struct arena_block *blocks;
} arena;

/* Zeroed, and aligned to 16 bytes. */
#define arena_new(pool, type, count) ((type *)arena_alloc(pool, count, sizeof(type)))

void *arena_alloc(arena *pool, size_t count, size_t size) NEVER_NULL;
void *arena_copy(arena *pool, const void *data, size_t size) NEVER_NULL;
/* The first `length` characters, terminated. */
char *arena_string(arena *pool, const char *text, size_t length) NEVER_NULL;
/* Frees everything, and leaves the arena ready for use. The arena may lie in its own memory. */
void arena_free(arena *pool);

#endif
