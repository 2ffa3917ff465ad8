/* Particles, lights, beams, styles and fog. */
#include "testsuite/client/stage.h"

static take begin(void)
{
    stage_begin();
    take film = take_begin(stage_protocols[1]);
    take_snapshot(&film, 1);
    return film;
}

/* Adds three seconds of snapshots, twenty a second, and gives the first frame. */
static const q_frame *play(take *film)
{
    for (int i = 1; i <= 60; i++)
        take_snapshot(film, 1 + i / 20.0f);
    take_play(film, "timedemo");
    return stage_frame(0);
}

static const q_frame *skip(int frames)
{
    while (--frames > 0)
        stage_frame(0);
    return stage_frame(0);
}

static void take_temp(take *film, nq_temp_entity type, q_vec3 origin)
{
    take_bytes(film, SVC_TEMP_ENTITY, type);
    nq_write_position(film->protocol, &film->out, origin);
}

static bool colors_within(const q_frame *frame, int first, int last)
{
    for (uint32_t i = 0; i < frame->particle_count; i++)
        if (frame->particles[i].color.r < first || frame->particles[i].color.r > last)
            return false;
    return true;
}

static float reach(const q_frame *frame, q_vec3 center)
{
    float furthest = 0;
    for (uint32_t i = 0; i < frame->particle_count; i++)
        furthest = fmaxf(furthest, v3_distance(frame->particles[i].origin, center));
    return furthest;
}

TEST(each_burst_has_its_count_colors_size_and_life)
{
    static const struct {
        nq_temp_entity type;
        int count, first_color, last_color, reach, lights, frames;
    } bursts[] = {
        {TE_SPIKE, 10, 0, 7, 14, 0, 10},
        {TE_SUPER_SPIKE, 20, 0, 7, 14, 0, 10},
        {TE_GUNSHOT, 20, 0, 7, 14, 0, 10},
        {TE_WIZARD_SPIKE, 30, 16, 23, 14, 0, 10},
        {TE_KNIGHT_SPIKE, 20, 224, 231, 14, 0, 10},
        {TE_EXPLOSION, 1024, 111, 111, 28, 1, 17},
        {TE_TAR_EXPLOSION, 1024, 66, 155, 28, 0, 30},
        {TE_LAVA_SPLASH, 1024, 224, 231, 192, 0, 54},
        {TE_TELEPORT, 896, 7, 14, 39, 0, 8},
        {TE_COLOR_EXPLOSION, 512, 40, 43, 28, 1, 8},
    };
    for (size_t i = 0; i < COUNT_OF(bursts); i++) {
        take film = begin();
        take_temp(&film, bursts[i].type, v3(50, 60, 70));
        if (bursts[i].type == TE_COLOR_EXPLOSION)
            take_bytes(&film, 40, 4);
        const q_frame *frame = play(&film);
        CHECK_EQUAL(frame->particle_count, bursts[i].count);
        CHECK_EQUAL(frame->light_count, bursts[i].lights);
        CHECK(colors_within(frame, bursts[i].first_color, bursts[i].last_color));
        CHECK_NEAR(reach(frame, v3(50, 60, 70)), bursts[i].reach * 0.75, bursts[i].reach * 0.25);
        CHECK(skip(bursts[i].frames / 2)->particle_count > 0);
        CHECK(skip(bursts[i].frames / 2 + 2)->particle_count == 0);
    }
}

TEST(an_explosion_spreads_darkens_and_dims)
{
    take film = begin();
    take_snapshot(&film, 1);
    take_temp(&film, TE_EXPLOSION, v3(0, 0, 0));
    play(&film);
    CHECK_EQUAL(stage_frame(0)->lights->radius, 350);
    const q_frame *frame = skip(7);
    CHECK_NEAR(frame->lights->radius, 350 - 300 * 0.3, 0.01);
    CHECK(reach(frame, v3(0, 0, 0)) > 150 && colors_within(frame, 97, 108));
    CHECK_EQUAL(skip(5)->light_count, 0);
}

