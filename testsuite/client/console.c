/* The console, the text over the game, and the controls. */
#include "testsuite/client/stage.h"

static const q_frame *send_event(input_event event)
{
    return stage_frame_with(0, (input_state){.events = &event, .event_count = 1});
}

static const q_frame *tap(key_code key)
{
    send_event((input_event){INPUT_KEY_DOWN, .key = key});
    return send_event((input_event){INPUT_KEY_UP, .key = key});
}

static void type(const char *text)
{
    for (; *text; text++)
        send_event((input_event){INPUT_TEXT, .character = *text});
}

static engine *begin_demo(const char *settings, nq_svc command, const char *text)
{
    engine *game = stage_begin();
    take film = take_begin(stage_protocols[0]);
    for (int i = 0; i < 100; i++) {
        take_snapshot(&film, 1 + i / 10.0f);
        if (i == 1)
            take_text(&film, command, text);
    }
    stage_type(settings);
    take_play(&film, "viewsize 120; timedemo");
    stage_frame(0.1);
    return game;
}

static const q_frame *wait_tenths(int tenths)
{
    while (--tenths > 0)
        stage_frame(0.1);
    return stage_frame(0.1);
}

TEST(typed_lines_are_edited_run_and_recalled)
{
    const prompt *line = &stage_begin()->client->console.prompt;
    type("cho onx");
    tap(KEY_BACKSPACE);
    type("e");
    tap(KEY_HOME);
    type("xe");
    tap(KEY_LEFT);
    tap(KEY_LEFT);
    tap(KEY_DELETE);
    stage_output();
    CHECK_CONTAINS(frame_text(tap(KEY_ENTER)), "one\n]echoone");
    CHECK_CONTAINS(stage_output(), "]echo one\none");

    type("echo two");
    tap(KEY_ENTER);
    type("draft");
    for (int i = 0; i < 3; i++)
        tap(KEY_UP);
    CHECK_TEXT(line->text, "echo one");
    tap(KEY_DOWN);
    CHECK_TEXT(line->text, "echo two");
    tap(KEY_DOWN);
    CHECK_TEXT(line->text, "draft");
}

TEST(words_are_erased_and_long_lines_are_cut)
{
    engine *game = stage_begin();
    prompt *line = &game->client->console.prompt;
    type("one two  three");
    prompt_key(line, game->host, KEY_LEFT, true);
    prompt_key(line, game->host, 'w', true);
    CHECK_TEXT(line->text, "one three");
    for (int i = 0; i < 2 * PROMPT_SIZE; i++)
        prompt_type(line, 'x');
    CHECK_EQUAL(strlen(line->text), PROMPT_SIZE - 1);
    CHECK(stage_frame(0)->quad_count < 2 * STAGE_WIDTH / GLYPH_SIZE);
}

TEST(tab_completes_names_and_maps)
{
    const prompt *line = &stage_begin()->client->console.prompt;
    type("SENS");
    tap(KEY_TAB);
    CHECK_TEXT(line->text, "sensitivity ");
    type("3; map r");
    tap(KEY_TAB);
    CHECK_TEXT(line->text, "sensitivity 3; map roo");
    stage_output();
    tap(KEY_TAB);
    CHECK_CONTAINS(stage_output(), "  roof\n  room\n");
    type("x");
    tap(KEY_TAB);
    CHECK_TEXT(line->text, "sensitivity 3; map roox");
}

TEST(the_scrollback_scrolls_and_forgets_its_oldest_lines)
{
    engine *game = stage_begin();
    for (int i = 0; i < 3 * SCROLLBACK_LINES; i++)
        log_info(game->host->log, "line %d", i);
    CHECK(game->client->console.log.lines.count <= SCROLLBACK_LINES);
    CHECK_CONTAINS(frame_text(stage_frame(0)), "\nline24575\nline24574\n");
    CHECK_CONTAINS(frame_text(tap(KEY_PAGE_UP)), "^\nline24565\n");
    log_info(game->host->log, "more");
    CHECK_CONTAINS(frame_text(stage_frame(0)), "^\nline24565\n");
    stage_type("clear");
    CHECK(!strstr(frame_text(stage_frame(0)), "line"));
}

TEST(text_wraps_at_words_and_returns_overwrite)
{
    text_span text = {"one two threefourfive\n\nx", 24};
    const char *const rows[] = {"one two", "threefou", "rfive", "", "x"};
    CHECK(text_count_rows(text, 8) == COUNT_OF(rows));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const text_span row = text_take_row(&text, 8);
        CHECK(row.length == strlen(rows[i]) && memcmp(row.start, rows[i], row.length) == 0);
    }

    scrollback log = {0};
    scrollback_add(&log, "10%\r100%\r\n", 0);
    scrollback_add(&log, "\1a", 0);
    scrollback_add(&log, "b", 0);
    CHECK(log.lines.count == 2 && memcmp(log.letters.items, "100%\341b", 6) == 0);
    scrollback_free(&log);
}

