#include "testsuite/server/trial.h"

/* Across the visitor's way. */
#define AHEAD " 200 -64 0 216 64 128 "
/* Out of the way. It rises by 120, for good, when "gate" is fired. */
#define GATE "brush func_door -300 200 0 -284 300 128 angle=-1 targetname=gate wait=-1 speed=999\n"

static trial *visit(const char *map_text)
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

static q_vec3 origin_of(const trial *t, const char *model)
{
    const nq_entity_state *found = viewer_find(t->client, model);
    REQUIRE_THAT(found, "%s is not in view", model);
    return found->origin;
}

static bool gate_is_open(trial *t)
{
    trial_run(t, 0.25);
    return origin_of(t, "*1").z == 120;
}

static void attack(trial *t)
{
    t->client->input.buttons = NQ_BUTTON_ATTACK;
    trial_run(t, 0.05);
    t->client->input.buttons = 0;
    trial_run(t, 0.05);
}

/* ---- Doors ---- */

TEST(a_pair_of_doors_opens_on_approach_and_closes_later)
{
    trial *t = visit(HALL "brush func_door 200 0 0 216 300 128 angle=90\n"
                          "brush func_door 200 -64 0 216 0 128 angle=270 speed=400\n");
    trial_place(t, 150, 250, 25);
    trial_run(t, 3.2);
    CHECK_NEAR(origin_of(t, "*1").y, 292, 0.01);
    CHECK_NEAR(origin_of(t, "*2").y, -56, 0.01);
    trial_place(t, 0, 0, 25);
    trial_run(t, 6.5);
    CHECK(v3_is_zero(origin_of(t, "*1")) && v3_is_zero(origin_of(t, "*2")));
}

TEST(a_named_door_gives_its_hint_and_yields_to_an_attack)
{
    trial *t = visit(HALL "brush func_door" AHEAD "angle=-1 targetname=far message=Shut\n");
    trial_walk(t, 1.5);
    CHECK_NEAR(here(t).x, 184, 0.1);
    CHECK_TEXT(trial_heard(t), "Shut");
    attack(t);
    trial_walk(t, 1.5);
    CHECK(here(t).x > 240);
}

TEST(key_doors_and_doors_for_shooting_open_on_touch)
{
    trial *t = visit(HALL "brush func_door" AHEAD "angle=-1 spawnflags=16\n"
                          "brush func_door 300 -64 0 316 64 128 angle=-1 health=10\n");
    trial_walk(t, 3.5);
    CHECK(here(t).x > 400);
    trial_run(t, 6);
    CHECK_EQUAL(origin_of(t, "*1").z, 120);
    CHECK_EQUAL(origin_of(t, "*2").z, 0);
}

TEST(a_toggled_door_may_start_open)
{
    trial *t = visit(HALL "brush func_door -300 200 0 -284 300 128 angle=-1 spawnflags=33 "
                          "targetname=gate speed=999\n"
                          "brush func_button" AHEAD "target=gate wait=0.1\n");
    CHECK(gate_is_open(t));
    attack(t);
    trial_run(t, 5);
    CHECK_EQUAL(origin_of(t, "*1").z, 0);
    attack(t);
    trial_run(t, 0.5);
    CHECK(gate_is_open(t));
}

TEST(a_door_gives_way_to_a_visitor_under_it)
{
    trial *t = visit(HALL "brush func_door" AHEAD "angle=-1 targetname=far wait=0.1\n");
    attack(t);
    trial_run(t, 1.1);
    trial_place(t, 208, 0, 25);
    float lowest = 120;
    for (int i = 0; i < 50; i++) {
        trial_run(t, 0.1);
        lowest = MIN(lowest, origin_of(t, "*1").z);
    }
    CHECK(lowest >= 56 && lowest < 70);
    CHECK_EQUAL(here(t).x, 208);
}

TEST(a_secret_door_moves_in_two_stages)
{
    trial *t = visit(HALL "brush func_door_secret" AHEAD "angle=90\n");
    attack(t);
    trial_run(t, 1);
    CHECK(v3_distance(origin_of(t, "*1"), v3(16, 0, 0)) < 0.01);
    trial_run(t, 3.5);
    CHECK(v3_distance(origin_of(t, "*1"), v3(16, 128, 0)) < 0.01);
    trial_run(t, 9);
    CHECK(v3_is_zero(origin_of(t, "*1")));
}

