#include "base/arena.h"

#include <stdalign.h>
#include <string.h>

enum { ALIGNMENT = 16, BLOCK_SIZE = 16 * 1024 };

typedef struct arena_block {
    struct arena_block *next;
    size_t used, size;
    alignas(ALIGNMENT) uint8_t data[];
} arena_block;

static arena_block *insert_block(arena_block **link, size_t size)
{
    arena_block *block = mem_alloc(1, sizeof *block + size);
    block->next = *link;
    block->size = size;
    return *link = block;
}

void *arena_alloc(arena *pool, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        bytes = PTRDIFF_MAX; /* which no heap has */
    bytes = (bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);

    arena_block *block = pool->blocks;
    if (bytes > BLOCK_SIZE / 4) /* a block to itself, behind the one that is being filled */
        block = insert_block(block ? &block->next : &pool->blocks, bytes);
    else if (!block || block->size - block->used < bytes)
        block = insert_block(&pool->blocks, BLOCK_SIZE);
    block->used += bytes;
    return block->data + block->used - bytes;
}

void *arena_copy(arena *pool, const void *data, size_t size)
{
    void *copy = arena_alloc(pool, size, 1);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(arena *pool, const char *text, size_t length)
{
    return memcpy(arena_alloc(pool, length + 1, 1), text, length);
}

void arena_free(arena *pool)
{
    arena_block *block = pool->blocks;
    pool->blocks = NULL;
    while (block) {
        arena_block *next = block->next;
        free(block);
        block = next;
    }
}
