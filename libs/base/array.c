#include "base/array.h"

#include "base/maths.h"

void *array_grow(void *items, size_t *capacity, size_t total, size_t item_size)
{
    *capacity = MAX(MAX(total, 8), *capacity * 2);
    return mem_resize(items, *capacity, item_size);
}
