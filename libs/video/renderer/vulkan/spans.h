/* The free parts of a range of bytes. A zeroed set has none. */
#ifndef RENDERER_VULKAN_SPANS_H
#define RENDERER_VULKAN_SPANS_H

#include "base/array.h"

typedef struct span {
    uint64_t start, size;
} span;

/* In rising order, and never touching. */
typedef ARRAY(span) span_set;

/* Takes the lowest span whose last `size` bytes are aligned. The size is above 0, and the
 * alignment a power of two. */
bool spans_take(span_set *set, uint64_t size, uint64_t alignment, span *taken);
/* None of it may be in the set already. */
void spans_give(span_set *set, span given);

#endif
