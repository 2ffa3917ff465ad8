/* Filling in a q_error. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "quench/types.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

void error_format(q_error *error, const char *format, ...) PRINTF_LIKE(2);
void error_format_prefix(q_error *error, const char *format, ...) PRINTF_LIKE(2);

static inline bool error_false(void)
{
    return false;
}

/* Both are false, so that a failing function can end with `return error_set(...)`. */
#define error_set(...) (error_format(__VA_ARGS__), error_false())
/* Puts "PREFIX: " before the text that is there. */
#define error_prefix(...) (error_format_prefix(__VA_ARGS__), error_false())

#endif
