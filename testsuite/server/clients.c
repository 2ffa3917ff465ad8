#include "testsuite/server/trial.h"

#define THING "progs/thing.spr"

static const nq_entity_state *entity_in_view(const trial *t, uint32_t number)
{
    REQUIRE_THAT(t->client->level.in_view[number], "entity %u is not in view", number);
    return &t->client->level.entities[number];
}

static int count_in_view(const trial *t)
{
    int count = 0;
    for (int i = 0; i < VIEWER_ENTITIES; i++)
        count += t->client->level.in_view[i];
    return count;
}

TEST(each_protocol_carries_what_it_can)
{
    static const struct {
        const char *version;
        float x, alpha, scale;
        int frame;
    } cases[] = {
        {"15", 100.25f, 1, 1, 44}, {"666", 100.25f, 0.5f, 1, 300}, {"999", 100.3f, 0.5f, 3, 300}};
    trial *t = trial_begin_probe();
    trial_add_map("test", HALL "entity thing 100.3 0 50 alpha=0.5 scale=3 frame=300\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trial_set(t, "sv_protocol", cases[i].version);
        trial_start(t, "test");
        const nq_entity_state *thing = entity_in_view(t, 3);
        CHECK_EQUAL(t->client->level.protocol.version, strtol(cases[i].version, NULL, 10));
        CHECK_NEAR(thing->origin.x, cases[i].x, 0.001);
        CHECK_NEAR(nq_decode_alpha(thing->alpha), cases[i].alpha, 0.01);
        CHECK_EQUAL(nq_decode_scale(thing->scale), cases[i].scale);
        CHECK_EQUAL(thing->frame, cases[i].frame);
    }
    trial_set(t, "sv_protocol", "28");
    CHECK(!server_start(t->server, "test", &t->error));
    CHECK_CONTAINS(t->error.text, "sv_protocol");
}

TEST(the_games_messages_arrive)
{
    trial *t = trial_begin_probe();
    trial_play(t, HALL "entity speaker 0 0 99\n");
    trial_run(t, 0.5);
    const viewer *client = t->client;
    CHECK_TEXT(trial_heard(t), "all hear\none hears\nin the middle\nbf\nwritten\n");
    CHECK_TEXT(client->level.styles[70], "az");
    CHECK_CONTAINS(trial_log(), "no light style 300");
    static const nq_svc once[] = {SVC_SOUND, SVC_STATIC_SOUND, SVC_PARTICLE, SVC_TEMP_ENTITY,
                                  SVC_DAMAGE};
    for (size_t i = 0; i < COUNT_OF(once); i++)
        CHECK_EQUAL(client->received[once[i]], 1);
    CHECK_EQUAL(client->level.stats[40], -100000);
    CHECK_EQUAL(client->frags[5], -300);
    CHECK_EQUAL(client->input.aim.v[YAW], 45);
    CHECK_EQUAL(client->level.stats[STAT_CELLS], 1000);
    CHECK_EQUAL(client->level.stats[STAT_WEAPON_FRAME], 300);
    CHECK_TEXT(client->level.models[client->level.stats[STAT_WEAPON]], THING);
    CHECK_EQUAL(client->level.items, 1 << 28);
}

TEST(a_long_signon_is_split)
{
    trial *t = trial_begin_probe();
    trial_play(t, HALL "entity many_statics 0 0 99\n");
    CHECK_EQUAL(t->client->level.static_count, 5000);
    CHECK_EQUAL(t->client->level.last_static.frame, 4999);
    CHECK(t->client->largest_reliable < 8000);
}

TEST(only_what_may_be_seen_is_sent)
{
    trial *t = trial_begin_probe();
    trial_play(t, HALL "room 2048 -64 0 2176 64 128 wall\nentity thing 100 0 64\n"
                       "entity thing 2100 0 64\nentity thing 100 0 64 alpha=-1\n");
    CHECK(t->client->level.in_view[3] && count_in_view(t) == 2);
    trial_place(t, 2100, 0, 32);
    CHECK(t->client->level.in_view[4] && count_in_view(t) == 2);
}

