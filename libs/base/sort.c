#include "base/sort.h"

enum { FEW_KEYS = 32, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void insertion_sort(uint64_t *keys, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        size_t at = i;
        for (; at && sort_rank(keys[at - 1]) > sort_rank(key); at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, int shift)
{
    uint32_t starts[DIGITS] = {0};
    for (size_t i = 0; i < count; i++)
        starts[from[i] >> shift & (DIGITS - 1)]++;
    for (uint32_t digit = 0, total = 0; digit < DIGITS; digit++) {
        total += starts[digit];
        starts[digit] = total - starts[digit];
    }
    for (size_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & (DIGITS - 1)]++] = from[i];
}

void sort_by_rank(sort_keys *keys)
{
    const size_t count = keys->count;
    if (count <= FEW_KEYS) {
        insertion_sort(keys->items, count);
        return;
    }
    array_reserve(keys, 2 * count);
    uint64_t *sorted = keys->items, *spare = sorted + count, differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= sorted[i] ^ sorted[0];
    for (int shift = 32; shift < 64; shift += DIGIT_BITS) {
        if (!(differing >> shift & (DIGITS - 1)))
            continue;
        sort_by_digit(sorted, spare, count, shift);
        uint64_t *const emptied = sorted;
        sorted = spare;
        spare = emptied;
    }
    if (sorted != keys->items)
        memcpy(keys->items, sorted, count * sizeof *sorted);
}
