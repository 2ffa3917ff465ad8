#include "client/canvas.h"

#include <stdarg.h>
#include <string.h>

#include "base/maths.h"

enum { FONT_SIDE = 16, PRINT_LIMIT = 128 };

static const q_rgba white = {255, 255, 255, 255};

void canvas_begin(canvas *page, pixel_size window, float scale)
{
    const uint32_t suited = MIN((window.height + 180) / 450, window.width / 560);
    const float largest = MAX(window.width / 320.0f, 1);
    page->scale = scale > 0 ? CLAMP(scale, 1, largest) : MAX(suited, 1);
    page->width = window.width / page->scale;
    page->height = window.height / page->scale;
    page->quads.count = 0;
}

void canvas_free(canvas *page)
{
    array_free(&page->quads);
}

/* On whole pixels, so that letters stay sharp. */
static q_quad *add_quad(canvas *page, canvas_area area, const q_picture *picture, q_rgba color)
{
    const float x = floorf(area.x * page->scale + 0.5f), y = floorf(area.y * page->scale + 0.5f);
    q_quad *quad = array_extend(&page->quads, 1);
    *quad = (q_quad){picture, x, y,    area.width * page->scale, area.height * page->scale, 0, 0,
                     1,       1, color};
    return quad;
}

void canvas_fill(canvas *page, canvas_area area, q_rgba color)
{
    add_quad(page, area, NULL, color);
}

void canvas_picture(canvas *page, canvas_area area, const picture_asset *picture, float opacity)
{
    if (picture->picture)
        add_quad(page, area, picture->picture, white)->color.a = (uint8_t)(255 * opacity);
}

void canvas_glyph(canvas *page, float x, float y, uint8_t glyph)
{
    if (glyph % GLYPH_ALTERNATE == ' ' || !page->font || !page->font->picture)
        return;
    const canvas_area area = {x, y, GLYPH_SIZE, GLYPH_SIZE};
    const int column = glyph % FONT_SIDE, row = glyph / FONT_SIDE;
    q_quad *quad = add_quad(page, area, page->font->picture, white);
    quad->u0 = (float)column / FONT_SIDE;
    quad->v0 = (float)row / FONT_SIDE;
    quad->u1 = (float)(column + 1) / FONT_SIDE;
    quad->v1 = (float)(row + 1) / FONT_SIDE;
}

void canvas_span(canvas *page, float x, float y, text_span text)
{
    for (size_t i = 0; i < text.length; i++)
        canvas_glyph(page, x + (float)i * GLYPH_SIZE, y, (uint8_t)text.start[i]);
}

void canvas_print(canvas *page, float x, float y, float anchor, const char *format, ...)
{
    char text[PRINT_LIMIT];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    const size_t length = strlen(text);
    canvas_span(page, x - anchor * (float)length * GLYPH_SIZE, y, (text_span){text, length});
}

size_t canvas_columns(const canvas *page)
{
    return (size_t)MAX(page->width / GLYPH_SIZE - 2, 1);
}

static bool is_space(char letter)
{
    return (uint8_t)letter % GLYPH_ALTERNATE == ' ';
}

text_span text_take_row(text_span *text, size_t columns)
{
    const char *newline = memchr(text->start, '\n', MIN(text->length, columns + 1));
    text_span row = {text->start, newline ? (size_t)(newline - text->start) : text->length};
    size_t separator = newline != NULL;
    if (row.length > columns) {
        row.length = columns;
        while (row.length > 0 && !is_space(row.start[row.length]))
            row.length--;
        separator = row.length > 0;
        if (!separator)
            row.length = columns;
    }
    text->start += row.length + separator;
    text->length -= row.length + separator;
    return row;
}

size_t text_count_rows(text_span text, size_t columns)
{
    size_t rows = 0;
    do {
        text_take_row(&text, columns);
        rows++;
    } while (text.length > 0);
    return rows;
}
