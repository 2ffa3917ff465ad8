#include <string.h>

#include "base/memory.h"
#include "testsuite/engine/program.h"
#include "testsuite/engine/shot.h"

/* `settle` lets the player join; with the clock all but stopped, later pictures are of one moment.
 */
static void start_script(const char *module, const char *script)
{
    char *text = mem_printf("con_notifytime 0; scr_conspeed 1e9; host_framerate 0.05\n"
                            "alias settle \"wait; wait; wait; wait; wait; wait; wait; wait\"\n%s\n",
                            script);
    scratch_write_text("game/id1/script.cfg", text);
    free(text);
    program_start_offscreen(WORDS("+set", "vid_render", module, "+exec", "script.cfg"));
}

static void draws_the_showcase(const char *module)
{
    scratch_begin();
    start_script(module, "settle; screenshot first; vid_width 200; screenshot wide; quit");
    CHECK_CONTAINS(program_expect("Found no game data"), scratch_path("game"));
    program_expect_module(module);
    program_finish();
    shot_check("first", 160, 120);
    shot_check("wide", 200, 120);
    CHECK(!scratch_read("data/quench/showcase/config.cfg").data);
}

TEST(gl_draws_the_showcase)
{
    draws_the_showcase("gl");
}

TEST(glsl_draws_the_showcase)
{
    draws_the_showcase("glsl");
}

TEST(vulkan_draws_the_showcase)
{
    draws_the_showcase("vulkan");
}

TEST(the_module_changes_in_mid_game)
{
    scratch_begin();
    start_script("glsl", "settle; host_framerate 1e-6; screenshot glsl\n"
                         "vid_render vulkan; screenshot vulkan; vid_render gl; screenshot gl\n"
                         "vid_render glsl; screenshot again; quit");
    static const char *const modules[] = {"glsl", "vulkan", "gl", "glsl"};
    for (size_t i = 0; i < COUNT_OF(modules); i++)
        program_expect_module(modules[i]);
    program_finish();
    shot_check("again", 160, 120);
    CHECK_NEAR(shot_difference("glsl", "again"), 0, 0.5);
    CHECK_NEAR(shot_difference("glsl", "vulkan"), 0, 4);
    CHECK_NEAR(shot_difference("glsl", "gl"), 0, 4);
}

TEST(a_missing_module_gives_way)
{
    scratch_begin();
    start_script("absent", "settle; screenshot view; quit");
    CHECK_CONTAINS(program_expect("the absent renderer cannot start: "), "vid_render_absent.so");
    program_expect_module("glsl");
    program_finish();
    shot_check("view", 160, 120);
}

TEST(bad_files_are_named_and_the_console_goes_on)
{
    /* One message: serverinfo for protocol 15, which lists the showcase and a model. */
    static const char demo[] =
        "-1\n"
        "\x2d\0\0\0"
        "\0\0\0\0\0\0\0\0\0\0\0\0"
        "\x0b\x0f\0\0\0\x01\0t\0maps/showcase.bsp\0progs/bad.mdl\0\0\0\x19\x01";
    scratch_begin();
    scratch_write_text("game/id1/pak0.pak", "PACK, cut short");
    scratch_write_text("game/id1/maps/bad.bsp", "\x1d no map");
    scratch_write_text("game/id1/progs/bad.mdl", "IDPO no model");
    scratch_write_text("game/id1/bad.dem", "-1\n\xff\xff\xff\x7f twelve bytes and more");
    scratch_write("game/id1/model.dem", (q_bytes){(const uint8_t *)demo, sizeof demo - 1});
    start_script("glsl", "map bad; map gone; playdemo bad; settle; playdemo model; settle\n"
                         "map showcase; settle; screenshot view; quit");
    program_expect("id1/pak0.pak: ");
    program_expect("maps/bad.bsp: ");
    program_expect("maps/gone.bsp: not found");
    program_expect("Warning: bad.dem");
    program_expect_module("glsl");
    program_expect("progs/bad.mdl: ");
    program_finish();
    shot_check("view", 160, 120);
}

/* Mesa's driver that draws nothing is quick, but leaks: overlook that, for these runs alone. */
static void start_on_idle_driver(const char *const *words)
{
    scratch_write_text("leaks.supp", "leak:_dri.so\nleak:libgallium\nleak:libdbus-1.so\n");
    const char *usual = getenv("LSAN_OPTIONS");
    char *before = mem_string(usual ? usual : "");
    char *options = mem_printf("%s:suppressions=\"%s\"", before, scratch_path("leaks.supp"));
    setenv("LSAN_OPTIONS", options, 1);
    setenv("GALLIUM_NOOP", "1", 1);
    program_start_offscreen(words);
    unsetenv("GALLIUM_NOOP");
    setenv("LSAN_OPTIONS", before, 1);
    free(options);
    free(before);
}

TEST(real_demos_play_to_their_end)
{
    static const char *const demos[] = {"demo1", "demo2", "demo3", "demo4"};
    const char *folder = test_data("librequake");
    for (size_t i = 0; i < COUNT_OF(demos); i++) {
        scratch_begin();
        start_on_idle_driver(WORDS("-basedir", folder, "+timedemo", demos[i]));
        program_expect_module("glsl");
        CHECK_CONTAINS(program_expect(" seconds "), "fps");
        program_stop();
        const char *report = strstr(program_output(), " frames ");
        while (report[-1] != '\n')
            report--;
        CHECK(strtol(report, NULL, 10) > 100);
        CHECK_THAT(!strstr(program_output(), ".dem, byte"), "%s", program_output());
    }
}