TEST(a_puff_drifts_and_falls_with_the_worlds_gravity)
{
    static const q_palette black;
    particles pool = {.palette = &black};
    particles_puff(&pool, v3(0, 0, 0), v3(2, 0, 0), 73, 1);
    const q_vec3 born = pool.shown.items->origin;
    particles_advance(&pool, 0.01f, 20000);
    particles_advance(&pool, 0.01f, 20000);
    REQUIRE(pool.shown.count == 1);
    CHECK_VECTOR(v3_sub(pool.shown.items->origin, born), 0.6, 0, -0.1);

    for (int i = 0; i < 100; i++)
        particles_explosion(&pool, born);
    CHECK_EQUAL(pool.shown.count, PARTICLES_LIMIT);
    particles_free(&pool);
}

TEST(each_trail_has_its_density_and_colors)
{
    static const int wanted[][4] = {
        {TRAIL_ROCKET, 20, 5, 109},       {TRAIL_GRENADE, 20, 3, 6},
        {TRAIL_BLOOD, 20, 67, 70},        {TRAIL_THIN_BLOOD, 10, 67, 70},
        {TRAIL_GREEN_TRACER, 20, 52, 60}, {TRAIL_ORANGE_TRACER, 20, 230, 238},
        {TRAIL_PURPLE, 20, 152, 155},
    };
    particles *pool = &stage_begin()->client->scene.particles;
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        particles_clear(pool);
        particles_trail(pool, wanted[i][0], v3(0, 0, 0), v3(60, 0, 0));
        const q_frame frame = {.particles = pool->shown.items, .particle_count = pool->shown.count};
        CHECK_EQUAL(frame.particle_count, wanted[i][1]);
        CHECK(colors_within(&frame, wanted[i][2], wanted[i][3]));
    }
}

static uint32_t rocket_particles(int frames_a_second)
{
    stage_begin();
    take film = take_begin(stage_protocols[0]);
    for (int i = 0; i < 5; i++) {
        take_snapshot(&film, 1 + i / 10.0f);
        take_entity(&film, 9, (nq_entity_state){v3(90 * i, 0, 0), .model = MODEL_ROCKET});
    }
    take_play(&film, "playdemo");
    const q_frame *frame = stage_frame(0);
    for (int i = 0; i < frames_a_second / 5; i++)
        frame = stage_frame(1.0 / frames_a_second);
    CHECK(frame->light_count == 1 && frame->lights->radius == 200);
    CHECK_NEAR(frame->lights->origin.x, 180, 0.1);
    return frame->particle_count;
}

TEST(a_rocket_glows_and_its_trail_does_not_thicken_with_the_frame_rate)
{
    CHECK_NEAR(rocket_particles(30), 66, 8);
    CHECK_NEAR(rocket_particles(2000), 66, 8);
}

TEST(effect_flags_cast_light_and_particles)
{
    take film = begin();
    const uint8_t effects[] = {NQ_EFFECT_MUZZLE_FLASH, NQ_EFFECT_BRIGHT_LIGHT, NQ_EFFECT_DIM_LIGHT,
                               NQ_EFFECT_BRIGHT_FIELD};
    for (uint32_t i = 0; i < COUNT_OF(effects); i++)
        take_entity(&film, 5 + i, (nq_entity_state){.model = MODEL_MONSTER, .effects = effects[i]});
    const q_frame *frame = play(&film);
    REQUIRE(frame->light_count == 3);
    CHECK_VECTOR(frame->lights[0].origin, 18, 0, 16);
    CHECK_NEAR(frame->lights[0].radius, 215.5, 15.5);
    CHECK_EQUAL(frame->lights[0].minimum, 32);
    CHECK_NEAR(frame->lights[1].radius, 415.5, 15.5);
    CHECK_VECTOR(frame->lights[2].origin, 0, 0, 0);
    CHECK_EQUAL(frame->particle_count, 162);
    CHECK_NEAR(reach(frame, v3(0, 0, 0)), 78, 2);
    CHECK_EQUAL(skip(2)->light_count, 1);
    CHECK_EQUAL(skip(2)->light_count, 0);
}