TEST(new_lines_show_over_the_game_for_a_while)
{
    begin_demo("", SVC_PRINT, "1\n2\n3\n4\n5\n");
    CHECK_TEXT(frame_text(wait_tenths(28)), "5\n4\n3\n2");
    CHECK_EQUAL(wait_tenths(4)->quad_count, 0);
    begin_demo("con_notifytime 0", SVC_PRINT, "1\n");
    CHECK_EQUAL(stage_frame(0)->quad_count, 0);
}

TEST(centred_text_is_centred_scaled_and_passes)
{
    begin_demo("scr_conscale 2", SVC_CENTER_PRINT, "ab\nc");
    const q_frame *frame = wait_tenths(19);
    REQUIRE(frame->quad_count == 3);
    CHECK(frame->quads[1].x == STAGE_WIDTH / 2.0 && frame->quads[1].width == 2 * GLYPH_SIZE);
    CHECK_EQUAL(frame->quads[2].x, STAGE_WIDTH / 2.0 - GLYPH_SIZE);
    CHECK_EQUAL(wait_tenths(3)->quad_count, 0);
}

TEST(the_crosshair_status_and_counters_follow_their_cvars)
{
    begin_demo("crosshair 1; scr_showfps 1; r_speeds 1", SVC_PRINT, "");
    stage_type("viewsize 110");
    CHECK_TEXT(frame_text(wait_tenths(12)),
               "+\nHealth100Armor50Ammo25\n0passes\n0draws\n0triangles\n0bytesup\n10fps");
    CHECK_CONTAINS(stage_output(), "10.0 fps, 0 passes");
}

TEST(escape_slides_the_console_in_and_takes_the_keys)
{
    const console *con = &begin_demo("bind x \"echo bound\"", SVC_PRINT, "")->client->console;
    tap(KEY_ESCAPE);
    const q_quad *backdrop = wait_tenths(3)->quads;
    CHECK_NEAR(backdrop->y + backdrop->height, STAGE_HEIGHT / 4.0, 1);
    wait_tenths(9);
    CHECK_EQUAL(con->covered, 0.5);
    stage_output();
    tap('x');
    CHECK_TEXT(stage_output(), "");
    tap(KEY_CONSOLE);
    tap('x');
    CHECK_CONTAINS(stage_output(), "bound");

    stage_type("disconnect");
    const q_frame *frame = stage_frame(0);
    CHECK(frame->view_count == 0 && frame->quads->y == 0 && frame->quads->color.a == 255);
}

static player_move take_move(engine *game, const char *commands, input_state in, q_vec3 *aim)
{
    stage_type(commands);
    stage_frame(0);
    return controls_take(&game->client->controls, &in, 0.5f, aim);
}

TEST(buttons_become_moves)
{
    engine *game = stage_begin();
    const input_state still = {0};
    q_vec3 aim = {0};
    player_move move = take_move(game, "+forward 10; +forward 20; +moveleft; +left", still, &aim);
    CHECK(move.forward == 200 && move.side == -350 && aim.v[YAW] == 70);
    move = take_move(game, "-left; -forward 10; +speed; +jump; -jump; impulse 7", still, &aim);
    CHECK(move.forward == 400 && move.jump && !move.attack && move.impulse == 7);
    move = take_move(game, "cl_alwaysrun 1; -forward 20; +back; +moveup", still, &aim);
    CHECK(move.forward == -200 && move.up == 200 && !move.jump && move.impulse == 0);
}

TEST(the_mouse_looks_within_limits)
{
    engine *game = stage_begin();
    const input_state moved = {.mouse_x = 100, .mouse_y = 1000};
    q_vec3 aim = {0};
    take_move(game, "", moved, &aim);
    CHECK_VECTOR(aim, 66, -6.6, 0);
    take_move(game, "m_pitch -1", moved, &aim);
    CHECK_EQUAL(aim.v[PITCH], -90);
    CHECK_EQUAL(take_move(game, "freelook 0; centerview", moved, &aim).forward, -3000);
    CHECK_EQUAL(aim.v[PITCH], 0);
}

TEST(wasd_is_bound_only_if_nothing_walks)
{
    const keys *binds = stage_begin()->host->keys;
    stage_type("bind a impulse");
    stage_frame(0);
    CHECK_TEXT(keys_binding(binds, 'w'), "+forward");
    CHECK_TEXT(keys_binding(binds, 'a'), "impulse");
    binds = stage_begin()->host->keys;
    stage_type("bind UPARROW +forward");
    stage_frame(0);
    CHECK(!keys_binding(binds, 'w'));
}

TEST(a_damaged_backdrop_is_named_once)
{
    stage_begin();
    scratch_write_text("game/id1/gfx/conback.lmp", "cut");
    stage_frame(0);
    CHECK_CONTAINS(stage_output(), "gfx/conback.lmp: ");
    stage_frame(0);
    CHECK_TEXT(stage_output(), "");
}
