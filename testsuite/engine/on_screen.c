#include <string.h>

#include "base/maths.h"
#include "host/clock.h"
#include "testsuite/engine/program.h"
#include "testsuite/engine/shot.h"
#include "tools/mapbuild/mapbuild.h"

/* The window system answers in its own time, so tests ask again until this has passed. */
enum { PATIENCE_SECONDS = 20 };

#define FOCUSED_WINDOW "xdotool", "getwindowfocus"

typedef struct viewpoint {
    q_vec3 origin, angles;
} viewpoint;

static void await_focus(void)
{
    const double deadline = clock_now() + PATIENCE_SECONDS;
    while (!strstr(program_tool(WORDS("sh", "-c", "xdotool getwindowfocus getwindowname; true")),
                   "Quench"))
        REQUIRE(clock_now() < deadline);
}

static void await_size(uint32_t width, uint32_t height)
{
    char geometry[64];
    snprintf(geometry, sizeof geometry, "Geometry: %ux%u\n", width, height);
    const double deadline = clock_now() + PATIENCE_SECONDS;
    const char *now;
    while (!strstr(now = program_tool(WORDS(FOCUSED_WINDOW, "getwindowgeometry")), geometry))
        REQUIRE_THAT(clock_now() < deadline, "%s", now);
    program_command("wait; wait; wait; screenshot sized");
    shot_check("sized", width, height);
}

static void follows_its_window(const char *module)
{
    scratch_begin();
    program_start_on_screen(WORDS("+set", "vid_render", module), true);
    program_expect_module(module);
    await_focus();
    program_tool(WORDS(FOCUSED_WINDOW, "windowsize", "250", "130"));
    await_size(250, 130);

    program_tool(WORDS("xdotool", "key", "alt+Return"));
    await_size(SCREEN_WIDTH, SCREEN_HEIGHT);
    program_command("vid_fullscreen 0");
    await_size(250, 130);

    program_tool(WORDS(FOCUSED_WINDOW, "windowminimize", "--sync", "sleep", "0.2", "windowactivate",
                       "--sync"));
    await_focus();
    program_command("vid_width 180; vid_height 200");
    await_size(180, 200);
    program_stop();
    CHECK(!strstr(program_output(), "renderer failed"));
    CHECK_CONTAINS((const char *)scratch_read("data/quench/showcase/config.cfg").data,
                   "\"vid_width\" \"180\"");
}

TEST(gl_follows_its_window)
{
    follows_its_window("gl");
}

TEST(glsl_follows_its_window)
{
    follows_its_window("glsl");
}

TEST(vulkan_follows_its_window)
{
    follows_its_window("vulkan");
}

TEST(a_window_of_the_screens_size_fills_it)
{
    scratch_begin();
    program_start_on_screen(WORDS("-width", "400", "-height", "300"), false);
    program_expect_module("glsl");
    await_size(SCREEN_WIDTH, SCREEN_HEIGHT);
    CHECK_CONTAINS(program_tool(WORDS(FOCUSED_WINDOW, "getwindowgeometry")), "Position: 0,0 ");
    program_stop();
}

TEST(fullscreen_needs_no_window_manager)
{
    scratch_begin();
    program_start_on_screen(WORDS("-fullscreen"), false);
    program_expect_module("glsl");
    await_size(SCREEN_WIDTH, SCREEN_HEIGHT);
    program_command("vid_fullscreen 0");
    await_size(160, 120);
    program_command("vid_fullscreen 1");
    await_size(SCREEN_WIDTH, SCREEN_HEIGHT);
    CHECK_CONTAINS(program_tool(WORDS(FOCUSED_WINDOW, "getwindowgeometry")), "Position: 0,0 ");
    program_stop();
}

static viewpoint ask_viewpoint(void)
{
    viewpoint now;
    program_command("viewpos");
    char *at = (char *)program_expect("Viewpos: (");
    for (int i = 0; i < 3; i++)
        now.origin.v[i] = strtof(at, &at);
    at++;
    for (int i = 0; i < 3; i++)
        now.angles.v[i] = strtof(at, &at);
    return now;
}

/* Holds a key until the player has passed `goal` on an axis. */
static viewpoint walk(const char *key, int axis, float goal)
{
    const double deadline = clock_now() + PATIENCE_SECONDS;
    program_tool(WORDS("xdotool", "keydown", key));
    viewpoint now;
    while (now = ask_viewpoint(), now.origin.v[axis] < goal)
        REQUIRE_THAT(clock_now() < deadline, "stuck at %g %g %g", now.origin.x, now.origin.y,
                     now.origin.z);
    program_tool(WORDS("xdotool", "keyup", key));
    return now;
}

/* A corridor along +X with a door across it, which ends on a lift. */
static void write_corridor(void)
{
    const mapbuild_input source = {
        .text = "room 0 0 0 512 128 320 wall\n"
                "entity info_player_start 48 64 24\n"
                "entity light 128 64 96\n"
                "{\n\"classname\" \"func_door\" \"angle\" \"-1\" \"speed\" \"1000\"\n"
                "box 192 0 0 208 128 320 door\n}\n"
                "{\n\"classname\" \"func_plat\" \"height\" \"128\" \"speed\" \"400\"\n"
                "box 384 0 120 512 128 136 lift\n}\n"};
    mapbuild_output map;
    q_error error;
    REQUIRE_THAT(mapbuild_compile(&source, &map, &error), "%s", error.text);
    scratch_write("game/id1/maps/corridor.bsp", writer_bytes(&map.bsp));
    mapbuild_output_free(&map);
}

TEST(keys_and_mouse_walk_through_a_door_and_up_a_lift)
{
    scratch_begin();
    write_corridor();
    program_start_on_screen(WORDS("+sensitivity", "10", "+m_yaw", "0.1", "+map", "corridor"),
                            false);
    program_expect_module("glsl");
    await_focus();
    CHECK_NEAR(ask_viewpoint().origin.x, 48, 1);
    CHECK_NEAR(walk("w", 0, 240).origin.y, 64, 1);

    /* A new window must take the keys and the mouse over. */
    program_command("vid_render gl; wait");
    program_expect_module("gl");
    await_focus();
    CHECK(walk("w", 2, 100).origin.x > 360);
    program_tool(WORDS("xdotool", "mousemove_relative", "--", "-30", "20"));
    program_command("wait; wait");
    const viewpoint turned = ask_viewpoint();
    CHECK_NEAR(turned.angles.v[YAW], 30, 1);
    CHECK(turned.angles.v[PITCH] > 0);
    program_stop();
}

TEST(typing_reaches_the_console)
{
    scratch_begin();
    program_start_on_screen(WORDS("+set", "vid_render", "gl"), false);
    program_expect_module("gl");
    await_focus();
    program_tool(WORDS("xdotool", "key", "grave"));
    program_tool(WORDS("xdotool", "type", "echo Typed; quit"));
    program_tool(WORDS("xdotool", "key", "Return"));
    program_expect("\nTyped");
    program_finish();
}
