#include "host/log.h"

#include <stdarg.h>

#include "base/bytes.h"

enum { MAX_LINE = 4096, MAX_BACKLOG = 64 * 1024, ESCAPE = 27 };

/* Where the stream's filter is within a terminal's escape sequence. */
typedef enum escape_state { IN_TEXT, AFTER_ESCAPE, IN_SEQUENCE } escape_state;

struct logger {
    FILE *stream;
    writer line; /* filtered, and waiting for its newline */
    escape_state escape;
    log_listener *listener;
    void *context;
    writer backlog;
    bool was_heard, developer;
};

logger *log_create(FILE *stream)
{
    logger *log = mem_new(logger, 1);
    log->stream = stream;
    return log;
}

static void end_line(logger *log)
{
    write_u8(&log->line, '\n');
    fwrite(log->line.items, 1, log->line.count, log->stream);
    fflush(log->stream);
    log->line.count = 0;
    log->escape = IN_TEXT;
}

void log_destroy(logger *log)
{
    if (!log)
        return;
    if (log->line.count)
        end_line(log);
    array_free(&log->line);
    array_free(&log->backlog);
    free(log);
}

void log_listen(logger *log, log_listener *listener, void *context)
{
    log->listener = listener;
    log->context = context;
    if (listener && log->backlog.count)
        listener(context, writer_text(&log->backlog));
    array_free(&log->backlog);
    log->was_heard = true;
}

void log_set_developer(logger *log, bool developer)
{
    log->developer = developer;
}

/* What a glyph of Quake's font looks like in ASCII, or 0. The upper half is the lower in brown. */
static char plain_character(uint8_t glyph)
{
    static const char low[] = "\0\0\0\0\0.\0\0\0 \0\0\0\0..[]0123456789.<->";
    static const char high[] = "<==>#.#### ##>..[]0123456789.<->";
    const char character = (char)(glyph & 0x7f);
    if (character < ' ')
        return (glyph & 0x80 ? high : low)[(int)character];
    return character == 0x7f ? 0 : character;
}

/* ESCAPE is also the font's golden 9, so only "ESCAPE [" is taken to start a sequence. */
static void filter_byte(logger *log, uint8_t byte)
{
    if (log->escape == AFTER_ESCAPE && byte == '[') {
        log->line.count--;
        log->escape = IN_SEQUENCE;
    } else if (byte == '\n') {
        end_line(log);
    } else if (log->escape == IN_SEQUENCE) {
        log->escape = byte >= '@' ? IN_TEXT : IN_SEQUENCE;
    } else {
        if (log->line.count >= MAX_LINE)
            end_line(log);
        const char character = plain_character(byte);
        if (character)
            write_u8(&log->line, (uint8_t)character);
        log->escape = byte == ESCAPE ? AFTER_ESCAPE : IN_TEXT;
    }
}

void log_text(logger *log, const char *text)
{
    for (const char *at = text; log->stream && *at; at++)
        filter_byte(log, (uint8_t)*at);
    if (log->listener)
        log->listener(log->context, text);
    else if (!log->was_heard && log->backlog.count < MAX_BACKLOG)
        write_bytes(&log->backlog, text, strlen(text));
}

__attribute__((format(printf, 3, 0))) static void write_line(logger *log, const char *prefix,
                                                             const char *format, va_list values)
{
    char message[MAX_LINE];
    vsnprintf(message, sizeof message, format, values);
    log_text(log, prefix);
    log_text(log, message);
    log_text(log, "\n");
}

void log_info(logger *log, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_line(log, "", format, values);
    va_end(values);
}

void log_warning(logger *log, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_line(log, "Warning: ", format, values);
    va_end(values);
}

void log_aside(logger *log, const char *format, ...)
{
    log_listener *const listener = log->listener;
    log->listener = NULL;
    va_list values;
    va_start(values, format);
    write_line(log, "", format, values);
    va_end(values);
    log->listener = listener;
}

void log_debug(logger *log, const char *format, ...)
{
    if (!log->developer)
        return;
    va_list values;
    va_start(values, format);
    write_line(log, "", format, values);
    va_end(values);
}
