#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_format(q_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
}

void error_format_prefix(q_error *error, const char *format, ...)
{
    const q_error cause = *error;
    q_error prefix;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix.text, sizeof prefix.text, format, arguments);
    va_end(arguments);
    error_format(error, "%s: %s", prefix.text, cause.text);
}