TEST(a_muzzle_flash_is_sent_once_at_any_frame_rate)
{
    trial *t = trial_begin_probe();
    t->frame_rate = 10;
    trial_play(t, HALL "entity flasher 100 0 64\n");
    int flashes = 0;
    for (int i = 0; i < 10; i++) {
        trial_run(t, 0.1);
        flashes += (entity_in_view(t, 3)->effects & NQ_EFFECT_MUZZLE_FLASH) != 0;
    }
    CHECK_EQUAL(flashes, 1);
    CHECK_EQUAL(entity_in_view(t, 3)->effects, NQ_EFFECT_DIM_LIGHT);
}

TEST(skill_and_deathmatch_choose_the_entities)
{
    static const struct {
        const char *skill, *deathmatch, *coop;
        uint8_t absent;
    } cases[] = {{"0", "0", "0", 0}, {"0.6", "0", "0", 1}, {"2", "0", "0", 2},
                 {"9", "0", "0", 2}, {"1", "1", "0", 3},   {"1", "1", "1", 1}};
    trial *t = trial_begin_probe();
    trial_add_map("test", HALL "entity thing 99 0 9 spawnflags=256 skin=0\n"
                               "entity thing 99 0 9 spawnflags=512 skin=1\n"
                               "entity thing 99 0 9 spawnflags=1024 skin=2\n"
                               "entity thing 99 0 9 spawnflags=2048 skin=3\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trial_set(t, "skill", cases[i].skill);
        trial_set(t, "deathmatch", cases[i].deathmatch);
        trial_set(t, "coop", cases[i].coop);
        trial_start(t, "test");
        CHECK_EQUAL(count_in_view(t), 4);
        for (uint32_t number = 3; number < 6; number++)
            CHECK(entity_in_view(t, number)->skin != cases[i].absent);
    }
}

TEST(a_press_between_ticks_is_not_lost)
{
    trial *t = trial_begin_probe();
    trial_play(t, HALL);
    t->frame_rate = 1000;
    t->client->input = (viewer_input){.buttons = NQ_BUTTON_ATTACK | NQ_BUTTON_JUMP, .impulse = 9};
    trial_run(t, 0.001);
    t->client->input.buttons = 0;
    trial_run(t, 0.1);
    const int32_t *stats = t->client->level.stats;
    CHECK(stats[STAT_SHELLS] == 1 && stats[STAT_NAILS] == 1 && stats[STAT_ROCKETS] == 9);
}

TEST(a_level_change_keeps_what_players_carry)
{
    trial *t = trial_begin_probe();
    trial_add_map("next", HALL "{ \"classname\" \"worldspawn\" \"message\" \"The next\" }\n");
    trial_play(t, HALL "entity leaver 0 0 99 message=next\n");
    trial_command(t, "give h 42");
    trial_run(t, 0.6);
    const viewer_level *level = &t->client->level;
    CHECK_TEXT(server_map(t->server), "next");
    CHECK_TEXT(level->title, "The next");
    CHECK_CONTAINS(trial_heard(t), "reconnect\n");
    CHECK(!t->failed && level->stats[STAT_HEALTH] == 42 && level->items == 2u << 28);

    trial_command(t, "give h 7");
    CHECK(server_restart(t->server, &t->error));
    trial_run(t, 0.1);
    CHECK_EQUAL(level->stats[STAT_HEALTH], 42);

    CHECK(!server_change_level(t->server, "none", &t->error));
    CHECK_CONTAINS(t->error.text, "maps/none.bsp");
    CHECK_TEXT(server_map(t->server), "next");
    trial_start(t, "next");
    CHECK(t->client->level.stats[STAT_HEALTH] == 100 && t->client->level.items == 0);
}

TEST(a_maps_name_stays_a_name)
{
    trial *t = trial_begin_probe();
    trial_play(t, HALL "entity leaver 0 0 99 message=\"x;temp1 5\\ntemp1 5\"\n");
    trial_run(t, 0.6);
    CHECK_CONTAINS(t->error.text, "x;temp1 5");
    CHECK_EQUAL(cvar_find(t->host->cvars, "temp1")->value, 0);
}

