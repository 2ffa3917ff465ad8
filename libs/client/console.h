/* The console: what was logged, a line to type commands in, and new lines shown over the game. */
#ifndef CLIENT_CONSOLE_H
#define CLIENT_CONSOLE_H

#include "client/prompt.h"
#include "client/scrollback.h"
#include "client/settings.h"

typedef struct console {
    host *host;
    const client_settings *settings;
    scrollback log;
    prompt prompt;
    bool open;     /* by the user's wish */
    bool forced;   /* there is nothing else to show */
    float covered; /* the share of the window */
    size_t scroll; /* lines hidden below the bottom */
    double time;   /* real seconds */
    double quiet;  /* lines no newer than this are not shown over the game */
    const picture_asset *backdrop;
    bool backdrop_tried;
} console;

/* Listens to the host's log, so the console must not move. */
void console_init(console *con, host *h, const client_settings *settings);
void console_free(console *con);

/* Whether it has the keyboard. */
static inline bool console_is_active(const console *con)
{
    return con->open || con->forced;
}

void console_toggle(console *con);
/* At once, with no sliding, and with its last lines not shown over the game. */
void console_close(console *con);
void console_clear(console *con);
/* A key that went down, or a letter. */
void console_handle(console *con, const input_event *event, bool control);

void console_advance(console *con, float seconds, bool forced);
void console_draw(console *con, canvas *page);

#endif
