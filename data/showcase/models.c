#include "data/showcase/models.h"

#include "formats/write.h"

/* All the models have one skin, with a strip for each of these. */
typedef enum finish { FINISH_FIRE, FINISH_BRASS, FINISH_IRON, FINISH_SPIRIT, FINISH_COUNT } finish;

enum { STRIP_WIDTH = 32, SKIN_HEIGHT = 64, FLAME_POSES = 8, ORRERY_POSES = 96 };
enum { GLOW_SIDE = 32, GLOW_PICTURES = 4 };
#define POSE_SECONDS 0.1f

/* Every pose adds the same parts; the first also lays down the triangles. */
typedef struct mesh {
    ARRAY(q_vec3) positions;
    ARRAY(q_uv) uvs;
    ARRAY(uint32_t) indices;
    uint32_t pose_count;
} mesh;

/* A circle on a surface of revolution. A part lists them from the bottom, on the outside. */
typedef struct hoop {
    q_vec3 center;
    float radius, twist;
} hoop;

typedef struct part {
    const hoop *hoops;
    uint32_t hoop_count, sides;
    finish finish;
    q_vec3 angles;
} part;

/* `phase` runs from 0 to 1 over a frame's poses. */
typedef void poser(mesh *shape, uint32_t frame, float phase);

static texel skin(spot at)
{
    const float up = 1 - at.y / at.height, grain = rough_noise(at, 16, 3, 1);
    switch ((finish)(at.x / STRIP_WIDTH)) {
    case FINISH_FIRE:
        return (texel){.color = shade(HUE_FIRE, 1.12f - 0.85f * up + 0.25f * grain), .glows = true};
    case FINISH_BRASS:
        return (texel){.color = shade(HUE_BRASS, 0.72f + 0.12f * grain)};
    case FINISH_IRON:
        return (texel){.color = shade(HUE_EARTH, 0.25f + 0.2f * grain + 0.3f * (up > 0.7f))};
    default: {
        const float facet = fabsf(centered(at.x, STRIP_WIDTH / 3.0f)) / 16;
        return (texel){.color = shade(HUE_SPIRIT, 0.3f + 0.4f * up + facet + 0.15f * grain),
                       .glows = true};
    }
    }
}

static void add_triangles(mesh *shape, const part *piece)
{
    const uint32_t first = (uint32_t)shape->uvs.count, stride = piece->sides + 1;
    for (uint32_t row = 0; row < piece->hoop_count; row++)
        for (uint32_t side = 0; side <= piece->sides; side++) {
            const float across = 0.02f + 0.96f * side / piece->sides;
            array_push(&shape->uvs, (q_uv){(piece->finish + across) / FINISH_COUNT,
                                           0.98f - 0.96f * row / (piece->hoop_count - 1)});
            if (row == 0 || side == 0)
                continue;
            const uint32_t at = first + row * stride + side, below = at - stride;
            const uint32_t corners[] = {below - 1, at - 1, at, below - 1, at, below};
            memcpy(array_extend(&shape->indices, COUNT_OF(corners)), corners, sizeof corners);
        }
}

static void add_part(mesh *shape, part piece)
{
    if (shape->pose_count == 0)
        add_triangles(shape, &piece);
    const basis axes = basis_from_angles(piece.angles);
    for (const hoop *ring = piece.hoops; ring < piece.hoops + piece.hoop_count; ring++)
        for (uint32_t side = 0; side <= piece.sides; side++) {
            const float angle = 2 * PI * (side % piece.sides) / piece.sides + ring->twist;
            const q_vec3 at = v3_step(ring->center, v3(cosf(angle), sinf(angle), 0), ring->radius);
            const q_vec3 level = v3_step(v3_scale(axes.forward, at.x), axes.right, -at.y);
            array_push(&shape->positions, v3_step(level, axes.up, at.z));
        }
}

static hoop level_hoop(float radius, float height)
{
    return (hoop){v3(0, 0, height), radius, 0};
}

static void write_model(studio *art, writer *out, poser *pose, uint32_t frame_count,
                        uint32_t poses_per_frame, q_mdl_flags flags)
{
    mesh shape = {0};
    group_source *frames = arena_new(&art->pool, group_source, frame_count);
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        frames[frame] = (group_source){poses_per_frame, POSE_SECONDS};
        for (uint32_t i = 0; i < poses_per_frame; i++, shape.pose_count++)
            pose(&shape, frame, (float)i / poses_per_frame);
    }
    const q_image image = paint(art, skin, FINISH_COUNT * STRIP_WIDTH, SKIN_HEIGHT, 0);
    write_mdl(out, &(mdl_source){.flags = flags,
                                 .random_phase = true,
                                 .positions = shape.positions.items,
                                 .uvs = shape.uvs.items,
                                 .indices = shape.indices.items,
                                 .images = &image,
                                 .frames = frames,
                                 .vertex_count = (uint32_t)shape.uvs.count,
                                 .pose_count = shape.pose_count,
                                 .index_count = (uint32_t)shape.indices.count,
                                 .image_count = 1,
                                 .frame_count = frame_count});
    array_free(&shape.positions);
    array_free(&shape.uvs);
    array_free(&shape.indices);
}

/* ---- Fire ---- */

