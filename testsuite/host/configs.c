#include "testsuite/host/fixture.h"

#define SAVED "data/quench/id1/config.cfg"

static const char *start(host *h)
{
    host_queue_startup(h);
    shell_run(h->shell);
    return fixture_output();
}

static void begin_with_startup_script(void)
{
    fixture_begin();
    scratch_write_text("game/id1/quake.rc",
                       "exec config.cfg\nexec autoexec.cfg\nstuffcmds\necho end");
}

static const char *value_of(const host *h, const char *name)
{
    const cvar *variable = cvar_find(h->cvars, name);
    return variable ? variable->text : NULL;
}

TEST(arguments_stay_text)
{
    begin_with_startup_script();
    host *h = fixture_host("-fsaa", "0", "+echo", "a;quit", "-1", "-.5", "\"; quit //", "-nolan",
                           "+echo two words", "+set", "name", "-x\nquit", "-heapsize", "9");
    CHECK_TEXT(start(h), "a;quit -1 -.5 \"; quit //\ntwo words\nend\n");
    CHECK_TEXT(value_of(h, "name"), "-x quit");
    CHECK(host_is_running(h) && arguments_has(h->arguments, "-nolan"));
    CHECK(!arguments_has(h->arguments, "-x\nquit") && !arguments_value(h->arguments, "-nolan"));
    CHECK_TEXT(arguments_value(h->arguments, "-heapsize"), "9");
}

TEST(commands_run_once_with_or_without_stuffcmds)
{
    fixture_begin();
    scratch_write_text("game/id1/quake.rc", "echo rc");
    host *h = fixture_host("+echo", "once");
    CHECK_TEXT(start(h), "rc\nonce\n");
    CHECK_TEXT(fixture_run(h, "stuffcmds"), "");
}

TEST(set_applies_before_and_after_the_configs)
{
    begin_with_startup_script();
    scratch_write_text(SAVED, "vid_render vulkan; vid_width 333; vid_height 222");
    host *h =
        fixture_host("-offscreen", "+vid_render", "+set", "vid_render", "gl", "-height", "99");
    CHECK_TEXT(value_of(h, "vid_render"), "gl");
    CHECK_CONTAINS(start(h), "is \"gl\"");
    CHECK_TEXT(fixture_draw(h), "create\nRenderer gl at 333x99\nrender\n");
}

TEST(the_config_comes_back_as_it_was_left)
{
    begin_with_startup_script();
    scratch_write_text("game/id1/config.cfg",
                       "\xef\xbb\xbf"
                       "bind ABUTTON +jump\r\nother_engine \"4\"\r\nvid_width \"900\"");
    host *h = fixture_host("-width", "300", "-fullscreen");
    CHECK_TEXT(start(h), "end\n");
    fixture_run(h,
                "bind \"\"\"\" \"echo \"\"a;b\"\"\"; bind \\ x; seta mine \"1 // 2\"; set brief 1");
    CHECK_EQUAL(host_finish(h), EXIT_SUCCESS);
    const char *first = (const char *)scratch_read(SAVED).data;

    h = fixture_host("-nosound");
    CHECK_TEXT(start(h), "end\n");
    CHECK_TEXT(keys_binding(h->keys, '"'), "echo \"a;b\"");
    CHECK_TEXT(keys_binding(h->keys, '\\'), "x");
    CHECK_TEXT(keys_binding(h->keys, KEY_GAMEPAD_FIRST), "+jump");
    CHECK_TEXT(value_of(h, "mine"), "1 // 2");
    CHECK_TEXT(value_of(h, "other_engine"), "4");
    CHECK_TEXT(value_of(h, "vid_width"), "900");
    CHECK_TEXT(value_of(h, "vid_fullscreen"), "0");
    CHECK(!value_of(h, "brief"));
    host_finish(h);
    CHECK_TEXT((const char *)scratch_read(SAVED).data, first);
}

TEST(only_a_name_with_one_value_is_kept_as_a_setting)
{
    begin_with_startup_script();
    scratch_write_text(SAVED, "# note\nlonely\nwith two values\n");
    host *h = fixture_host("-offscreen");
    CHECK_CONTAINS(start(h), "config.cfg: # lonely with\n");
    CHECK(!value_of(h, "#") && !value_of(h, "lonely") && !value_of(h, "with"));
}

TEST(no_config_is_written_offscreen_or_unread)
{
    begin_with_startup_script();
    host *h = fixture_host("-offscreen");
    start(h);
    host_finish(h);
    host_finish(fixture_host("-window"));
    CHECK(!scratch_read(SAVED).data);

    const uint8_t utf16[] = {0xff, 0xfe, 'a', 0, 'b', 0};
    scratch_write(SAVED, (q_bytes){utf16, sizeof utf16});
    h = fixture_host("-window");
    CHECK_CONTAINS(start(h), "config.cfg: not");
    host_finish(h);
    CHECK_EQUAL(scratch_read(SAVED).size, sizeof utf16);
}

TEST(a_missing_script_is_named)
{
    host *h = fixture_plain();
    CHECK_TEXT(fixture_run(h, "exec gone.cfg; echo on"), "Warning: gone.cfg: not found\non\n");
}

TEST(a_files_unknown_commands_are_listed_in_one_line)
{
    host *h = fixture_plain();
    scratch_write_text("game/id1/outer.cfg", "one 1\nexec inner.cfg\nONE 2; wait; two\necho end");
    scratch_write_text("game/id1/inner.cfg", "three");
    CHECK_TEXT(fixture_run(h, "exec outer.cfg; typed"), "Unknown commands in inner.cfg: three\n");
    CHECK_TEXT(fixture_run(h, ""),
               "end\nUnknown commands in outer.cfg: one two\nUnknown command \"typed\"\n");
}

TEST(a_misspelt_game_gets_no_folder_and_is_named_each_time)
{
    begin_with_startup_script();
    for (int run = 0; run < 2; run++) {
        host *h = fixture_host("-game", "typo");
        CHECK_CONTAINS(start(h), "game/typo");
        host_finish(h);
    }
    CHECK(scratch_read(SAVED).data);
}
