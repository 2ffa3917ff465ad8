/* Plain types that cross the plugin boundary.
 *
 * World space is Quake's: right-handed, +Z up, in map units. Angles are pitch, yaw and roll in
 * degrees. Colours are in gamma space, as Quake's are. */
#ifndef QUENCH_TYPES_H
#define QUENCH_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define Q_EXPORT __attribute__((visibility("default")))

typedef union q_vec3 {
    struct {
        float x, y, z;
    };
    float v[3];
} q_vec3;

typedef struct q_box {
    q_vec3 min, max;
} q_box;

/* A point p is in front when dot(normal, p) - dist > 0. */
typedef struct q_plane {
    q_vec3 normal;
    float dist;
} q_plane;

/* 1 is full intensity, and opaque. */
typedef struct q_color {
    float r, g, b, a;
} q_color;

typedef struct q_rgba {
    uint8_t r, g, b, a;
} q_rgba;

/* In pixels, from the top left corner. */
typedef struct q_rect {
    int32_t x, y, width, height;
} q_rect;

typedef struct q_bytes {
    const uint8_t *data;
    size_t size;
} q_bytes;

/* Why a call failed, as one line for the user, with no newline. */
typedef struct q_error {
    char text[512];
} q_error;

#endif
