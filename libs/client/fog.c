#include "client/fog.h"

#include <stdlib.h>

#include "base/maths.h"

static q_fog clamped(q_fog value)
{
    const float opaque = 1000;
    value.density = CLAMP(value.density, 0, opaque);
    for (int i = 0; i < 3; i++)
        value.color.v[i] = CLAMP(value.color.v[i], 0, 1);
    return value;
}

fog fog_from_setting(const char *setting)
{
    float parts[4] = {0, 0.3f, 0.3f, 0.3f};
    for (int i = 0; setting && i < 4; i++) {
        char *end;
        const float part = strtof(setting, &end);
        if (end == setting)
            break;
        parts[i] = part;
        setting = end;
    }
    return (fog){.to = clamped((q_fog){parts[0], v3(parts[1], parts[2], parts[3])})};
}

void fog_fade(fog *state, q_fog target, double time, float seconds)
{
    *state = (fog){fog_at(state, time), clamped(target), time, seconds};
}

q_fog fog_at(const fog *state, double time)
{
    if (!(state->seconds > 0) || time >= state->start + state->seconds)
        return state->to;
    const float done = MAX((float)(time - state->start) / state->seconds, 0);
    return (q_fog){lerp(state->from.density, state->to.density, done),
                   v3_lerp(state->from.color, state->to.color, done)};
}