/* A ripple climbs it, and sways it more the higher it gets. */
static void add_tongue(mesh *shape, q_vec3 root, float size, float phase)
{
    static const float girths[] = {0.07f, 0.16f, 0.14f, 0.085f, 0.04f, 0};
    hoop hoops[COUNT_OF(girths)];
    const size_t tip = COUNT_OF(girths) - 1;
    for (size_t i = 0; i <= tip; i++) {
        const float up = (float)i / tip, wave = 2 * PI * (phase - 0.8f * up);
        const q_vec3 sway = v3(0.1f * sinf(wave), 0.08f * cosf(wave), 1 + 0.14f * sinf(2 * wave));
        hoops[i] = (hoop){v3_step(root, sway, up * size),
                          girths[i] * size * (1 + 0.2f * cosf(wave)), 1.5f * up};
    }
    add_part(shape, (part){.hoops = hoops, .hoop_count = COUNT_OF(hoops), .sides = 5});
}

static void add_flame(mesh *shape, float base, float size, float phase)
{
    enum { OUTER_TONGUES = 5 };
    add_tongue(shape, v3(0, 0, base), size, phase);
    for (int i = 0; i < OUTER_TONGUES; i++) {
        const float angle = 2 * PI * i / OUTER_TONGUES + 0.6f, out = 0.19f * size;
        add_tongue(shape, v3(out * cosf(angle), out * sinf(angle), base),
                   size * (0.5f + 0.06f * (i * 2 % OUTER_TONGUES)), phase + 0.37f * (i + 1));
    }
}

static void pose_torch(mesh *shape, uint32_t frame, float phase)
{
    (void)frame;
    const hoop handle[] = {level_hoop(0, -18), level_hoop(1.2f, -16), level_hoop(1.8f, -4),
                           level_hoop(4.5f, 2), level_hoop(0, 1)};
    add_part(shape, (part){handle, COUNT_OF(handle), 6, FINISH_IRON, v3(0, 0, 0)});
    add_flame(shape, 1, 18, phase);
}

static void pose_fire(mesh *shape, uint32_t frame, float phase)
{
    add_flame(shape, -10, frame ? 44 : 24, phase);
}

void models_write_torch(studio *art, writer *out)
{
    write_model(art, out, pose_torch, 1, FLAME_POSES, 0);
}

void models_write_fire(studio *art, writer *out)
{
    write_model(art, out, pose_fire, 2, FLAME_POSES, 0);
}

/* ---- Brass and crystal ---- */

static void add_ring(mesh *shape, float radius, float width, q_vec3 angles)
{
    const float inner = radius - width, half = width / 2;
    const hoop hoops[] = {level_hoop(inner, -half), level_hoop(radius, -half),
                          level_hoop(radius, half), level_hoop(inner, half),
                          level_hoop(inner, -half)};
    add_part(shape, (part){hoops, COUNT_OF(hoops), 24, FINISH_BRASS, angles});
}

static void pose_crystal(mesh *shape, uint32_t frame, float phase)
{
    (void)frame, (void)phase;
    const hoop gem[] = {level_hoop(0, -18), level_hoop(7, -5), level_hoop(7, 7), level_hoop(0, 18)};
    add_part(shape, (part){gem, COUNT_OF(gem), 6, FINISH_SPIRIT, v3(0, 0, 0)});
    add_ring(shape, 14, 1.5f, v3(28, 0, 0));
    add_ring(shape, 14, 1.5f, v3(-28, 0, 0));
    for (size_t i = 0; i < shape->positions.count; i++)
        shape->positions.items[i].z += 8; /* an item's box reaches 24 below its origin */
}

static void pose_orrery(mesh *shape, uint32_t frame, float phase)
{
    (void)frame;
    hoop globe[7];
    const size_t pole = COUNT_OF(globe) - 1;
    for (size_t i = 0; i <= pole; i++) {
        const float angle = PI * i / pole;
        globe[i] = level_hoop(12 * sinf(angle), -12 * cosf(angle));
    }
    const float turn = 360 * phase;
    add_part(shape, (part){globe, COUNT_OF(globe), 12, FINISH_SPIRIT, v3(0, turn, 0)});
    add_ring(shape, 44, 4, v3(90, turn, 0));
    add_ring(shape, 36, 3.5f, v3(55, 90 - turn, 0));
    add_ring(shape, 28, 3, v3(turn, 30, 25));
    add_ring(shape, 21, 2.5f, v3(20, 60, -2 * turn));
}

void models_write_crystal(studio *art, writer *out)
{
    write_model(art, out, pose_crystal, 1, 1, Q_MDL_ROTATE);
}

void models_write_orrery(studio *art, writer *out)
{
    write_model(art, out, pose_orrery, 1, ORRERY_POSES, 0);
}

/* ---- The sprite ---- */

/* A star whose rays swell and shrink. */
static texel glow(spot at)
{
    const float x = fabsf(centered(at.x, at.width)), y = fabsf(centered(at.y, at.height));
    const float swell = 3.9f + 0.35f * sinf(2 * PI * at.variant / GLOW_PICTURES);
    const float heat = MAX(1 - (sqrtf(x) + sqrtf(y)) / (swell + 0.4f), 0.6f - hypotf(x, y) / 9);
    return (texel){
        .color = shade(HUE_SPIRIT, 0.45f + 1.4f * heat), .glows = true, .clear = heat < 0};
}

void models_write_glow(studio *art, writer *out)
{
    q_sprite_picture pictures[GLOW_PICTURES];
    for (int i = 0; i < GLOW_PICTURES; i++)
        pictures[i] = (q_sprite_picture){paint(art, glow, GLOW_SIDE, GLOW_SIDE, i),
                                         GLOW_SIDE / -2.0f, GLOW_SIDE / 2.0f};
    write_sprite(out, &(sprite_source){.orientation = Q_SPRITE_PARALLEL,
                                       .random_phase = true,
                                       .pictures = pictures,
                                       .frames = &(group_source){GLOW_PICTURES, POSE_SECONDS},
                                       .picture_count = GLOW_PICTURES,
                                       .frame_count = 1});
}
