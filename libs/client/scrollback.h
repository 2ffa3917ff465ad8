/* The lines that the console has been given, the oldest of which are dropped in time. */
#ifndef CLIENT_SCROLLBACK_H
#define CLIENT_SCROLLBACK_H

#include "client/canvas.h"

enum {
    SCROLLBACK_LINE_LIMIT = 1024, /* a longer line goes on in the next */
    SCROLLBACK_LINES = 8192,      /* at least half of them are kept */
};

typedef struct scrollback_line {
    size_t start, length;
    double time; /* of its last letter */
} scrollback_line;

/* A zeroed one is empty. */
typedef struct scrollback {
    ARRAY(char) letters;
    ARRAY(scrollback_line) lines;
    size_t dropped; /* lines, so far */
    bool open;      /* the last line has had no newline yet */
    bool overwrite; /* a carriage return ended it, so the next replaces it */
} scrollback;

/* Text that starts with byte 1 or 2 is in the second colour, as chat is. */
void scrollback_add(scrollback *log, const char *text, double time);
void scrollback_free(scrollback *log);
text_span scrollback_text(const scrollback *log, size_t line);

#endif