TEST(lights_keep_their_ids_and_give_way_when_full)
{
    lights set = {0};
    lights_add(&set, &(light_source){.owner = 4, .radius = 10, .life = 1});
    const uint32_t id = set.shown[0].id;
    lights_add(&set, &(light_source){.owner = 4, .radius = 20, .life = 1});
    CHECK(set.count == 1 && set.shown[0].id == id && set.shown[0].radius == 20);
    for (int i = 0; i < LIGHTS_LIMIT; i++)
        lights_add(&set, &(light_source){.radius = 30, .life = 2});
    CHECK(set.count == LIGHTS_LIMIT && set.shown[0].radius == 30);
}

static void take_beam(take *film, uint8_t owner, q_vec3 start, q_vec3 end)
{
    take_bytes(film, SVC_TEMP_ENTITY, TE_LIGHTNING2, owner, 0);
    nq_write_position(film->protocol, &film->out, start);
    nq_write_position(film->protocol, &film->out, end);
}

TEST(a_beam_is_a_row_of_models_that_follows_its_player)
{
    take film = begin();
    take_beam(&film, PLAYER, v3(9, 9, 9), v3(900, 0, 0));
    take_beam(&film, PLAYER, v3(9, 9, 9), v3(0, 50, 50));
    const q_frame *frame = play(&film);
    REQUIRE(frame->entity_count == 3 + 1);
    CHECK_TEXT(entity_model_name(frame->entities), "progs/bolt2.mdl");
    CHECK_VECTOR(frame->entities[0].origin, 0, 0, 0);
    CHECK_VECTOR(frame->entities[2].origin, 0, 42.43, 42.43);
    CHECK_NEAR(frame->entities[1].angles.v[PITCH], 45, 0.01);
    CHECK_NEAR(frame->entities[1].angles.v[YAW], 90, 0.01);
    CHECK_EQUAL(skip(4)->entity_count, 3 + 1);
    CHECK_EQUAL(skip(2)->entity_count, 1);
}

static double letter(const q_frame *frame, int style)
{
    return 'a' + frame->styles[style] * 256 / 22;
}

TEST(styles_step_blend_and_flatten)
{
    take film = begin();
    take_bytes(&film, SVC_LIGHT_STYLE, 0, 'm', 0, SVC_LIGHT_STYLE, 2, 'a', 'e', 0);
    take_bytes(&film, SVC_LIGHT_STYLE, 3, 'a', 'y', 0);
    take_snapshot(&film, 1.05f);
    for (int i = 0; i < 5; i++)
        take_snapshot(&film, 1.05f);
    take_play(&film, "timedemo");
    const q_frame *frame = skip(2);
    REQUIRE(frame->style_count == 4);
    CHECK(letter(frame, 0) == 'm' && frame->styles[1] == 1 && letter(frame, 3) == 'a');
    CHECK_NEAR(letter(frame, 2), 'c', 0.01);
    stage_type("r_lerplightstyles 2");
    CHECK_NEAR(letter(skip(1), 3), 'm', 0.01);
    stage_type("r_lerplightstyles 0");
    CHECK_EQUAL(letter(skip(1), 2), 'a');
    stage_type("r_flatlightstyles 1");
    CHECK_EQUAL(letter(skip(1), 3), 'm');
    stage_type("r_flatlightstyles 2");
    CHECK_EQUAL(letter(skip(1), 3), 'y');
}

TEST(fog_comes_from_the_map_the_server_and_the_console)
{
    take film = begin();
    take_snapshot(&film, 1);
    take_bytes(&film, SVC_FOG, 255, 255, 255, 255, 100, 0);
    q_fog seen = play(&film)->views->fog;
    CHECK_NEAR(seen.density, 0.05, 1e-6);
    CHECK_VECTOR(seen.color, 0.1, 0.2, 0.3);
    CHECK_NEAR(skip(11)->views->fog.density, 0.525, 0.001);

    stage_type("fog 0.25; fog 1 0 7");
    seen = skip(1)->views->fog;
    CHECK_EQUAL(seen.density, 0.25);
    CHECK_VECTOR(seen.color, 1, 0, 1);
    stage_type("fog 0.75 0 0 0 0.5");
    seen = skip(5)->views->fog;
    CHECK_NEAR(seen.density, 0.5, 0.001);
    CHECK_VECTOR(seen.color, 0.5, 0, 0.5);
}
