#include "base/maths.h"

basis basis_from_angles(q_vec3 angles)
{
    const float pitch = radians(angles.v[PITCH]), yaw = radians(angles.v[YAW]);
    const float roll = radians(angles.v[ROLL]);
    /* Most things stand upright, and many are not turned at all. */
    const q_vec3 heading = yaw == 0 ? v3(1, 0, 0) : v3(cosf(yaw), sinf(yaw), 0),
                 zenith = v3(0, 0, 1);
    const q_vec3 right = v3(heading.y, -heading.x, 0);
    if (pitch == 0 && roll == 0)
        return (basis){heading, right, zenith};
    const q_vec3 up = v3_step(v3_scale(zenith, cosf(pitch)), heading, sinf(pitch));
    return (basis){
        .forward = v3_step(v3_scale(heading, cosf(pitch)), zenith, -sinf(pitch)),
        .right = v3_step(v3_scale(right, cosf(roll)), up, -sinf(roll)),
        .up = v3_step(v3_scale(up, cosf(roll)), right, sinf(roll)),
    };
}

float angle_lerp(float from, float to, float fraction)
{
    const float turn = to - from;
    return from + (fabsf(turn) > 180 ? remainderf(turn, 360) : turn) * fraction;
}

/* SplitMix64. */
uint32_t rng_next(rng *random)
{
    uint64_t mixed = random->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)((mixed ^ mixed >> 31) >> 32);
}

float rng_unit(rng *random)
{
    return (float)(rng_next(random) >> 8) / (1 << 24);
}

float rng_between(rng *random, float low, float high)
{
    return lerp(low, high, rng_unit(random));
}
