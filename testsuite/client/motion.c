/* Interpolation of places and poses. */
#include "testsuite/client/stage.h"

enum { THING = 7 };

/* Plays two snapshots, `gap` apart from time 1, and then the second again for a second. The first
 * frame has been shown on return. */
static void play(nq_entity_state first, nq_entity_state second, float gap, const char *settings)
{
    stage_begin();
    take film = take_begin(stage_protocols[2]);
    take_snapshot(&film, 1);
    take_entity(&film, THING, first);
    for (int i = 1; i * gap <= 1; i++) {
        take_snapshot(&film, 1 + i * gap);
        take_entity(&film, THING, second);
    }
    stage_type(settings);
    take_play(&film, "playdemo");
    REQUIRE(stage_frame(0)->time == 1);
}

static q_entity after(double seconds)
{
    const q_entity *shown = frame_entity(stage_frame(seconds), THING);
    REQUIRE(shown);
    return *shown;
}

static const nq_entity_state start = {.angles = {{0, 170, 0}}, .model = MODEL_MONSTER};
static const nq_entity_state moved = {{{40, 0, 0}}, {{0, -170, 0}}, MODEL_MONSTER, .frame = 1};

TEST(places_blend_between_messages_and_turn_the_short_way)
{
    play(start, moved, 0.0625f, "");
    const q_entity quarter = after(0.0625 / 4);
    CHECK_NEAR(quarter.origin.x, 10, 0.01);
    CHECK_NEAR(quarter.angles.v[YAW], 175, 0.01);
    CHECK_EQUAL(after(0.0625).origin.x, 40);
}

TEST(cl_nolerp_and_teleports_snap)
{
    play(start, moved, 0.0625f, "cl_nolerp 1");
    CHECK_EQUAL(after(0.01).origin.x, 40);
    play(start, (nq_entity_state){{{0, 101, 0}}, .model = MODEL_MONSTER}, 0.0625f, "");
    CHECK_EQUAL(after(0.01).origin.y, 101);
}

TEST(steps_and_poses_take_a_tenth_of_a_second)
{
    nq_entity_state stepped = moved;
    stepped.steps = true;
    play(start, stepped, 1 / 64.0f, "");
    const q_entity halfway = after(0.05);
    CHECK_NEAR(halfway.origin.x, 20, 0.01);
    CHECK(halfway.frame == 1 && halfway.previous_frame == 0);
    CHECK_NEAR(halfway.previous_weight, 0.5, 0.001);
    const q_entity done = after(0.06);
    CHECK(done.origin.x == 40 && done.previous_weight == 0);

    play(start, stepped, 1 / 64.0f, "r_lerpmove 0; r_lerpmodels 0");
    const q_entity snapped = after(0.01);
    CHECK(snapped.origin.x == 40 && snapped.previous_weight == 0);

    stepped.has_interval = true;
    stepped.interval = 51;
    play(start, stepped, 1 / 64.0f, "");
    const q_entity slow = after(0.05);
    CHECK_NEAR(slow.origin.x, 10, 0.01);
    CHECK_NEAR(slow.previous_weight, 0.75, 0.001);
}

TEST(poses_snap_for_listed_models_flashes_and_new_models)
{
    const nq_entity_state flame = {.model = MODEL_FLAME}, next = {.model = MODEL_FLAME, .frame = 1};
    play(flame, next, 0.0625f, "");
    CHECK_EQUAL(after(0.02).previous_weight, 0);
    stage_type("r_nolerp_list progs/flame.md");
    CHECK_NEAR(after(0.02).previous_weight, 0.6, 0.001);

    nq_entity_state firing = moved;
    firing.effects = NQ_EFFECT_MUZZLE_FLASH;
    play(start, firing, 0.0625f, "");
    CHECK_EQUAL(after(0.02).previous_weight, 0);
    stage_type("r_lerpmodels 2");
    CHECK_NEAR(after(0.02).previous_weight, 0.6, 0.001);

    play(flame, moved, 0.0625f, "");
    CHECK_EQUAL(after(0.02).previous_weight, 0);
}

TEST(flames_ignore_light_only_without_overbright)
{
    const nq_entity_state flame = {.model = MODEL_FLAME};
    play(flame, flame, 0.0625f, "set gl_fullbrights 1; set gl_overbright_models 1");
    CHECK(!(after(0).flags & Q_ENTITY_FULLBRIGHT));
    stage_type("set gl_overbright_models 0");
    CHECK(after(0).flags & Q_ENTITY_FULLBRIGHT);
}

TEST(items_spin_and_sprites_get_a_phase)
{
    play((nq_entity_state){.model = MODEL_ITEM}, (nq_entity_state){.model = MODEL_SPRITE}, 0.1f,
         "");
    CHECK_NEAR(after(0).angles.v[YAW], 100, 0.01);
    const float phase = after(0.05).phase;
    CHECK(phase > 0 && phase < 1 && after(0.1).phase == phase);
}

TEST(one_that_comes_back_does_not_slide_from_where_it_left)
{
    stage_begin();
    take film = take_begin(stage_protocols[0]);
    take_snapshot(&film, 1);
    take_entity(&film, THING, start);
    take_snapshot(&film, 1.0625f);
    take_snapshot(&film, 1.125f);
    take_entity(&film, THING, moved);
    take_play(&film, "playdemo");
    stage_frame(0);
    CHECK(!frame_entity(stage_frame(0.05), THING));
    const q_entity back = after(0.02);
    CHECK(back.origin.x == 40 && back.previous_weight == 0);
}

TEST(a_falling_monster_moves_evenly)
{
    stage_begin();
    take film = take_begin(stage_protocols[0]);
    for (int i = 0; i < 20; i++) {
        take_snapshot(&film, 1 + i / 64.0f);
        take_entity(&film, THING,
                    (nq_entity_state){v3(0, 0, -4 * i), .model = MODEL_MONSTER, .steps = true});
    }
    take_play(&film, "playdemo");
    stage_frame(0);
    const float height = after(2 / 64.0).origin.z;
    for (int i = 1; i < 16; i++)
        CHECK_NEAR(after(1 / 256.0).origin.z, height - i, 0.01);
}
