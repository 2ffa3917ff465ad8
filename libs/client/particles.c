#include "client/particles.h"

#include "formats/normals.h"

enum { RAMP_STEPS = 8, EXPLOSION_COUNT = 1024, TRAIL_LIMIT = 1024 };

typedef enum motion_kind {
    MOTION_DRIFT,
    MOTION_FALL,
    MOTION_BLOB,
    MOTION_BLOB_CORE,
    MOTION_FIRE,
    MOTION_BLAST,
    MOTION_BLAST_CORE,
    MOTION_KINDS,
} motion_kind;

typedef struct particle_motion {
    q_vec3 velocity;
    float life; /* seconds left */
    float ramp; /* how far along its colours it is */
    motion_kind kind;
} particle_motion;

typedef struct motion_rule {
    q_vec3 growth; /* of each part of the velocity, as a share of it per second */
    float lift;    /* as a share of gravity */
    float ramp_rate;
    uint8_t ramp_length; /* 0 if its colour stays; otherwise it ends after the last */
    uint8_t ramp[RAMP_STEPS];
} motion_rule;

static const motion_rule rules[MOTION_KINDS] = {
    [MOTION_FALL] = {.lift = -0.05f},
    [MOTION_BLOB] = {.growth = {{4, 4, 4}}, .lift = -0.05f},
    [MOTION_BLOB_CORE] = {.growth = {{-4, -4, 0}}, .lift = -0.05f},
    [MOTION_FIRE] = {{{0, 0, 0}}, 0.05f, 5, 6, {109, 107, 6, 5, 4, 3}},
    [MOTION_BLAST] = {{{4, 4, 4}}, -0.05f, 10, 8, {111, 109, 107, 105, 103, 101, 99, 97}},
    [MOTION_BLAST_CORE] = {{{-1, -1, -1}}, -0.05f, 15, 8, {111, 110, 109, 108, 107, 106, 104, 102}},
};

void particles_free(particles *pool)
{
    array_free(&pool->shown);
    array_free(&pool->motions);
}

void particles_clear(particles *pool)
{
    pool->shown.count = pool->motions.count = 0;
}

/* A rule worked out for one step in time. */
typedef struct motion_step {
    q_vec3 scale;
    float rise, ramp, ramp_end;
    q_rgba colors[RAMP_STEPS];
} motion_step;

static motion_step step_of(const particles *pool, const motion_rule *rule, float seconds,
                           float gravity)
{
    motion_step step = {
        .scale = v3_step(v3(1, 1, 1), rule->growth, seconds),
        .rise = rule->lift * gravity * seconds,
        .ramp = rule->ramp_rate * seconds,
        .ramp_end = rule->ramp_length ? rule->ramp_length : RAMP_STEPS,
    };
    for (uint32_t i = 0; i < rule->ramp_length; i++)
        step.colors[i] = pool->palette->colors[rule->ramp[i]];
    return step;
}

void particles_advance(particles *pool, float seconds, float gravity)
{
    size_t count = pool->shown.count;
    if (count == 0 || seconds <= 0)
        return;
    motion_step steps[MOTION_KINDS];
    for (size_t kind = 0; kind < MOTION_KINDS; kind++)
        steps[kind] = step_of(pool, &rules[kind], seconds, gravity);

    q_particle *const shown = pool->shown.items;
    particle_motion *const motions = pool->motions.items;
    /* Backwards, so that the one that fills a gap has already moved. */
    for (size_t i = count; i-- > 0;) {
        particle_motion *motion = &motions[i];
        const motion_step *step = &steps[motion->kind];
        const float ramp = motion->ramp + step->ramp, life = motion->life - seconds;
        if (life < 0 || ramp >= step->ramp_end) {
            count--;
            shown[i] = shown[count];
            *motion = motions[count];
            continue;
        }
        shown[i].origin = v3_step(shown[i].origin, motion->velocity, seconds);
        if (step->ramp > 0)
            shown[i].color = step->colors[(int)ramp];
        motion->velocity = v3_mul(motion->velocity, step->scale);
        motion->velocity.z += step->rise;
        motion->life = life;
        motion->ramp = ramp;
    }
    pool->shown.count = pool->motions.count = count;
}

