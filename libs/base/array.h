/* Growing arrays. A zeroed one is empty; set count to 0 to reuse its memory. The macros evaluate
 * their array more than once, and growth moves the items. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/memory.h"

// NOLINTBEGIN(bugprone-macro-parentheses): types and declared names cannot take them
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Loops with `item` pointing at each item in turn. */
#define ARRAY_EACH(item, array)                                                                    \
    for (__typeof__((array)->items + 0) item = (array)->items;                                     \
         item && item < (array)->items + (array)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

/* Makes room for `total` items in all. */
#define array_reserve(array, total)                                                                \
    ((void)((array)->items =                                                                       \
                array_room((array)->items, &(array)->capacity, total, sizeof *(array)->items)))

/* Adds `more` items, not zeroed, and gives the first of them. */
#define array_extend(array, more)                                                                  \
    (array_reserve(array, (array)->count + (more)), (array)->count += (more),                      \
     (array)->items + (array)->count - (more))

/* The value must not refer to the array itself. */
#define array_push(array, ...)                                                                     \
    (array_reserve(array, (array)->count + 1),                                                     \
     (void)((array)->items[(array)->count++] = (__VA_ARGS__)))

/* Takes out the first item that equals `value`, and puts the last in its place. */
#define array_remove_value(array, value)                                                           \
    do {                                                                                           \
        ARRAY_EACH (item_, array)                                                                  \
            if (*item_ == (value)) {                                                               \
                *item_ = (array)->items[--(array)->count];                                         \
                break;                                                                             \
            }                                                                                      \
    } while (0)

#define array_free(array)                                                                          \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

void *array_grow(void *items, size_t *capacity, size_t total, size_t item_size) NEVER_NULL;

static inline void *array_room(void *items, size_t *capacity, size_t total, size_t item_size)
{
    return items && total <= *capacity ? items : array_grow(items, capacity, total, item_size);
}

#endif