TEST(pausing_stops_the_clock)
{
    trial *t = trial_begin_probe();
    trial_play(t, HALL);
    const double start = server_time(t->server);
    trial_command(t, "pause");
    trial_run(t, 1);
    CHECK(t->client->level.paused);
    trial_command(t, "pause");
    server_pause(t->server, true);
    trial_run(t, 1);
    CHECK(!t->client->level.paused);
    CHECK_EQUAL(server_time(t->server), start);

    server_pause(t->server, false);
    CHECK(server_advance(t->server, 60, &t->error));
    CHECK_NEAR(server_time(t->server), start + 0.1, 1e-6);
}

TEST(cheats)
{
    trial *t = trial_begin_probe();
    trial_play(t, HALL);
    trial_command(t, "god");
    trial_command(t, "god");
    trial_command(t, "notarget 1");
    trial_command(t, "give 3");
    trial_command(t, "give a 200");
    trial_command(t, "fly");
    CHECK_TEXT(trial_heard(t), "god ON\ngod OFF\nnotarget ON\nfly ON\n");
    CHECK_EQUAL(t->client->level.items, 1 << 1 | 1 << 15);
    CHECK_EQUAL(t->client->level.stats[STAT_ARMOR], 200);
    t->client->input.up = 200;
    trial_run(t, 1);
    CHECK(viewer_origin(t->client).z > 40);

    t->client->input.up = 0;
    trial_command(t, "setpos 400 0 100 0 0 0");
    trial_walk(t, 1);
    CHECK_NEAR(viewer_origin(t->client).x, 720, 0.1);

    trial_set(t, "deathmatch", "1");
    trial_start(t, "test");
    trial_command(t, "noclip");
    trial_command(t, "spawn");
    trial_command(t, "quit");
    CHECK_TEXT(trial_heard(t), "\"noclip\" cannot be used now\n\"spawn\" cannot be used now\n"
                               "The server has no command \"quit\"\n");
}

TEST(players_see_and_hear_each_other)
{
    trial *t = trial_begin_probe();
    trial_set(t, "maxplayers", "2");
    trial_play(t, HALL);
    viewer *second = trial_join(t);
    CHECK(!server_connect_local(t->server, &t->error));
    CHECK_CONTAINS(t->error.text, "full");

    viewer_command(second, "name \"A very long name indeed\"");
    viewer_command(second, "color 4 99");
    viewer_command(second, "say hello there");
    viewer_command(second, "kill");
    trial_run(t, 0.1);
    CHECK_TEXT(t->client->names[1], "A very long nam");
    CHECK(t->client->colors[1] == (4 << 4 | 13) && t->client->frags[1] == -1);
    CHECK_TEXT(trial_heard(t), "\1A very long nam: hello there\n");
    CHECK_EQUAL(entity_in_view(t, 2)->colormap, 2);

    t->client->input.aim.v[YAW] = 90;
    trial_walk(t, 1);
    CHECK_NEAR(viewer_origin(t->client).y, 32, 0.1);

    nq_link_send(second->link, NQ_RELIABLE, (q_bytes){(const uint8_t[]){CLC_DISCONNECT}, 1});
    trial_run(t, 0.1);
    CHECK(second->closed && !t->client->closed);
    CHECK_TEXT(trial_heard(t), "A very long nam left\n");
    CHECK_TEXT(t->client->names[1], "");
}

TEST(a_client_that_sends_nonsense_is_dropped)
{
    static const uint8_t messages[][3] = {{99}, {CLC_MOVE, 1, 2}, {CLC_COMMAND, 'g', 'o'}};
    trial *t = trial_begin_probe();
    trial_add_map("test", HALL);
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        trial_start(t, "test");
        nq_link_send(t->client->link, NQ_RELIABLE, (q_bytes){messages[i], sizeof messages[i]});
        trial_run(t, 0.1);
        CHECK(t->client->closed && !t->failed && server_map(t->server));
    }
    CHECK_CONTAINS(trial_log(), "sent a bad message");
}
