/* Light styles: patterns of letters, ten a second, from "a" (dark) through "m" (normal). */
#ifndef CLIENT_STYLES_H
#define CLIENT_STYLES_H

#include "quench/frame.h"

/* A longer pattern is cut. */
enum { STYLE_LENGTH_LIMIT = 64 };

/* The values of r_flatlightstyles. */
typedef enum style_flatness { STYLE_ANIMATED, STYLE_AVERAGE, STYLE_PEAK } style_flatness;
/* The values of r_lerplightstyles. */
typedef enum style_blending { STYLE_STEP, STYLE_BLEND_GENTLE, STYLE_BLEND_ALL } style_blending;

typedef struct style_pattern {
    uint8_t levels[STYLE_LENGTH_LIMIT]; /* 0 is "a" */
    uint8_t length, average, peak;
} style_pattern;

/* A zeroed one is empty. */
typedef struct styles {
    float values[Q_STYLES];
    uint32_t count;
    uint8_t animated[Q_STYLES]; /* the styles with more than one letter */
    uint32_t animated_count;
    style_pattern patterns[Q_STYLES];
} styles;

void styles_set(styles *set, uint8_t style, const char *letters);
/* Brings the values to a game time, which must not be negative. */
void styles_animate(styles *set, double time, style_flatness flatness, style_blending blending);

#endif
