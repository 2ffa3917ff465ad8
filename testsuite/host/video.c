#include <unistd.h>

#include "host/plugin.h"
#include "testsuite/host/fixture.h"

static host *running_host(void)
{
    host *h = fixture_plain();
    fixture_run(h, "vid_width 80; vid_height 70; r_fake 2");
    CHECK_TEXT(fixture_draw(h), "create\nRenderer glsl at 80x70\nrender\n");
    return h;
}

TEST(only_plain_names_of_this_version_load)
{
    fixture_begin();
    q_error error;
    CHECK(plugin_load("gl", &error));
    CHECK(!plugin_load("../modules/vid_render_gl", &error));
    CHECK_CONTAINS(error.text, "not the name of a module");
    CHECK(!plugin_load("absent", &error));
    CHECK_CONTAINS(error.text, "vid_render_absent.so");
    setenv("FAKE_OTHER_ABI", "1", 1);
    CHECK(!plugin_load("gl", &error));
    CHECK_CONTAINS(error.text, "another version");
    unsetenv("FAKE_OTHER_ABI");
}

TEST(changes_take_effect_at_the_next_frame)
{
    host *h = running_host();
    CHECK_TEXT(fixture_draw(h), "render\n");
    CHECK_TEXT(fixture_run(h, "r_fake 3; r_fake 4"), "");
    CHECK_TEXT(fixture_draw(h), "configure\nrender\n");
    fixture_run(h, "vid_width 90; vid_height -5");
    CHECK_TEXT(fixture_draw(h), "render\n");
    fixture_run(h, "vid_render gl");
    CHECK_TEXT(fixture_draw(h), "destroy\ncreate\nRenderer gl at 90x64\nrender\n");
    fixture_run(h, "vid_restart");
    CHECK_CONTAINS(fixture_draw(h), "destroy\ncreate\n");
}

TEST(a_missing_module_gives_way_to_the_next)
{
    fixture_begin();
    unlink(scratch_path("modules/vid_render_glsl.so"));
    host *h = fixture_host("-offscreen");
    CHECK_TEXT(fixture_run(h, "r_fake 2"), "");
    const char *output = fixture_draw(h);
    CHECK_CONTAINS(output, "the glsl renderer cannot start: ");
    CHECK_CONTAINS(output, "Renderer vulkan");
    CHECK_TEXT(fixture_draw(h), "render\n");
    CHECK_TEXT(cvar_find(h->cvars, "vid_render")->text, "vulkan");
    CHECK_TEXT(cvar_find(h->cvars, "vid_render")->saved_text, "glsl");
}

TEST(with_no_module_the_host_stops)
{
    host *h = fixture_plain();
    fixture_run(h, "fake_fail create");
    CHECK_CONTAINS(fixture_draw(h), "the gl renderer cannot start: told to fail\n");
    CHECK(!host_is_running(h));
    CHECK_EQUAL(host_finish(h), EXIT_FAILURE);
}

TEST(a_failing_renderer_is_restarted_once_and_then_replaced)
{
    host *h = running_host();
    fixture_run(h, "fake_fail render");
    static const char *const steps[] = {"Renderer glsl ",   "Renderer vulkan ",
                                        "Renderer vulkan ", "Renderer gl ",
                                        "Renderer gl ",     "no renderer will start"};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const char *output = fixture_draw(h);
        CHECK_CONTAINS(output, "renderer failed: told to fail");
        CHECK_CONTAINS(output, steps[i]);
    }
    CHECK(!host_is_running(h));
}

TEST(screenshots_are_numbered_or_named)
{
    host *h = running_host();
    fixture_run(h, "screenshot; screenshot; screenshot view; screenshot ../out; quit");
    CHECK_TEXT(fixture_run(h, ""), "");
    CHECK_CONTAINS(fixture_draw(h), scratch_path("data/quench/id1/quench0000.png"));
    fixture_run(h, "");
    CHECK_CONTAINS(fixture_draw(h), "quench0001.png");
    fixture_run(h, "");
    CHECK_CONTAINS(fixture_draw(h), "view.png");
    CHECK_CONTAINS(fixture_run(h, ""), "not a plain file name");
    CHECK_CONTAINS((const char *)scratch_read("data/quench/id1/view.png").data, "PNG");
}
