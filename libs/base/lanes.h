/* Four numbers at a time, in whatever vector unit the compiler knows of. A comparison gives -1 in
 * the lanes where it holds, and 0 elsewhere. */
#ifndef BASE_LANES_H
#define BASE_LANES_H

#include "quench/types.h"

enum { LANES = 4 };

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t int_lanes __attribute__((vector_size(LANES * sizeof(int32_t))));

typedef struct vec3_lanes {
    lanes x, y, z;
} vec3_lanes;

static inline lanes lanes_dot(const vec3_lanes *vectors, q_vec3 with)
{
    return vectors->x * with.x + vectors->y * with.y + vectors->z * with.z;
}

static inline void lanes_set(vec3_lanes *vectors, size_t lane, q_vec3 value)
{
    vectors->x[lane] = value.x;
    vectors->y[lane] = value.y;
    vectors->z[lane] = value.z;
}

/* 0 where the comparison does not hold. */
static inline lanes lanes_where(int_lanes holds, lanes value)
{
    return (lanes)((int_lanes)value & holds);
}

static inline lanes lanes_abs(lanes value)
{
    return (lanes)((int_lanes)value & INT32_MAX);
}

static inline bool lanes_all(int_lanes holds)
{
    typedef int64_t halves __attribute__((vector_size(sizeof holds)));
    return (((halves)holds)[0] & ((halves)holds)[1]) == -1;
}

#endif
