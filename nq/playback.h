/* Feeding a demo's messages to a session: by the clock, or one a frame to time it. */
#ifndef NQ_PLAYBACK_H
#define NQ_PLAYBACK_H

#include "nq/demo.h"
#include "nq/session.h"

typedef struct playback {
    demo demo;
    q_vec3 aims[2]; /* with the message before the last, and with the last */
    bool paused;
    uint32_t frames; /* shown so far */
    double start;    /* real time, once the first frame has been drawn */
} playback;

/* Brings the scene to the next frame, and sets the session's `ended` after the last. */
bool playback_advance(playback *player, session *s, double seconds, q_error *error);
/* Logs how fast the frames came, leaving out the first, which loads the level. */
void playback_report(const playback *player, logger *log);

#endif
