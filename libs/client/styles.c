#include "client/styles.h"

#include "base/maths.h"

enum { LETTERS_A_SECOND = 10, ABRUPT_STEP = 6 };

static float brightness(float level)
{
    return level * (22.0f / 256);
}

static style_pattern pattern_of(const char *letters)
{
    style_pattern pattern = {0};
    uint32_t sum = 0;
    for (; pattern.length < STYLE_LENGTH_LIMIT && *letters; letters++) {
        const uint8_t level = (uint8_t)MAX((uint8_t)*letters - 'a', 0);
        pattern.levels[pattern.length++] = level;
        pattern.peak = MAX(pattern.peak, level);
        sum += level;
    }
    pattern.average = (uint8_t)(sum / MAX(pattern.length, 1));
    return pattern;
}

void styles_set(styles *set, uint8_t style, const char *letters)
{
    while (set->count <= style)
        set->values[set->count++] = 1;
    const style_pattern pattern = pattern_of(letters);
    set->patterns[style] = pattern;
    set->values[style] = pattern.length ? brightness(pattern.levels[0]) : 1;

    set->animated_count = 0;
    for (uint32_t i = 0; i < set->count; i++)
        if (set->patterns[i].length > 1)
            set->animated[set->animated_count++] = (uint8_t)i;
}

static float level_at(const style_pattern *pattern, uint32_t step, float fraction,
                      style_blending blending)
{
    const uint32_t at = step % pattern->length;
    const float level = pattern->levels[at];
    const float next = pattern->levels[at + 1 < pattern->length ? at + 1 : 0];
    const bool abrupt = blending == STYLE_BLEND_GENTLE && fabsf(next - level) >= ABRUPT_STEP;
    return blending == STYLE_STEP || abrupt ? level : lerp(level, next, fraction);
}

void styles_animate(styles *set, double time, style_flatness flatness, style_blending blending)
{
    const double steps = time * LETTERS_A_SECOND;
    const int64_t step = (int64_t)steps;
    for (uint32_t i = 0; i < set->animated_count; i++) {
        const style_pattern *pattern = &set->patterns[set->animated[i]];
        float level = flatness == STYLE_PEAK ? pattern->peak : pattern->average;
        if (flatness == STYLE_ANIMATED)
            level = level_at(pattern, (uint32_t)step, (float)(steps - (double)step), blending);
        set->values[set->animated[i]] = brightness(level);
    }
}
