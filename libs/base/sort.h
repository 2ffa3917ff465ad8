/* Sorting by integer rank, in linear time. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include <string.h>

#include "base/array.h"

/* Each key is a rank in its upper half, and in its lower half the index of what it stands for. */
typedef ARRAY(uint64_t) sort_keys;

static inline uint64_t sort_key(uint32_t rank, uint32_t index)
{
    return (uint64_t)rank << 32 | index;
}

static inline uint32_t sort_rank(uint64_t key)
{
    return (uint32_t)(key >> 32);
}

/* A rank that rises with a number of 0 or more. */
static inline uint32_t sort_rank_of_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Lowest rank first; equal ranks keep their order. Grows the array's capacity. */
void sort_by_rank(sort_keys *keys);

#endif
