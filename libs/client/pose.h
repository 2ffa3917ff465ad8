/* Blending from one frame of a model's animation to the next. */
#ifndef CLIENT_POSE_H
#define CLIENT_POSE_H

#include "base/maths.h"

/* How long a pose or a monster's step lasts, unless the server says otherwise. */
#define DEFAULT_INTERVAL 0.1f

/* The values of r_lerpmodels. */
typedef enum pose_blending { POSE_SNAP, POSE_BLEND_GENTLE, POSE_BLEND_ALL } pose_blending;

typedef struct pose {
    double start; /* game time */
    float rate;   /* of the blend, per second */
    uint16_t frame, previous;
    /* A muzzle flash is part of the mesh, and would be seen flying in and out of the barrel. */
    bool abrupt, next_abrupt;
} pose;

static inline pose pose_still(uint16_t frame)
{
    return (pose){.frame = frame, .previous = frame};
}

static inline void pose_change(pose *state, uint16_t frame, double time, float seconds)
{
    if (frame != state->frame)
        *state = (pose){time, 1 / seconds, frame, state->frame, state->next_abrupt, false};
}

static inline void pose_flash(pose *state)
{
    state->abrupt = state->next_abrupt = true;
}

/* How much of the previous frame shows. */
static inline float pose_weight(const pose *state, double time, pose_blending blending)
{
    if (state->frame == state->previous || blending == POSE_SNAP ||
        (state->abrupt && blending != POSE_BLEND_ALL))
        return 0;
    const float left = 1 - (float)(time - state->start) * state->rate;
    return CLAMP(left, 0, 1);
}

#endif