/* ---- Lifts, trains and buttons ---- */

TEST(a_lift_carries_the_visitor_and_returns)
{
    trial *t = visit(HALL "brush func_plat 100 -64 112 228 64 128 height=112\n"
                          "box 228 -64 0 512 64 128 wall\n");
    CHECK_EQUAL(origin_of(t, "*1").z, -112);
    trial_walk(t, 0.5);
    trial_run(t, 3);
    CHECK_NEAR(here(t).z, 128 + STANDING, 0.1);
    trial_walk(t, 1);
    trial_run(t, 3);
    CHECK_NEAR(here(t).z, 128 + STANDING, 0.1);
    CHECK_EQUAL(origin_of(t, "*1").z, -112);
}

TEST(a_named_lift_waits_at_the_top)
{
    trial *t = visit(HALL "brush func_plat -228 -64 0 -100 64 128 targetname=gate\n"
                          "brush trigger_once" AHEAD "target=gate\n");
    trial_run(t, 4);
    CHECK_EQUAL(origin_of(t, "*1").z, 0);
    trial_walk(t, 2);
    CHECK_EQUAL(origin_of(t, "*1").z, -120);
}

TEST(a_train_takes_its_rider_along_the_path)
{
    trial *t = visit(HALL "brush func_train 300 300 0 364 364 16 target=a\n"
                          "entity path_corner 100 0 50 targetname=a target=b\n"
                          "entity path_corner 300 0 50 targetname=b target=c wait=1\n"
                          "entity path_corner 300 200 100 targetname=c target=a wait=-1\n");
    trial_place(t, 150, 32, 91);
    trial_run(t, 6);
    CHECK(v3_equal(origin_of(t, "*1"), v3(0, -100, 100)));
    CHECK_NEAR(here(t).x, 321, 2);
    CHECK_NEAR(here(t).y, 232, 0.5);
    CHECK_NEAR(here(t).z, 116 + STANDING, 0.1);
}

TEST(a_button_lights_up_and_fires)
{
    trial *t = visit(HALL GATE "brush func_button" AHEAD "target=gate\n");
    CHECK(!gate_is_open(t));
    trial_walk(t, 1.1);
    CHECK(gate_is_open(t));
    CHECK_EQUAL(viewer_find(t->client, "*2")->frame, 1);
    trial_place(t, 0, 0, 25);
    trial_run(t, 2);
    CHECK(viewer_find(t->client, "*2")->frame == 0 && v3_is_zero(origin_of(t, "*2")));
}

/* ---- Triggers ---- */

TEST(triggers_fire_once_or_after_each_wait)
{
    trial *t = visit(HALL "brush trigger_once" AHEAD "message=o\n"
                          "brush trigger_multiple" AHEAD "message=m wait=1\n"
                          "brush trigger_multiple" AHEAD "message=x angle=180\n"
                          "brush trigger_multiple" AHEAD "message=y spawnflags=1\n");
    CHECK(!viewer_find(t->client, "*1"));
    trial_place(t, 208, 0, 25);
    trial_run(t, 2.5);
    CHECK_TEXT(trial_heard(t), "ommm");
}

TEST(a_relay_delays_kills_and_survives_a_ring)
{
    trial *t = visit(HALL GATE "brush func_wall 0 200 0 64 264 64 targetname=doomed\n"
                               "brush trigger_once" AHEAD "target=ring health=1\n"
                               "entity trigger_relay 0 0 99 targetname=ring target=ring\n"
                               "entity trigger_relay 0 0 99 targetname=ring target=gate "
                               "killtarget=doomed delay=1\n");
    attack(t);
    CHECK(!gate_is_open(t) && viewer_find(t->client, "*2"));
    trial_run(t, 1);
    CHECK(gate_is_open(t) && !viewer_find(t->client, "*2"));
}

TEST(a_secret_is_counted)
{
    trial *t = visit(HALL "brush trigger_secret" AHEAD "\n");
    CHECK_EQUAL(t->client->level.stats[STAT_TOTAL_SECRETS], 1);
    trial_walk(t, 1);
    CHECK_EQUAL(t->client->received[SVC_FOUND_SECRET], 1);
    CHECK_CONTAINS(trial_heard(t), "secret");
}