/* ---- Sources ---- */

static inline void emit(particles *pool, q_vec3 origin, uint32_t color, particle_motion motion)
{
    if (pool->shown.count == PARTICLES_LIMIT)
        return;
    array_push(&pool->shown, (q_particle){origin, pool->palette->colors[color & UINT8_MAX]});
    array_push(&pool->motions, motion);
}

static uint32_t roll(particles *pool, uint32_t sides)
{
    return (uint32_t)((uint64_t)rng_next(&pool->random) * sides >> 32);
}

/* Each part is a whole number from -reach to reach - 1. One random number serves all three. */
static q_vec3 scatter(particles *pool, int reach)
{
    enum { BITS = 10, MASK = (1 << BITS) - 1 };
    const uint32_t bits = rng_next(&pool->random);
    q_vec3 offset;
    for (int axis = 0; axis < 3; axis++)
        offset.v[axis] = (float)(((int)(bits >> axis * BITS & MASK) * 2 * reach >> BITS) - reach);
    return offset;
}

static void emit_debris(particles *pool, q_vec3 origin, uint32_t color, particle_motion motion)
{
    motion.velocity = scatter(pool, 256);
    emit(pool, v3_add(origin, scatter(pool, 16)), color, motion);
}

/* Slowly outwards along a direction of any length. */
static void emit_spray(particles *pool, q_vec3 origin, uint32_t color, q_vec3 direction, float life)
{
    const q_vec3 velocity = v3_scale(v3_normalize(direction), 50 + roll(pool, 64));
    emit(pool, origin, color + roll(pool, 8),
         (particle_motion){.velocity = velocity, .life = life, .kind = MOTION_FALL});
}

void particles_puff(particles *pool, q_vec3 origin, q_vec3 direction, uint8_t color, int count)
{
    particle_motion motion = {.velocity = v3_scale(direction, 15), .kind = MOTION_FALL};
    for (int i = 0; i < count; i++) {
        const q_vec3 place = v3_add(origin, scatter(pool, 8));
        motion.life = 0.1f * roll(pool, 5);
        emit(pool, place, (color & ~7U) + roll(pool, 8), motion);
    }
}

void particles_explosion(particles *pool, q_vec3 origin)
{
    for (int i = 0; i < EXPLOSION_COUNT; i++) {
        const motion_kind kind = i < EXPLOSION_COUNT / 2 ? MOTION_BLAST : MOTION_BLAST_CORE;
        emit_debris(pool, origin, rules[kind].ramp[0],
                    (particle_motion){.life = 5, .ramp = roll(pool, 4), .kind = kind});
    }
}

void particles_colored_explosion(particles *pool, q_vec3 origin, uint8_t color, uint8_t shades)
{
    for (int i = 0; i < EXPLOSION_COUNT / 2; i++)
        emit_debris(pool, origin, color + i % MAX(shades, 1),
                    (particle_motion){.life = 0.3f, .kind = MOTION_BLOB});
}

void particles_blob_explosion(particles *pool, q_vec3 origin)
{
    for (int i = 0; i < EXPLOSION_COUNT; i++) {
        const bool outer = i < EXPLOSION_COUNT / 2;
        const particle_motion motion = {.life = 1 + 0.4f * roll(pool, 2),
                                        .kind = outer ? MOTION_BLOB : MOTION_BLOB_CORE};
        emit_debris(pool, origin, (outer ? 66 : 150) + roll(pool, 6), motion);
    }
}

