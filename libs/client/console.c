#include "client/console.h"

#include <string.h>

#include "base/maths.h"

enum { NOTIFY_ROWS = 4, SCROLL_STEP = 3, PAGE_STEP = 10, CURSOR_GLYPH = 11 };

#define BACKDROP_FILE "gfx/conback.lmp"
#define OPEN_SHARE 0.5f
/* scr_conspeed is in pixels a second on a window of this height. */
#define SPEED_HEIGHT 600.0f

static void listen(void *context, const char *text)
{
    console *con = context;
    const size_t before = con->log.dropped + con->log.lines.count;
    scrollback_add(&con->log, text, con->time);
    if (con->scroll > 0)
        con->scroll += con->log.dropped + con->log.lines.count - before;
}

void console_init(console *con, host *h, const client_settings *settings)
{
    *con = (console){.host = h, .settings = settings, .forced = true};
    log_listen(h->log, listen, con);
}

void console_free(console *con)
{
    log_listen(con->host->log, NULL, NULL);
    assets_release_picture(con->host->assets, con->backdrop);
    scrollback_free(&con->log);
    prompt_free(&con->prompt);
}

void console_toggle(console *con)
{
    con->open = !con->open && !con->forced;
    con->scroll = 0;
    con->quiet = con->time;
}

void console_close(console *con)
{
    con->open = con->forced = false;
    con->covered = 0;
    con->quiet = con->time;
}

void console_clear(console *con)
{
    scrollback_free(&con->log);
    con->scroll = 0;
}

static void scroll_by(console *con, ptrdiff_t lines)
{
    const ptrdiff_t wanted = (ptrdiff_t)con->scroll + lines;
    const ptrdiff_t oldest = MAX((ptrdiff_t)con->log.lines.count - 1, 0);
    con->scroll = (size_t)CLAMP(wanted, 0, oldest);
}

void console_handle(console *con, const input_event *event, bool control)
{
    const key_code key = event->key;
    if (event->kind == INPUT_TEXT) {
        prompt_type(&con->prompt, event->character);
    } else if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN) {
        scroll_by(con, key == KEY_PAGE_UP ? PAGE_STEP : -PAGE_STEP);
    } else if (key == KEY_WHEEL_UP || key == KEY_WHEEL_DOWN) {
        scroll_by(con, key == KEY_WHEEL_UP ? SCROLL_STEP : -SCROLL_STEP);
    } else if (control && (key == KEY_HOME || key == KEY_END)) {
        scroll_by(con, key == KEY_HOME ? SCROLLBACK_LINES : -SCROLLBACK_LINES);
    } else {
        if (key == KEY_ENTER || key == KEY_PAD_ENTER || key == KEY_TAB)
            con->scroll = 0;
        prompt_key(&con->prompt, con->host, key, control);
    }
}

void console_advance(console *con, float seconds, bool forced)
{
    const float speed = con->settings->scr_conspeed->value / SPEED_HEIGHT;
    const float reach = speed > 0 ? speed * seconds : 1, wanted = con->open ? OPEN_SHARE : 0;
    if (con->forced && !forced)
        console_close(con);
    con->forced = forced;
    con->covered = forced ? 1 : CLAMP(wanted, con->covered - reach, con->covered + reach);
    con->time += seconds;
}

/* ---- Drawing ---- */

/* The lines before `end`, upwards from `bottom`, as far as the top of the window. */
static void draw_lines(const console *con, canvas *page, size_t end, float bottom)
{
    const size_t columns = canvas_columns(page);
    for (size_t line = end; line-- > 0 && bottom > 0;) {
        text_span text = scrollback_text(&con->log, line);
        bottom -= (float)text_count_rows(text, columns) * GLYPH_SIZE;
        for (int row = 0; text.length > 0; row++)
            canvas_span(page, GLYPH_SIZE, bottom + row * GLYPH_SIZE, text_take_row(&text, columns));
    }
}

static void draw_notifications(const console *con, canvas *page)
{
    const double since = MAX(con->quiet, con->time - con->settings->con_notifytime->value);
    const scrollback *log = &con->log;
    size_t rows = 0;
    for (size_t line = log->lines.count; line-- > 0 && rows < NOTIFY_ROWS;) {
        if (log->lines.items[line].time <= since)
            break;
        rows += text_count_rows(scrollback_text(log, line), canvas_columns(page));
    }
    if (rows > 0)
        draw_lines(con, page, log->lines.count, (float)MIN(rows, NOTIFY_ROWS) * GLYPH_SIZE);
}

static void draw_backdrop(console *con, canvas *page, float bottom)
{
    if (!con->backdrop_tried) {
        q_error error;
        con->backdrop = assets_load_picture(con->host->assets, BACKDROP_FILE, &error);
        if (!con->backdrop && files_exists(con->host->files, BACKDROP_FILE))
            log_warning(con->host->log, "%s", error.text);
        con->backdrop_tried = true;
    }
    const float opacity = con->forced ? 1 : CLAMP(con->settings->scr_conalpha->value, 0, 1);
    const canvas_area area = {0, bottom - page->height, page->width, page->height};
    if (con->backdrop)
        canvas_picture(page, area, con->backdrop, opacity);
    else
        canvas_fill(page, area, (q_rgba){16, 12, 8, (uint8_t)(255 * opacity)});
}

static void draw_prompt(const console *con, canvas *page, float y)
{
    const prompt *line = &con->prompt;
    const size_t room = MAX(canvas_columns(page), 2) - 1;
    const size_t first = line->cursor < room ? 0 : line->cursor + 1 - room;
    const size_t length = strlen(line->text + first);
    canvas_glyph(page, GLYPH_SIZE, y, ']');
    canvas_span(page, 2 * GLYPH_SIZE, y, (text_span){line->text + first, MIN(length, room)});
    if (fmod(con->time, 0.5) < 0.3)
        canvas_glyph(page, (float)(line->cursor - first + 2) * GLYPH_SIZE, y, CURSOR_GLYPH);
}

void console_draw(console *con, canvas *page)
{
    if (con->covered <= 0) {
        draw_notifications(con, page);
        return;
    }
    float bottom = floorf(con->covered * page->height);
    draw_backdrop(con, page, con->forced ? page->height : bottom);
    bottom -= 2 * GLYPH_SIZE;
    draw_prompt(con, page, bottom);
    if (con->scroll > 0) {
        bottom -= GLYPH_SIZE;
        for (size_t column = 0; column < canvas_columns(page); column += 4)
            canvas_glyph(page, (float)(column + 1) * GLYPH_SIZE, bottom, '^');
    }
    draw_lines(con, page, con->log.lines.count - MIN(con->scroll, con->log.lines.count), bottom);
}
