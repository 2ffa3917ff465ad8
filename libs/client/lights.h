/* Dynamic lights that last for a while: flashes, glows and explosions. */
#ifndef CLIENT_LIGHTS_H
#define CLIENT_LIGHTS_H

#include "quench/frame.h"

/* With this many alight, a new one replaces the one nearest its end. */
enum { LIGHTS_LIMIT = 64 };

typedef struct light_source {
    uint32_t owner; /* an entity, whose earlier light this one replaces; or 0 */
    q_vec3 origin;
    float radius, minimum;
    float life;  /* seconds */
    float decay; /* radius lost in a second */
} light_source;

/* A zeroed one is empty. */
typedef struct lights {
    q_light shown[LIGHTS_LIMIT];
    light_source sources[LIGHTS_LIMIT];
    uint32_t count, last_id;
} lights;

void lights_add(lights *set, const light_source *source);
void lights_advance(lights *set, float seconds);

#endif