TEST(a_teleporter_moves_and_turns_the_visitor)
{
    trial *t =
        visit(HALL "brush trigger_teleport" AHEAD "target=there\n"
                   "entity info_teleport_destination -300 -300 0 targetname=there angle=90\n");
    trial_place(t, 208, 0, 25);
    trial_run(t, 1);
    CHECK_NEAR(here(t).x, -300, 0.01);
    CHECK(here(t).y > -280);
    CHECK_EQUAL(t->client->input.aim.v[YAW], 90);
    CHECK_EQUAL(t->client->received[SVC_TEMP_ENTITY], 2);
}

TEST(wind_lifts_the_visitor)
{
    trial *t = visit(HALL "brush trigger_push" AHEAD "angle=-1 speed=50\n");
    trial_place(t, 208, 0, 25);
    trial_run(t, 0.4);
    CHECK(here(t).z > 180);
}

TEST(lights_are_styled_and_switched)
{
    trial *t = visit(HALL "brush trigger_once" AHEAD "target=lamp\n"
                          "entity light 0 0 99 targetname=lamp style=32 spawnflags=1\n");
    CHECK_TEXT(t->client->level.styles[0], "m");
    CHECK_TEXT(t->client->level.styles[4], "mamamamamama");
    CHECK_TEXT(t->client->level.styles[32], "a");
    trial_walk(t, 1);
    CHECK_TEXT(t->client->level.styles[32], "m");
}

/* ---- Scenery and exhibits ---- */

TEST(walls_block_and_illusions_do_not)
{
    trial *t = visit(HALL "brush func_illusionary 100 -64 0 116 64 128 alpha=0.5\n"
                          "brush func_episodegate 150 -64 0 166 64 128 spawnflags=1\n"
                          "brush func_bossgate" AHEAD "\n"
                          "brush func_wall 300 -64 0 316 64 128\n");
    CHECK_EQUAL(t->client->level.static_count, 1);
    CHECK_NEAR(nq_decode_alpha(t->client->level.last_static.alpha), 0.5, 0.01);
    trial_walk(t, 1);
    CHECK_NEAR(here(t).x, 184, 0.1);
    attack(t);
    trial_walk(t, 1);
    attack(t);
    trial_walk(t, 0.5);
    CHECK_NEAR(here(t).x, 284, 0.1);
}

TEST(what_the_map_would_remove_yields_to_an_attack)
{
    trial *t = visit(HALL "brush func_wall" AHEAD "targetname=doomed\n"
                          "brush func_door 300 -64 0 302 64 128 targetname=doomed\n"
                          "entity trigger_relay 0 0 99 killtarget=doomed\n");
    attack(t);
    CHECK(!viewer_find(t->client, "*1") && viewer_find(t->client, "*2"));
    attack(t);
    CHECK(!viewer_find(t->client, "*2"));
}

TEST(exhibits_stand_in_place_and_missing_ones_are_left_out)
{
    trial *t = trial_begin();
    trial_add_model("progs/dog.mdl");
    trial_add_model("progs/armor.mdl");
    trial_add_model("progs/flame2.mdl");
    trial_add_model("progs/own.mdl");
    trial_play(t, HALL "entity monster_dog 100 0 99\nentity item_armor2 200 0 99\n"
                       "entity light_flame_large_yellow 0 99 99\n"
                       "entity misc_model 0 -99 99 model=progs/own.mdl frame=2\n"
                       "entity monster_ogre 300 0 99\nentity light_globe 0 0 99\n"
                       "entity misc_model 0 0 99 model=progs/none.mdl\n");
    CHECK_TEXT(trial_log(), "");
    CHECK_NEAR(origin_of(t, "progs/dog.mdl").z, STANDING, 0.01);
    CHECK_EQUAL(viewer_find(t->client, "progs/armor.mdl")->skin, 1);
    CHECK_EQUAL(origin_of(t, "progs/own.mdl").z, 99);
    CHECK(t->client->level.static_count == 1 && t->client->level.last_static.frame == 1);

    uint32_t frames_seen = 0;
    for (int i = 0; i < 20; i++) {
        trial_walk(t, 0.07);
        frames_seen |= 1u << (viewer_find(t->client, "progs/dog.mdl")->frame - 69);
    }
    CHECK_EQUAL(frames_seen, (1 << 9) - 1);
    CHECK(here(t).x > 350);
}

