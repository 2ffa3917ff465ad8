/* The frame's particles: round ones, which blend, or square ones, which need not. */
#ifndef RENDERER_SCENE_PARTICLES_H
#define RENDERER_SCENE_PARTICLES_H

#include "renderer/scene/sight.h"

/* `round` is from material_for_round_particle. */
void particles_prepare(const sight *seen, const material *round);
void particles_draw(const sight *seen);
void particles_draw_translucent(const sight *seen, const material *round, const order_item *items,
                                size_t count);

#endif