void particles_lava_splash(particles *pool, q_vec3 origin)
{
    for (int y = -124; y < 128; y += 8) {
        for (int x = -124; x < 128; x += 8) {
            const q_vec3 spot = v3_add(v3(x, y, 0), scatter(pool, 4));
            const q_vec3 place = v3_add(origin, v3(spot.x, spot.y, roll(pool, 64)));
            emit_spray(pool, place, 224, v3(spot.x, spot.y, 256), 2 + 0.02f * roll(pool, 32));
        }
    }
}

void particles_teleport(particles *pool, q_vec3 origin)
{
    for (int z = -24; z < 32; z += 4) {
        for (int y = -16; y < 16; y += 4) {
            for (int x = -16; x < 16; x += 4) {
                const q_vec3 spot = v3_add(v3(x + 2, y + 2, z + 2), scatter(pool, 2));
                emit_spray(pool, v3_add(origin, spot), 7, v3(y, x, z),
                           0.2f + 0.02f * roll(pool, 8));
            }
        }
    }
}

void particles_swarm(particles *pool, q_vec3 origin, double time)
{
    rng rates = {0}; /* the same each time, so that every speck keeps its orbit */
    for (int i = 0; i < MDL_NORMAL_COUNT; i++) {
        const float pitch = (float)fmod(time * rng_between(&rates, 0, 146), 360);
        const float yaw = (float)fmod(time * rng_between(&rates, 0, 146), 360);
        const q_vec3 orbit = basis_from_angles(v3(pitch, yaw, 0)).forward;
        emit(pool, v3_step(v3_step(origin, mdl_normals[i], 64), orbit, 16),
             rules[MOTION_BLAST].ramp[0],
             (particle_motion){.life = 1 / 60.0f, .kind = MOTION_BLAST});
    }
}

typedef struct trail_style {
    motion_kind motion;
    float spacing, life;
    int reach;             /* of the scatter around the path */
    uint8_t color, shades; /* for fire, `color` is the first step of the ramp */
    float spread;          /* speed to alternate sides */
} trail_style;

static const trail_style trail_styles[] = {
    [TRAIL_ROCKET] = {MOTION_FIRE, 3, 2, 3, 0, 4, 0},
    [TRAIL_GRENADE] = {MOTION_FIRE, 3, 2, 3, 2, 4, 0},
    [TRAIL_BLOOD] = {MOTION_FALL, 3, 2, 3, 67, 4, 0},
    [TRAIL_THIN_BLOOD] = {MOTION_FALL, 6, 2, 3, 67, 4, 0},
    [TRAIL_GREEN_TRACER] = {MOTION_DRIFT, 3, 0.5f, 0, 52, 1, 30},
    [TRAIL_ORANGE_TRACER] = {MOTION_DRIFT, 3, 0.5f, 0, 230, 1, 30},
    [TRAIL_PURPLE] = {MOTION_DRIFT, 3, 0.3f, 8, 152, 4, 0},
};

/* The spacing sets how many there are, but as in Quake they lie one unit apart, in a clump. */
void particles_trail(particles *pool, trail_kind kind, q_vec3 from, q_vec3 to)
{
    const trail_style *style = &trail_styles[kind];
    const q_vec3 heading = v3_normalize(v3_sub(to, from)), side = v3(heading.y, -heading.x, 0);
    const float wanted = ceilf(v3_distance(from, to) / style->spacing);
    const int count = (int)CLAMP(wanted, 0, TRAIL_LIMIT);
    for (int i = 0; i < count; i++) {
        particle_motion motion = {.life = style->life, .kind = style->motion};
        uint32_t color = style->color + roll(pool, style->shades);
        if (style->motion == MOTION_FIRE) {
            motion.ramp = (float)color;
            color = rules[MOTION_FIRE].ramp[color];
        } else if (style->spread > 0) {
            const uint32_t turn = pool->tracer_count++;
            color += turn / 4 % 2 * 8;
            motion.velocity = v3_scale(side, turn % 2 ? -style->spread : style->spread);
        }
        emit(pool, v3_add(v3_step(from, heading, i), scatter(pool, style->reach)), color, motion);
    }
}