TEST(exhibits_fire_their_targets_once_when_touched_or_attacked)
{
    trial *t = visit(HALL GATE "entity trigger_counter 0 0 99 targetname=all target=gate count=3\n"
                               "entity item_key1 -100 0 30 target=all\n"
                               "entity monster_army 300 0 30 target=all\n"
                               "entity monster_wizard 0 300 40 target=all\n");
    attack(t);
    attack(t);
    CHECK_TEXT(trial_heard(t), "Two more to go.");
    trial_place(t, -100, 0, 25);
    CHECK(!gate_is_open(t));
    trial_place(t, 0, 300, 25);
    CHECK(gate_is_open(t));
}

TEST(waiting_monsters_are_teleported_in)
{
    trial *t = trial_begin();
    trial_add_model("progs/knight.mdl");
    trial_play(t,
               HALL "room 2048 -64 0 2176 64 128 wall\nentity monster_knight 2100 0 30\n"
                    "entity info_teleport_destination -200 0 50 targetname=there\n"
                    "brush trigger_teleport 2048 -64 0 2176 64 128 target=there targetname=call\n"
                    "brush trigger_once" AHEAD "target=call\n");
    trial_run(t, 0.25);
    CHECK(!viewer_find(t->client, "progs/knight.mdl"));
    trial_walk(t, 1.5);
    CHECK(v3_distance(origin_of(t, "progs/knight.mdl"), v3(-200, 0, 24)) < 0.1);
}

TEST(unknown_classes_take_one_line)
{
    visit(HALL "entity monster_gug 0 0 99 wings=2\nentity monster_gug 0 0 99\n"
               "entity func_new 0 0 99\nentity random 0 0 99\nentity ambient_drip 0 0 99\n");
    CHECK_TEXT(trial_log(), "Entities that the game does not know: 4, such as \"monster_gug\", "
                            "\"func_new\", \"random\"\n");
}

/* ---- Exits and dangers ---- */

TEST(an_exit_says_if_its_map_is_missing)
{
    trial *t = visit(HALL "brush trigger_changelevel" AHEAD "map=next\n");
    trial_walk(t, 1);
    CHECK_CONTAINS(trial_heard(t), "\"next\",\nwhich is not installed");
    CHECK_TEXT(server_map(t->server), "test");

    trial_add_map("next", HALL);
    trial_place(t, 208, 0, 25);
    trial_run(t, 2);
    CHECK_TEXT(server_map(t->server), "next");
    CHECK_EQUAL(here(t).x, 0);
}

TEST(an_intermission_waits_for_a_button)
{
    trial *t = visit(HALL "brush trigger_setskill 100 -64 0 116 64 128 message=2\n"
                          "brush trigger_changelevel" AHEAD "map=next\n"
                          "entity info_intermission -100 -100 200 mangle=\"45 90 0\"\n");
    trial_add_map("next", HALL);
    trial_walk(t, 3);
    CHECK_EQUAL(t->client->received[SVC_INTERMISSION], 1);
    CHECK(v3_equal(here(t), v3(-100, -100, 200)) && v3_equal(t->client->input.aim, v3(45, 90, 0)));
    CHECK_TEXT(server_map(t->server), "test");
    attack(t);
    CHECK_TEXT(server_map(t->server), "next");
    CHECK_EQUAL(cvar_find(t->host->cvars, "skill")->value, 2);
}

TEST(dangers_send_the_visitor_back)
{
    static const char *const maps[] = {
        HALL "box 150 -64 0 250 64 16 *lava\n",
        HALL "box 150 -64 0 250 64 16 sky1\n",
        HALL "brush trigger_hurt" AHEAD "dmg=1000\n",
        HALL "brush func_door 150 -64 100 250 64 256 angle=-2 wait=-1\n",
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        trial *t = visit(maps[i]);
        trial_place(t, 208, 0, 42);
        t->client->input.aim.v[PITCH] = -80;
        attack(t);
        trial_run(t, 3);
        CHECK_CONTAINS(trial_heard(t), "Back to the start");
        CHECK(here(t).x == 0 && t->client->level.stats[STAT_HEALTH] == 100);
    }
}

TEST(kill_leads_to_the_start)
{
    trial *t = visit(HALL);
    trial_walk(t, 1);
    trial_command(t, "kill");
    CHECK_EQUAL(here(t).x, 0);
}
