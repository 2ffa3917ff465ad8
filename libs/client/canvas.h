/* 2D drawing. Positions are in units of the canvas, in which a letter is GLYPH_SIZE square. */
#ifndef CLIENT_CANVAS_H
#define CLIENT_CANVAS_H

#include "base/array.h"
#include "host/assets.h"
#include "host/window.h"

enum {
    GLYPH_SIZE = 8,
    GLYPH_ALTERNATE = 128, /* added to a character, gives it in the second colour */
};

/* A piece of text, not terminated. */
typedef struct text_span {
    const char *start;
    size_t length;
} text_span;

typedef struct canvas_area {
    float x, y, width, height;
} canvas_area;

/* Zero it and set the font, with no text drawn if that is NULL. */
typedef struct canvas {
    const picture_asset *font; /* 16 x 16 glyphs */
    ARRAY(q_quad) quads;
    float scale; /* pixels in a unit */
    float width, height;
} canvas;

/* Empties it. A scale of 0 or less is chosen to suit the window. */
void canvas_begin(canvas *page, pixel_size window, float scale);
void canvas_free(canvas *page);

void canvas_fill(canvas *page, canvas_area area, q_rgba color);
/* Stretched over the area. */
void canvas_picture(canvas *page, canvas_area area, const picture_asset *picture, float opacity);
void canvas_glyph(canvas *page, float x, float y, uint8_t glyph);
void canvas_span(canvas *page, float x, float y, text_span text);
/* `anchor` says which part of the text lies at x: 0 its left end, 0.5 its middle, 1 its right. */
void canvas_print(canvas *page, float x, float y, float anchor, const char *format, ...)
    PRINTF_LIKE(5);

/* How many letters fit across, with a margin of one at each side; at least 1. */
size_t canvas_columns(const canvas *page);
/* Takes one row from the front of a text: up to a newline, or as many whole words as fit. */
text_span text_take_row(text_span *text, size_t columns);
/* An empty text has one. */
size_t text_count_rows(text_span text, size_t columns);

#endif
