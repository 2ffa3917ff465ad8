/* Checks on what a module drew. Any message from the driver fails the case that caused it. */
#ifndef TESTSUITE_RENDERER_PIXELS_H
#define TESTSUITE_RENDERER_PIXELS_H

#include "testsuite/renderer/studio.h"

/* Each picture program defines it. */
extern const char *const tested_module;

/* Of the last studio_render, within a few levels. */
#define CHECK_PIXEL(set, x, y, ...)                                                                \
    check_pixel(set, x, y, (q_vec3){{__VA_ARGS__}}, __FILE__, __LINE__)
/* Renders first. */
#define CHECK_MIDDLE(set, ...) (studio_render(set), CHECK_PIXEL(set, MIDDLE, MIDDLE, __VA_ARGS__))

bool check_pixel(const studio *set, int x, int y, q_vec3 expected, const char *file, int line);
/* The smallest rectangle around the pixels of a colour, and how many there are. */
int find_color(const studio *set, q_vec3 color, q_rect *bounds);

#endif
