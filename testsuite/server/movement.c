#include "testsuite/server/trial.h"

static trial *walk_in(const char *map_text)
{
    trial *t = trial_begin();
    trial_play(t, map_text);
    trial_run(t, 0.25);
    return t;
}

static q_vec3 here(const trial *t)
{
    return viewer_origin(t->client);
}

TEST(running_reaches_top_speed_and_friction_ends_it)
{
    trial *t = walk_in(HALL);
    CHECK(t->client->level.on_ground);
    CHECK_NEAR(here(t).z, STANDING, 0.001);
    trial_walk(t, 0.5);
    const float before = here(t).x;
    trial_walk(t, 0.5);
    CHECK_NEAR(here(t).x - before, 160, 0.1);
    trial_run(t, 1);
    const float rest = here(t).x;
    trial_run(t, 0.5);
    CHECK_EQUAL(here(t).x, rest);
    CHECK_NEAR(rest - before - 160, 63, 2);
}

TEST(a_slanting_run_slides_along_a_wall_into_the_corner)
{
    trial *t = walk_in(HALL);
    t->client->input.aim.v[YAW] = 30;
    trial_walk(t, 7);
    CHECK_NEAR(here(t).x, 496, 0.05);
    CHECK_NEAR(here(t).y, 496, 0.05);
}

TEST(steps_of_18_are_climbed_and_no_higher)
{
    trial *t = walk_in(HALL "box 100 -99 0 512 99 18 wall\nbox 200 -99 0 512 99 36 wall\n"
                            "box 300 -99 0 512 99 55 wall\n");
    trial_walk(t, 2);
    CHECK_NEAR(here(t).x, 284, 0.05);
    CHECK_NEAR(here(t).z, 36 + STANDING, 0.01);
}

TEST(a_held_jump_is_one_jump)
{
    trial *t = walk_in(HALL);
    t->client->input.buttons = NQ_BUTTON_JUMP;
    float peak = 0;
    for (int tick = 0; tick < SERVER_TICK_RATE; tick++) {
        trial_run(t, 1.0 / SERVER_TICK_RATE);
        peak = MAX(peak, here(t).z);
    }
    CHECK_NEAR(peak - STANDING, 43.7, 0.1);
    CHECK(t->client->level.on_ground);
}

#define POOL_AND_STAIRS                                                                            \
    "room -300 -300 0 400 300 256 wall\nentity info_player_start 0 0 24\n"                         \
    "room 100 -200 -200 300 200 0 wall\nbox 100 -200 -200 300 200 -16 *water\n"                    \
    "box -300 -300 0 -100 300 16 wall\nbox -300 -300 0 -150 300 32 wall\n"                         \
    "box -300 -300 0 -200 100 48 wall\n"

/* Up stairs, along a wall, two jumps, a dive, and a leap out of the water. Each input lasts half a
 * second; the places are where QuakeSpasm 0.95.1 had the player after it, with the same game. */
TEST(the_path_is_quakespasms_at_any_frame_rate)
{
    static const struct {
        int forward, side, up;
        bool jump;
        q_vec3 place;
    } course[] = {
        {-400, 0, 0, false, {{-143.68f, 0.00f, 56.03f}}},
        {-400, 100, 0, false, {{-283.97f, -23.93f, 72.03f}}},
        {-200, 350, 0, true, {{-283.97f, -83.59f, 104.25f}}},
        {400, -350, 0, false, {{-190.54f, -42.96f, 72.03f}}},
        {400, 0, 0, true, {{-47.28f, 48.12f, 104.25f}}},
        {400, 0, 0, false, {{101.95f, 128.43f, 24.03f}}},
        {0, 0, 0, false, {{180.60f, 146.19f, -40.18f}}},
        {0, 0, -200, false, {{193.01f, 148.99f, -106.12f}}},
        {200, 0, 200, true, {{261.36f, 149.10f, -56.12f}}},
        {400, 0, 0, true, {{283.97f, 149.10f, 23.59f}}},
        {400, 0, 0, true, {{303.91f, 149.10f, 24.03f}}},
        {400, 0, 0, true, {{383.97f, 149.10f, 24.03f}}},
    };
    static const double rates[] = {30, SERVER_TICK_RATE, 1000};
    trial *t = trial_begin();
    trial_add_map("test", POOL_AND_STAIRS);
    for (size_t rate = 0; rate < COUNT_OF(rates); rate++) {
        t->frame_rate = rates[rate];
        trial_start(t, "test");
        trial_run(t, 0.5);
        for (size_t i = 0; i < COUNT_OF(course); i++) {
            t->client->input = (viewer_input){.forward = course[i].forward,
                                              .side = course[i].side,
                                              .up = course[i].up,
                                              .buttons = course[i].jump ? NQ_BUTTON_JUMP : 0};
            trial_run(t, 0.5);
            CHECK_NEAR(v3_distance(here(t), course[i].place), 0, 0.02);
            CHECK_EQUAL(t->client->level.in_water, course[i].place.z < 0);
        }
    }
}
