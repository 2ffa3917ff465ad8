/* The client joined to the local server, which runs the explore game. */
#include "testsuite/client/stage.h"

static const q_frame *run_for(double seconds, int frames_a_second)
{
    for (int i = 1; i < seconds * frames_a_second; i++)
        stage_frame(1.0 / frames_a_second);
    return stage_frame(1.0 / frames_a_second);
}

static const q_frame *run(const char *commands)
{
    stage_type(commands);
    return run_for(0.5, 50);
}

static engine *begin(void)
{
    engine *game = stage_begin();
    REQUIRE_THAT(run("cl_bob 0; map room")->view_count == 1, "%s", stage_output());
    return game;
}

TEST(walking_looks_even_at_any_frame_rate)
{
    static const int rates[] = {30, 72, 100, 1000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        begin();
        run("setpos -220 0 -232 0 0 0; noclip 0");
        float x = run("+forward")->views->origin.x;
        for (int frame = 0; frame < rates[i] / 5; frame++) {
            const float next = stage_frame(1.0 / rates[i])->views->origin.x;
            /* Positions are sent in 16ths of a unit. */
            CHECK_NEAR((next - x) * rates[i], 200, SERVER_TICK_RATE / 16.0);
            x = next;
        }
    }
}

TEST(the_mouse_turns_the_view_at_once_and_steers)
{
    begin();
    run("sensitivity 1; m_yaw 1");
    CHECK_EQUAL(stage_frame_with(0, (input_state){.mouse_x = -90})->views->angles.v[YAW], 90);
    const q_vec3 reached = run("+forward")->views->origin;
    CHECK(reached.y > 50 && fabsf(reached.x) < 1);
}

TEST(the_console_and_pause_hold_the_game)
{
    begin();
    double time = run("toggleconsole")->time;
    CHECK_EQUAL(run("")->time, time);
    CHECK_NEAR(run("toggleconsole")->time, time + 0.5, 0.001);
    time = run("pause")->time;
    CHECK_CONTAINS(frame_text(run("")), "PAUSED");
    CHECK_EQUAL(run("")->time, time);
    CHECK(run("pause")->time > time + 0.4);
}

TEST(levels_change_restart_and_end)
{
    const engine *game = begin();
    CHECK_TEXT((const char *)run("changelevel roof")->views->world, "maps/roof.bsp");
    CHECK(run("+forward")->views->origin.x > 50);
    CHECK_NEAR(run("-forward; restart")->views->origin.x, 0, 1);
    CHECK_EQUAL(run("reconnect")->view_count, 1);

    stage_output();
    CHECK_EQUAL(run("map nowhere; changelevel nowhere")->view_count, 1);
    CHECK_CONTAINS(stage_output(), "maps/nowhere.bsp");
    CHECK_EQUAL(run("disconnect; restart; god")->view_count, 0);
    CHECK(!server_map(game->server));
    CHECK_CONTAINS(stage_output(), "restart: no game is running\ngod: no game is running\n");
}

TEST(commands_reach_the_server)
{
    begin();
    run("name \"a;god\"; say hello; cmd noclip; setpos 10 20 30 0 45 0; color 4 99; color");
    const char *output = stage_output();
    CHECK_CONTAINS(output, "a;god: hello");
    CHECK_CONTAINS(output, "color is 4 13");
    CHECK(!strstr(output, "god ON"));
    run("viewpos; maps oof");
    CHECK_TEXT(stage_output(), "Viewpos: (10 20 30) 0 45 0\n  roof\n1 found\n");
}

TEST(a_map_is_ready_for_the_commands_that_follow_it)
{
    stage_begin();
    stage_type("map room; setpos 10 20 30");
    CHECK_EQUAL(stage_frame(0)->view_count, 1);
    CHECK_NEAR(run("")->views->origin.y, 20, 0.1);
    stage_type("changelevel roof");
    CHECK_TEXT((const char *)stage_frame(0)->views->world, "maps/roof.bsp");
}

TEST(an_explicit_map_wins_over_startdemos)
{
    const engine *game = stage_begin();
    take film = take_begin(stage_protocols[0]);
    take_snapshot(&film, 1);
    take_snapshot(&film, 9);
    take_save(&film, "one");
    run("map room; startdemos one");
    CHECK(server_map(game->server) && !engine_plays_demo(game));
    stage_type("playdemo one");
    stage_frame(0);
    CHECK(!server_map(game->server) && engine_plays_demo(game));
}

TEST(the_scores_show_while_their_button_is_held)
{
    begin();
    stage_output();
    CHECK_CONTAINS(frame_text(run("+showscores")), "Secrets0/0\nKills0/0");
    CHECK(!strstr(frame_text(run("-showscores")), "Secrets"));
    CHECK_TEXT(stage_output(), "");
}

TEST(a_map_may_be_named_with_its_extension)
{
    const engine *game = begin();
    run("map roof.bsp");
    CHECK_TEXT(server_map(game->server), "roof");
}

TEST(a_map_that_has_changed_on_disk_is_read_again)
{
    const engine *game = begin();
    const q_bytes map = scratch_read("game/id1/maps/room.bsp");
    char *density = memmem(map.data, map.size, "0.05 0.1", strlen("0.05 0.1"));
    REQUIRE(density);
    density[3] = '7';
    scratch_write("game/id1/maps/room.bsp", map);
    CHECK_NEAR(run("restart")->views->fog.density, 0.07, 0.001);

    scratch_write_text("game/id1/maps/room.bsp", "half written");
    CHECK(run("map room")->view_count == 1 && server_map(game->server));
    CHECK_CONTAINS(stage_output(), "maps/room.bsp: ");
}

TEST(a_changed_level_is_ready_for_the_commands_that_follow_it)
{
    begin();
    stage_output();
    CHECK_NEAR(run("restart; changelevel roof; setpos 10 20 30")->views->origin.y, 20, 0.1);
    CHECK(!strstr(stage_output(), "cannot be used now"));
}

TEST(game_code_starts_at_most_one_level_a_frame)
{
    const engine *game = begin();
    shell_add(game->host->shell, "changelevel roof; map room; restart; disconnect", ORIGIN_GAME);
    static const char *const shown[] = {"maps/roof.bsp", "maps/room.bsp", "maps/room.bsp"};
    for (size_t i = 0; i < COUNT_OF(shown); i++) {
        const q_frame *frame = stage_frame(0);
        REQUIRE(frame->view_count == 1);
        CHECK_TEXT((const char *)frame->views->world, shown[i]);
    }
}

TEST(a_map_with_no_start_says_so_and_can_be_flown_through)
{
    stage_begin();
    const q_bytes map = scratch_read("game/id1/maps/room.bsp");
    char *class_name = memmem(map.data, map.size, "player_start", strlen("player_start"));
    REQUIRE(class_name);
    *class_name = 'x';
    scratch_write("game/id1/maps/room.bsp", map);
    CHECK(run("map room")->views->origin.z > 0);
    CHECK_CONTAINS(stage_output(), "room has no info_player_start");
}
