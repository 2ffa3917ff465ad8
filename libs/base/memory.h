/* Heap memory, released with free().
 *
 * These never return NULL: exhausted memory ends the program with a message. So check a size that
 * comes from a file against the file's length or a limit before asking for it. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdlib.h>

#include "base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Zeroed. */
#define mem_new(type, count) ((type *)mem_alloc(count, sizeof(type)))

void *mem_alloc(size_t count, size_t size) NEVER_NULL;
/* What is added is not zeroed. */
void *mem_resize(void *memory, size_t count, size_t size) NEVER_NULL;
char *mem_string(const char *text) NEVER_NULL;
char *mem_printf(const char *format, ...) PRINTF_LIKE(1) NEVER_NULL;

#endif
