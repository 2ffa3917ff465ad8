/* Playing, timing and looping demos, and surviving bad ones. */
#include "testsuite/client/stage.h"

/* Three snapshots, from `start`. */
static void save_short(const char *name, float start)
{
    take film = take_begin(stage_protocols[0]);
    for (int i = 0; i < 3; i++) {
        take_snapshot(&film, start + i / 16.0f);
        film.aim = v3(0, 10 * i, 0);
    }
    take_end_message(&film);
    take_bytes(&film, SVC_DISCONNECT);
    take_save(&film, name);
}

TEST(timedemo_shows_one_frame_for_each_message)
{
    stage_begin();
    save_short("one", 10);
    stage_type("timedemo one.dem");
    for (int i = 0; i < 3; i++) {
        const q_frame *frame = stage_frame(i == 1 ? 5 : 0);
        CHECK(frame->time == 10 + i / 16.0 && frame->views->angles.v[YAW] == 10 * i);
    }
    CHECK_EQUAL(stage_frame(0)->view_count, 0);
    CHECK_CONTAINS(stage_output(), "\n2 frames ");
}

TEST(playdemo_follows_the_clock_and_pauses)
{
    stage_begin();
    save_short("one", 10);
    stage_type("playdemo one");
    stage_frame(0);
    CHECK_NEAR(stage_frame(1 / 32.0)->views->angles.v[YAW], 5, 0.001);
    stage_type("pause");
    CHECK_EQUAL(stage_frame(1)->time, 10 + 1 / 32.0);
    stage_type("pause; host_timescale 0.5");
    CHECK_EQUAL(stage_frame(1 / 16.0)->time, 10 + 2 / 32.0);
    stage_type("host_timescale 0; host_framerate 0.03125");
    CHECK_EQUAL(stage_frame(1)->time, 10 + 3 / 32.0);
}

TEST(startdemos_loops_unless_turned_off_or_overruled)
{
    engine *game = stage_begin();
    save_short("one", 10);
    save_short("two", 20);
    stage_type("cl_startdemos 0; startdemos one two");
    CHECK_EQUAL(stage_frame(0)->view_count, 0);

    stage_type("cl_startdemos 1; startdemos one two");
    for (int lap = 0; lap < 3; lap++) {
        CHECK_EQUAL(stage_frame(0)->time, lap % 2 ? 20 : 10);
        stage_frame(0.1);
        stage_frame(0.1);
    }
    stage_type("playdemo two; startdemos one");
    CHECK_EQUAL(stage_frame(0)->time, 20);
    stage_frame(0.1);
    stage_frame(0.1);
    CHECK(!game->session);
}

TEST(a_demo_goes_on_into_another_level)
{
    stage_begin();
    take film = take_begin(stage_protocols[0]), next = take_begin(stage_protocols[2]);
    take_snapshot(&film, 50);
    take_bytes(&film, SVC_INTERMISSION);
    take_end_message(&film);
    take_snapshot(&next, 1);
    take_snapshot(&next, 2);
    take_end_message(&next);
    write_bytes(&film.file, next.file.items + 3, next.file.count - 3);
    take_save(&next, "unused");
    take_play(&film, "playdemo");
    stage_frame(0);
    const q_frame *frame = stage_frame(0.1);
    CHECK(frame->time == 1 && frame_weapon(frame));
}

TEST(the_users_settings_come_back_after_a_demo)
{
    const engine *game = stage_begin();
    const client_settings *settings = &game->client->settings;
    take film = take_begin(stage_protocols[0]);
    take_snapshot(&film, 1);
    take_text(&film, SVC_STUFF_TEXT, "fov 30; chase_active 1; cl_bob 1\n");
    take_snapshot(&film, 9);
    stage_type("fov 110");
    take_play(&film, "playdemo");
    stage_frame(0);
    CHECK(settings->fov->value == 30 && settings->chase_active->value == 1);
    stage_type("cl_bob 2; stopdemo");
    stage_frame(0);
    CHECK(settings->fov->value == 110 && settings->chase_active->value == 0);
    CHECK_EQUAL(settings->cl_bob->value, 2);
}

TEST(a_server_may_release_a_button_but_not_press_one)
{
    const engine *game = stage_begin();
    take film = take_begin(stage_protocols[0]);
    take_snapshot(&film, 1);
    take_text(&film, SVC_STUFF_TEXT, "-attack\n+jump\n");
    take_snapshot(&film, 9);
    stage_type("+attack 5");
    take_play(&film, "playdemo");
    stage_frame(0);
    CHECK(!controls_is_held(&game->client->controls, BUTTON_ATTACK));
    CHECK(!controls_is_held(&game->client->controls, BUTTON_JUMP));
    CHECK(!strstr(stage_output(), "-attack"));
}

