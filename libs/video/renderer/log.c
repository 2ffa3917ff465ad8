#include "renderer/log.h"

#include <stdarg.h>
#include <stdio.h>

void renderer_log(const q_host *host, q_log_level level, const char *format, ...)
{
    q_error line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    host->log(host->context, level, line.text);
}
