#include "renderer/vulkan/spans.h"

#include <string.h>

static uint64_t end_of(span part)
{
    return part.start + part.size;
}

static void insert(span_set *set, size_t index, span part)
{
    array_push(set, part);
    memmove(&set->items[index + 1], &set->items[index], (set->count - 1 - index) * sizeof part);
    set->items[index] = part;
}

static span extract(span_set *set, size_t index)
{
    const span part = set->items[index];
    set->count--;
    memmove(&set->items[index], &set->items[index + 1], (set->count - index) * sizeof part);
    return part;
}

bool spans_take(span_set *set, uint64_t size, uint64_t alignment, span *taken)
{
    for (size_t i = 0; i < set->count; i++) {
        span *room = &set->items[i];
        const uint64_t start = (room->start + alignment - 1) & ~(alignment - 1);
        if (start + size > end_of(*room))
            continue;
        /* The padding goes with what is taken: left here, slivers would slow every search. */
        *taken = (span){room->start, start + size - room->start};
        room->start += taken->size;
        room->size -= taken->size;
        if (room->size == 0)
            extract(set, i);
        return true;
    }
    return false;
}

void spans_give(span_set *set, span given)
{
    size_t index = 0;
    while (index < set->count && set->items[index].start < given.start)
        index++;
    if (index < set->count && set->items[index].start == end_of(given))
        given.size += extract(set, index).size;
    if (index > 0 && end_of(set->items[index - 1]) == given.start)
        set->items[index - 1].size += given.size;
    else
        insert(set, index, given);
}