TEST(a_demos_impulse_does_not_reach_the_next_game)
{
    const controls *pad = &stage_begin()->client->controls;
    take film = take_begin(stage_protocols[0]);
    take_snapshot(&film, 1);
    take_text(&film, SVC_STUFF_TEXT, "impulse 9\n");
    take_snapshot(&film, 9);
    take_play(&film, "playdemo");
    stage_frame(0);
    CHECK_EQUAL(pad->impulse, 9);
    stage_type("+attack; -attack; stopdemo");
    stage_frame(0);
    CHECK(!pad->impulse && !pad->buttons[BUTTON_ATTACK].pressed);
}

static void check_refused(const char *cause)
{
    CHECK_EQUAL(stage_frame(0)->view_count, 0);
    const char *output = stage_output();
    CHECK_CONTAINS(output, "take.dem");
    CHECK_CONTAINS(output, cause);
}

TEST(bad_messages_name_the_demo_and_the_cause)
{
    static const struct {
        uint8_t size, bytes[24];
        const char *cause;
    } cases[] = {
        {1, {99}, "unknown command 99"},
        {2, {SVC_PRINT, 'x'}, "ends within command 8"},
        {3, {SVC_SET_VIEW, 255, 255}, "entity 65535"},
        {4, {SVC_UPDATE | UPDATE_MORE, UPDATE_MODEL >> 8, 5, 200}, "model 200"},
        {3, {SVC_UPDATE_COLORS, 2, 0}, "no player 3"},
        {2, {SVC_TEMP_ENTITY, 77}, "temporary entity 77"},
        {2, {SVC_SIGNON, 1}, "stage 1"},
        {5, {SVC_TIME, 255, 255, 255, 127}, "time"},
        {5, {SVC_SERVER_INFO, 28}, "protocol 28"},
        {10, {SVC_SERVER_INFO, 15, 0, 0, 0, 17}, "not 17"},
        {10, {SVC_SERVER_INFO, 15, 0, 0, 0, 1}, "no map"},
        {15, {SVC_SERVER_INFO, 15, 0, 0, 0, 1, 0, 0, '.', '.', '/', 'x'}, "../x"},
        {24, "\13\17\0\0\0\1\0\0progs/gun.mdl", "not a map"},
    };
    stage_begin();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        take film = take_begin(stage_protocols[0]);
        take_snapshot(&film, 1);
        write_bytes(&film.out, cases[i].bytes, cases[i].size);
        take_play(&film, "playdemo");
        check_refused(cases[i].cause);
    }
}

TEST(bad_files_are_refused_and_cut_ones_just_end)
{
    stage_begin();
    stage_type("playdemo take");
    check_refused("not found");
    scratch_write_text("game/id1/take.dem", "PACK");
    stage_type("playdemo take");
    check_refused("not a demo");
    scratch_write_text("game/id1/take.dem", " 2\nhuge and no message");
    stage_type("playdemo take");
    check_refused("too long");

    scratch_write_text("game/id1/take.dem", "2\n");
    stage_type("playdemo take");
    check_refused("before its first frame");

    take film = {0};
    write_text(&film.file, "-1\n");
    take_bytes(&film, SVC_KILLED_MONSTER);
    take_play(&film, "playdemo");
    check_refused("before any level");

    film = take_begin(stage_protocols[0]);
    take_snapshot(&film, 1);
    take_snapshot(&film, 2);
    take_end_message(&film);
    film.file.count--;
    take_play(&film, "timedemo");
    CHECK_EQUAL(stage_frame(0)->view_count, 1);
    stage_output();
    CHECK_EQUAL(stage_frame(0)->view_count, 0);
    CHECK(!strstr(stage_output(), "take.dem"));
}

static take busy_take(nq_protocol protocol)
{
    take film = take_begin(protocol);
    for (int i = 0; i < 8; i++) {
        const q_vec3 place = v3(20 * i, 0, 0);
        take_snapshot(&film, 1 + i / 20.0f);
        for (int model = MODEL_DOOR; model <= MODEL_MISSING; model++)
            take_entity(
                &film, model,
                (nq_entity_state){place, place, model, i, .effects = i, .steps = model % 2});
        take_bytes(&film, SVC_DAMAGE, 5, 5);
        nq_write_position(protocol, &film.out, place);
        take_bytes(&film, SVC_TEMP_ENTITY, TE_LIGHTNING2, 2, 0);
        nq_write_position(protocol, &film.out, place);
        nq_write_position(protocol, &film.out, v3(0, 99, 0));
        take_bytes(&film, SVC_LIGHT_STYLE, i, 'a', 'z', 0, SVC_FOG, 1, 2, 3, 4, 5, 0);
        take_text(&film, SVC_CENTER_PRINT, "news");
        take_text(&film, SVC_STUFF_TEXT, "fog 1 1\n");
    }
    take_end_message(&film);
    return film;
}

