/* Sparks, smoke, blood and the like, with Quake's colours and motion. */
#ifndef CLIENT_PARTICLES_H
#define CLIENT_PARTICLES_H

#include "base/array.h"
#include "base/maths.h"
#include "quench/assets.h"
#include "quench/frame.h"

/* While this many are alive, new ones are dropped. */
enum { PARTICLES_LIMIT = 32768 };

typedef enum trail_kind {
    TRAIL_NONE,
    TRAIL_ROCKET,
    TRAIL_GRENADE,
    TRAIL_BLOOD,
    TRAIL_THIN_BLOOD,
    TRAIL_GREEN_TRACER,
    TRAIL_ORANGE_TRACER,
    TRAIL_PURPLE,
} trail_kind;

/* Zero it and set the palette. Colours in the calls below are its indices. */
typedef struct particles {
    const q_palette *palette;
    ARRAY(q_particle) shown;
    ARRAY(struct particle_motion) motions; /* one for each of `shown` */
    rng random;
    uint32_t tracer_count;
} particles;

void particles_free(particles *pool);
void particles_clear(particles *pool);
/* Moves and ages them all. Gravity is the world's, in units a second squared. */
void particles_advance(particles *pool, float seconds, float gravity);

/* A small cloud in the eight shades around a colour. */
void particles_puff(particles *pool, q_vec3 origin, q_vec3 direction, uint8_t color, int count);
void particles_explosion(particles *pool, q_vec3 origin);
void particles_colored_explosion(particles *pool, q_vec3 origin, uint8_t color, uint8_t shades);
void particles_blob_explosion(particles *pool, q_vec3 origin);
void particles_lava_splash(particles *pool, q_vec3 origin);
void particles_teleport(particles *pool, q_vec3 origin);
/* One instant of the swarm that circles an entity. */
void particles_swarm(particles *pool, q_vec3 origin, double time);
void particles_trail(particles *pool, trail_kind kind, q_vec3 from, q_vec3 to);

#endif
