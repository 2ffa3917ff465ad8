#include "renderer/scene/particles.h"

#include "renderer/scene/quads.h"

static const material untextured = {.queue = QUEUE_MODELS};

/* Far ones grow, so that they do not vanish. A disc is wider, to cover as much as a square. */
static const float square_size = 0.75f, disc_size = 0.95f, growth = 0.004f, nearest_growth = 20;

static bool are_round(const sight *seen)
{
    return seen->loader->settings->particles < 2;
}

static batch batch_of(const sight *seen, const material *round, bool blended)
{
    return (batch){seen->view, blended && are_round(seen) ? round : &untextured, QUAD_FEATURES,
                   blended ? QUEUE_TRANSLUCENT : untextured.queue, NULL};
}

static inline void add_particle(quad_writer *out, const camera *from, const q_particle *particle,
                                float size)
{
    size *= 1 + growth * MAX(camera_depth(from, particle->origin), nearest_growth);
    const q_vec3 up = v3_scale(from->axes.up, size);
    quads_add(out, &(quad){v3_add(particle->origin, up), v3_scale(from->axes.right, size),
                           v3_scale(up, -1), .u1 = 1, .v1 = 1, .color = particle->color});
}

void particles_prepare(const sight *seen, const material *round)
{
    const batch shading = batch_of(seen, round, are_round(seen));
    draws_prepare(seen->draws, &shading);
}

void particles_draw(const sight *seen)
{
    if (seen->loader->settings->particles < 1)
        return;
    const camera from = seen->camera;
    const bool round = are_round(seen);
    quad_writer out =
        quads_begin(seen->draws, batch_of(seen, NULL, false), seen->frame->particle_count);
    for (uint32_t i = 0; i < seen->frame->particle_count; i++) {
        const q_particle *particle = &seen->frame->particles[i];
        if (camera_depth(&from, particle->origin) <= 0)
            continue;
        if (round || particle->color.a < 255)
            sight_defer(seen, TRANSLUCENT_PARTICLE, i, particle->origin);
        else
            add_particle(&out, &from, particle, square_size);
    }
    quads_finish(&out);
}

void particles_draw_translucent(const sight *seen, const material *round, const order_item *items,
                                size_t count)
{
    const float size = are_round(seen) ? disc_size : square_size;
    quad_writer out = quads_begin(seen->draws, batch_of(seen, round, true), count);
    for (size_t i = 0; i < count; i++)
        add_particle(&out, &seen->camera, &seen->frame->particles[items[i].index], size);
    quads_finish(&out);
}
