/* Messages to the host's console. */
#ifndef RENDERER_LOG_H
#define RENDERER_LOG_H

#include "base/error.h"
#include "quench/plugin.h"

void renderer_log(const q_host *host, q_log_level level, const char *format, ...) PRINTF_LIKE(3);

#endif
