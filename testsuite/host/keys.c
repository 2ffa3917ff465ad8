#include <SDL.h>

#include "testsuite/host/fixture.h"

static void print_line(void *context, const command *line)
{
    log_info(context, "%s %s", line->words[0], line->rest);
}

TEST(keys_have_quake_names)
{
    CHECK_EQUAL(keys_from_name("W"), 'w');
    CHECK_EQUAL(keys_from_name("semicolon"), ';');
    CHECK_EQUAL(keys_from_name("RIGHTARROW"), KEY_RIGHT);
    CHECK_EQUAL(keys_from_name("END"), KEY_END);
    CHECK_EQUAL(keys_from_name("F12"), KEY_F12);
    CHECK_EQUAL(keys_from_name("KP_PGUP"), KEY_PAD_9);
    CHECK_EQUAL(keys_from_name("mouse5"), KEY_MOUSE5);
    CHECK_EQUAL(keys_from_name("nothing"), KEY_NONE);
    CHECK_EQUAL(keys_from_name(""), KEY_NONE);
}

TEST(a_button_is_released_as_it_was_pressed)
{
    host *h = fixture_plain();
    const command_spec buttons[] = {{"+go", .run = print_line}, {"-go", .run = print_line}};
    shell_register(h->shell, buttons, COUNT_OF(buttons), h->log);
    fixture_run(h, "bind w \"+go; echo also\"");
    keys_release(h->keys, 'w');
    keys_press(h->keys, 'w');
    keys_press(h->keys, 'w');
    CHECK_TEXT(fixture_run(h, "bind w echo other"), "+go 119\nalso\n");
    keys_release_all(h->keys);
    keys_press(h->keys, 'w');
    keys_release(h->keys, 'w');
    CHECK_TEXT(fixture_run(h, ""), "-go 119\nother\n");
    CHECK_CONTAINS(fixture_run(h, "bindlist"), "echo other");
    CHECK_CONTAINS(fixture_run(h, "unbind w; bind w"), "not bound");
    CHECK_CONTAINS(fixture_run(h, "bind nothing quit"), "no key \"nothing\"");
}

static void push_key(SDL_Scancode code, bool down, SDL_Keymod modifiers)
{
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                       .state = down,
                                       .keysym = {.scancode = code, .mod = modifiers}}});
}

/* A frame that follows at once on another does not pump. */
static input_state poll_events(host *h)
{
    SDL_Delay(2);
    return host_next_frame(h, true).input;
}

TEST(events_become_keys_and_text)
{
    host *h = fixture_plain();
    poll_events(h);
    push_key(SDL_SCANCODE_Z, true, KMOD_NONE);
    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "Z\xc3\xa9"}});
    push_key(SDL_SCANCODE_Z, true, KMOD_NONE);
    push_key(SDL_SCANCODE_GRAVE, true, KMOD_NONE);
    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "`"}});
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -1}});
    input_state now = poll_events(h);
    REQUIRE(now.event_count == 6);
    CHECK(now.events[0].key == 'z' && !now.events[0].repeat && now.events[2].repeat);
    CHECK(now.events[1].kind == INPUT_TEXT && now.events[1].character == 'Z');
    CHECK(now.events[3].key == KEY_CONSOLE && now.events[4].key == KEY_WHEEL_DOWN);
    CHECK(input_is_down(h->input, 'z') && !input_is_down(h->input, KEY_WHEEL_DOWN));

    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    now = poll_events(h);
    CHECK(now.event_count == 2 && now.events[0].kind == INPUT_KEY_UP);
    CHECK(!input_is_down(h->input, 'z'));
}

TEST(alt_enter_and_quit_are_the_hosts)
{
    host *h = fixture_plain();
    poll_events(h);
    push_key(SDL_SCANCODE_RETURN, true, KMOD_LALT);
    push_key(SDL_SCANCODE_RETURN, false, KMOD_LALT);
    CHECK_EQUAL(poll_events(h).event_count, 0);
    CHECK_TEXT(cvar_find(h->cvars, "vid_fullscreen")->text, "1");
    SDL_PushEvent(&(SDL_Event){SDL_QUIT});
    poll_events(h);
    CHECK(!host_is_running(h));
}

TEST(the_limiter_schedules_frames_a_period_apart)
{
    frame_clock pace = {0};
    CHECK_EQUAL(clock_next_frame(&pace, 100), 0);
    const double first = pace.due;
    CHECK(clock_next_frame(&pace, 100) > 0);
    CHECK(pace.due >= first + 0.01);
}