static bool is_sound(const q_frame *frame)
{
    bool finite = isfinite(frame->time);
    for (const q_view *view = frame->views; view && view < frame->views + frame->view_count; view++)
        finite &= v3_is_finite(view->origin) && v3_is_finite(view->angles);
    for (uint32_t i = 0; i < frame->entity_count; i++)
        finite &= frame->entities[i].model && v3_is_finite(frame->entities[i].origin) &&
                  v3_is_finite(frame->entities[i].angles);
    for (uint32_t i = 0; i < frame->light_count; i++)
        finite &= v3_is_finite(frame->lights[i].origin);
    for (uint32_t i = 0; i < frame->particle_count; i++)
        finite &= v3_is_finite(frame->particles[i].origin);
    return finite;
}

TEST(corrupted_demos_end_cleanly_and_give_sound_frames)
{
    const nq_protocol protocols[] = {stage_protocols[0],
                                     stage_protocols[2],
                                     {NQ_VERSION_RMQ, NQ_FLOAT_COORDS | NQ_FLOAT_ANGLES}};
    const engine *game = stage_begin();
    rng random = {1};
    int shown = 0, refused = 0;
    for (int round = 0; round < 900; round++) {
        take film = busy_take(protocols[round % COUNT_OF(protocols)]);
        for (int i = 0; i <= round % 4; i++)
            film.file.items[rng_next(&random) % film.file.count] = (uint8_t)rng_next(&random);
        take_play(&film, round % 2 ? "playdemo" : "timedemo");
        for (int i = 0; i < 16 && (i == 0 || game->session); i++) {
            const q_frame *frame = stage_frame(0.03);
            shown += frame->view_count;
            REQUIRE_THAT(is_sound(frame), "round %d, frame %d", round, i);
        }
        refused += strstr(stage_output(), "take.dem, byte") != NULL;
    }
    CHECK(shown > 3000 && refused > 100);
}

TEST(extreme_numbers_give_sound_frames)
{
    stage_begin();
    take film = take_begin((nq_protocol){NQ_VERSION_RMQ, NQ_FLOAT_COORDS | NQ_FLOAT_ANGLES});
    for (int i = 0; i < 8; i++) {
        const q_vec3 far =
            v3_scale(v3(1, 1, -1), (i % 2 ? 1 : -1) * (i < 4 ? 3e38f : NQ_MAX_FLOAT));
        take_snapshot(&film, 1 + i / 20.0f);
        take_entity(&film, 5, (nq_entity_state){.angles = far, .model = MODEL_ROCKET});
        take_bytes(&film, SVC_DAMAGE, 255, 255);
        nq_write_position(film.protocol, &film.out, far);
        take_bytes(&film, SVC_TEMP_ENTITY, TE_LIGHTNING2, 2, 0);
        nq_write_position(film.protocol, &film.out, far);
        nq_write_position(film.protocol, &film.out, v3_scale(far, -1));
        take_text(&film, SVC_STUFF_TEXT,
                  i < 6 ? "v_kickroll 3e38; v_idlescale 3e38; cl_bob 3e38; cl_bobup 1\n"
                        : "chase_active 1; chase_back 3e38; chase_up -3e38\n");
    }
    take_play(&film, "playdemo");
    for (int i = 0; i < 12; i++) {
        const q_frame *frame = stage_frame(0.03);
        CHECK(frame->view_count == 1 && is_sound(frame));
    }
}

TEST(real_demos_play_to_their_end)
{
    const char *const argv[] = {"quench-nq", "-offscreen", "-basedir", test_data("librequake")};
    static const uint32_t frames[] = {4529, 4572, 3239, 1234};
    stage_end();
    q_error error;
    host *h = host_create(COUNT_OF(argv), argv, NULL, &error);
    REQUIRE_THAT(h, "%s", error.text);
    engine *game = engine_create(h);
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        engine_play_demo(game, (char[]){'d', 'e', 'm', 'o', (char)('1' + i), '\0'}, true);
        while (engine_update(game, &(host_frame){0}) && game->session)
            client_build_frame(game->client, (pixel_size){STAGE_WIDTH, STAGE_HEIGHT}, 0);
        CHECK_EQUAL(game->playback.frames, frames[i]);
    }
    engine_destroy(game);
    host_destroy(h);
}
