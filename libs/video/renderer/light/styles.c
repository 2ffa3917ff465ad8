#include "renderer/light/styles.h"

#include "base/maths.h"
#include "quench/assets.h"

void light_styles_update(light_styles *styles, const q_frame *frame)
{
    const uint32_t next = styles->now + 1;
    const bool first = styles->now == 0;
    for (uint32_t i = 0; i < Q_STYLE_NONE; i++) {
        const float value = i < frame->style_count ? MAX(frame->styles[i], 0) : 1;
        if (value != styles->values[i] || first) {
            styles->values[i] = value;
            styles->changed_at[i] = styles->now = next;
        }
    }
}
