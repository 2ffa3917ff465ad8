/* Animated map textures: +0name to +9name, with the alternates +aname to +jname. */
#ifndef RENDERER_MATERIAL_ANIMATION_H
#define RENDERER_MATERIAL_ANIMATION_H

#include "base/arena.h"
#include "quench/plugin.h"

/* A run of `frames`. A still texture has runs of one. */
typedef struct texture_cycle {
    uint32_t first, count;
} texture_cycle;

typedef struct texture_animations {
    const texture_cycle (*cycles)[2]; /* for each texture: its own, and the alternate */
    const uint32_t *frames;           /* indices of textures */
} texture_animations;

/* A chain with a gap gets a warning, and stands still. */
texture_animations animations_build(const q_bsp *map, const q_host *host, arena *pool);
/* Counts animation frames. */
uint32_t animation_tick(double time);

static inline uint32_t animation_texture(const texture_animations *all, uint32_t texture,
                                         bool alternate, uint32_t tick)
{
    const texture_cycle cycle = all->cycles[texture][alternate];
    return all->frames[cycle.first + tick % cycle.count];
}

#endif
