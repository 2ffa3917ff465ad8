/* Light styles, and when each last changed. */
#ifndef RENDERER_LIGHT_STYLES_H
#define RENDERER_LIGHT_STYLES_H

#include "quench/frame.h"

typedef struct light_styles {
    float values[Q_STYLES];
    uint32_t changed_at[Q_STYLES];
    uint32_t now; /* a clock that runs when a style changes; 1 or more after the first update */
} light_styles;

void light_styles_update(light_styles *styles, const q_frame *frame);

#endif
