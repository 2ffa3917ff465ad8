/* A map's fog, which can fade from one setting to another. */
#ifndef CLIENT_FOG_H
#define CLIENT_FOG_H

#include "quench/frame.h"

typedef struct fog {
    q_fog from, to;
    double start;  /* game time */
    float seconds; /* that the fade takes */
} fog;

/* From worldspawn's "density r g b", which may be cut short or NULL. */
fog fog_from_setting(const char *setting);
/* Parts that are out of range are clamped. */
void fog_fade(fog *state, q_fog target, double time, float seconds);
q_fog fog_at(const fog *state, double time);

#endif
