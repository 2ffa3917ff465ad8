/* Vectors, boxes, planes and angles, by value. 4x4 matrices are cglm's. */
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

#include <float.h>
#include <math.h>

#include "quench/types.h"

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* NaN gives `low`. */
#define CLAMP(value, low, high) ((value) > (low) ? MIN(value, high) : (low))

#define PI 3.14159265358979323846f

enum { PITCH, YAW, ROLL };

static inline float radians(float angle)
{
    return angle * (PI / 180);
}

static inline float degrees(float angle)
{
    return angle * (180 / PI);
}

static inline float lerp(float from, float to, float fraction)
{
    return from + (to - from) * fraction;
}

/* The least one that is not below `value`, which is at most 2^31. */
static inline uint32_t power_of_two_above(uint32_t value)
{
    return value > 1 ? 2u << (31 - __builtin_clz(value - 1)) : 1;
}

/* From 0 to 1, to the nearest of 0 to 255. */
static inline uint8_t byte_of_unit(float value)
{
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lroundf is a call
    return (uint8_t)(CLAMP(value, 0, 1) * 255 + 0.5f);
}

static inline q_vec3 v3(float x, float y, float z)
{
    return (q_vec3){{x, y, z}};
}

static inline q_vec3 v3_add(q_vec3 a, q_vec3 b)
{
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline q_vec3 v3_sub(q_vec3 a, q_vec3 b)
{
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline q_vec3 v3_mul(q_vec3 a, q_vec3 b)
{
    return v3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline q_vec3 v3_scale(q_vec3 a, float scale)
{
    return v3(a.x * scale, a.y * scale, a.z * scale);
}

/* a + b * scale */
static inline q_vec3 v3_step(q_vec3 a, q_vec3 b, float scale)
{
    return v3_add(a, v3_scale(b, scale));
}

static inline q_vec3 v3_lerp(q_vec3 from, q_vec3 to, float fraction)
{
    return v3_step(from, v3_sub(to, from), fraction);
}

static inline q_vec3 v3_min(q_vec3 a, q_vec3 b)
{
    return v3(MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z));
}

static inline q_vec3 v3_max(q_vec3 a, q_vec3 b)
{
    return v3(MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z));
}

static inline float v3_dot(q_vec3 a, q_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline q_vec3 v3_cross(q_vec3 a, q_vec3 b)
{
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float v3_length(q_vec3 a)
{
    return sqrtf(v3_dot(a, a));
}

static inline float v3_distance(q_vec3 a, q_vec3 b)
{
    return v3_length(v3_sub(a, b));
}

/* The zero vector stays zero. */
static inline q_vec3 v3_normalize(q_vec3 a)
{
    const float length = v3_length(a);
    return length > 0 ? v3_scale(a, 1 / length) : a;
}

static inline bool v3_equal(q_vec3 a, q_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool v3_is_zero(q_vec3 a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}

static inline bool v3_is_finite(q_vec3 a)
{
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline float plane_distance(q_plane plane, q_vec3 point)
{
    return v3_dot(plane.normal, point) - plane.dist;
}

static inline q_plane plane_flip(q_plane plane)
{
    return (q_plane){v3_sub(v3(0, 0, 0), plane.normal), -plane.dist};
}

/* Holds nothing until a point is added. */
static inline q_box box_empty(void)
{
    return (q_box){v3(FLT_MAX, FLT_MAX, FLT_MAX), v3(-FLT_MAX, -FLT_MAX, -FLT_MAX)};
}

static inline q_box box_around(q_vec3 center, float radius)
{
    const q_vec3 reach = v3(radius, radius, radius);
    return (q_box){v3_sub(center, reach), v3_add(center, reach)};
}

static inline q_box box_add(q_box box, q_vec3 point)
{
    return (q_box){v3_min(box.min, point), v3_max(box.max, point)};
}

static inline q_box box_union(q_box a, q_box b)
{
    return (q_box){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}

static inline q_box box_move(q_box box, q_vec3 offset)
{
    return (q_box){v3_add(box.min, offset), v3_add(box.max, offset)};
}

static inline q_vec3 box_center(q_box box)
{
    return v3_scale(v3_add(box.min, box.max), 0.5f);
}

/* From the centre to a corner. */
static inline q_vec3 box_extent(q_box box)
{
    return v3_scale(v3_sub(box.max, box.min), 0.5f);
}

/* Touching counts. */
static inline bool box_overlaps(q_box a, q_box b)
{
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x &&
           b.min.y <= a.max.y && b.min.z <= a.max.z;
}

/* How far a box of this extent reaches from its centre along a direction. */
static inline float extent_along(q_vec3 extent, q_vec3 direction)
{
    return v3_dot(extent, v3(fabsf(direction.x), fabsf(direction.y), fabsf(direction.z)));
}

typedef struct basis {
    q_vec3 forward, right, up;
} basis;

/* The axes of something turned by view angles, in which positive pitch looks down. */
basis basis_from_angles(q_vec3 angles);
/* Turns the short way round; in degrees. */
float angle_lerp(float from, float to, float fraction);

/* Seeded pseudo-random numbers; any state is a valid seed. */
typedef struct rng {
    uint64_t state;
} rng;

uint32_t rng_next(rng *random);
/* At least 0, below 1. */
float rng_unit(rng *random);
float rng_between(rng *random, float low, float high);

#endif
