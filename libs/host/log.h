/* Console text: to a stream line by line, and to one listener. */
#ifndef HOST_LOG_H
#define HOST_LOG_H

#include <stdio.h>

#include "base/error.h"

typedef struct logger logger;

/* Gets text as it was given: in Quake's character set, with its newlines, in any pieces. */
typedef void log_listener(void *context, const char *text);

/* The stream, which may be NULL, gets printable ASCII only. */
logger *log_create(FILE *stream);
void log_destroy(logger *log);
/* The first listener is also given what was written before it came. NULL removes it. */
void log_listen(logger *log, log_listener *listener, void *context);
void log_set_developer(logger *log, bool developer);

/* Text with newlines of its own, as a server sends it. A line may come in pieces. */
void log_text(logger *log, const char *text);
/* These write one whole line; the format has no newline at its end. */
void log_info(logger *log, const char *format, ...) PRINTF_LIKE(2);
void log_warning(logger *log, const char *format, ...) PRINTF_LIKE(2);
/* To the stream alone: for a report that comes too often to show in the console. */
void log_aside(logger *log, const char *format, ...) PRINTF_LIKE(2);
/* Shown only while the cvar `developer` is on. */
void log_debug(logger *log, const char *format, ...) PRINTF_LIKE(2);

#endif
