#include "client/scrollback.h"

#include <string.h>

static void drop_older_half(scrollback *log)
{
    const size_t lines = log->lines.count / 2, letters = log->lines.items[lines].start;
    log->dropped += lines;
    log->lines.count -= lines;
    log->letters.count -= letters;
    memmove(log->lines.items, log->lines.items + lines, log->lines.count * sizeof(scrollback_line));
    memmove(log->letters.items, log->letters.items + letters, log->letters.count);
    ARRAY_EACH (line, &log->lines)
        line->start -= letters;
}

static scrollback_line *open_line(scrollback *log)
{
    if (log->overwrite)
        log->letters.count = log->lines.items[--log->lines.count].start;
    if (!log->open) {
        array_reserve(&log->letters, 1);
        if (log->lines.count == SCROLLBACK_LINES)
            drop_older_half(log);
        array_push(&log->lines, (scrollback_line){.start = log->letters.count});
    }
    log->open = true;
    log->overwrite = false;
    return &log->lines.items[log->lines.count - 1];
}

void scrollback_add(scrollback *log, const char *text, double time)
{
    const bool colored = *text == 1 || *text == 2;
    for (text += colored; *text; text++) {
        if (text[0] == '\r' && text[1] == '\n')
            continue;
        scrollback_line *line = open_line(log);
        line->time = time;
        if (*text == '\n' || *text == '\r') {
            log->open = false;
            log->overwrite = *text == '\r';
            continue;
        }
        const char letter = *text == '\t' ? ' ' : *text;
        array_push(&log->letters, (char)(letter | (colored ? GLYPH_ALTERNATE : 0)));
        log->open = ++line->length < SCROLLBACK_LINE_LIMIT;
    }
}

void scrollback_free(scrollback *log)
{
    array_free(&log->letters);
    array_free(&log->lines);
    *log = (scrollback){0};
}

text_span scrollback_text(const scrollback *log, size_t line)
{
    const scrollback_line *found = &log->lines.items[line];
    return (text_span){log->letters.items + found->start, found->length};
}
