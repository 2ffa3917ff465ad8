#include "host/input.h"

#include <SDL.h>

#include "host/clock.h"

/* No mouse reports much faster, and each pump costs system calls. */
#define PUMP_INTERVAL 0.001

enum { EVENT_BATCH = 32, MAX_WHEEL_CLICKS = 8 };

struct input {
    bool has_started;
    double last_pump;
    ARRAY(input_event) events;
    input_state state;
    bool down[KEY_COUNT];
    bool wants_grab, has_grab;
    key_code last_key;
};

/* By place on the keyboard, so that bindings suit any layout. */
// clang-format off
static const uint8_t keys_by_scancode[] = {
    [SDL_SCANCODE_A] = 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n', 'o',
    'p', 'q', 'r', 's', 't', 'u', 'v', 'w', 'x', 'y', 'z',
    [SDL_SCANCODE_1] = '1', '2', '3', '4', '5', '6', '7', '8', '9', '0',
    [SDL_SCANCODE_RETURN] = KEY_ENTER, KEY_ESCAPE, KEY_BACKSPACE, KEY_TAB, KEY_SPACE,
    [SDL_SCANCODE_MINUS] = '-', '=', '[', ']', '\\', '#', ';', '\'', KEY_CONSOLE, ',', '.', '/',
    [SDL_SCANCODE_CAPSLOCK] = KEY_CAPS_LOCK,
    [SDL_SCANCODE_F1] = KEY_F1, KEY_F1 + 1, KEY_F1 + 2, KEY_F1 + 3, KEY_F1 + 4, KEY_F1 + 5,
    KEY_F1 + 6, KEY_F1 + 7, KEY_F1 + 8, KEY_F1 + 9, KEY_F1 + 10, KEY_F12,
    [SDL_SCANCODE_PRINTSCREEN] = KEY_PRINT_SCREEN, KEY_SCROLL_LOCK, KEY_PAUSE,
    [SDL_SCANCODE_INSERT] = KEY_INSERT, KEY_HOME, KEY_PAGE_UP, KEY_DELETE, KEY_END, KEY_PAGE_DOWN,
    [SDL_SCANCODE_RIGHT] = KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP,
    [SDL_SCANCODE_NUMLOCKCLEAR] = KEY_PAD_NUM_LOCK, KEY_PAD_SLASH, KEY_PAD_STAR, KEY_PAD_MINUS,
    KEY_PAD_PLUS, KEY_PAD_ENTER,
    [SDL_SCANCODE_KP_1] = KEY_PAD_0 + 1, KEY_PAD_0 + 2, KEY_PAD_0 + 3, KEY_PAD_0 + 4,
    KEY_PAD_0 + 5, KEY_PAD_0 + 6, KEY_PAD_0 + 7, KEY_PAD_0 + 8, KEY_PAD_9, KEY_PAD_0,
    [SDL_SCANCODE_KP_PERIOD] = KEY_PAD_PERIOD,
    [SDL_SCANCODE_NONUSBACKSLASH] = '<',
    [SDL_SCANCODE_LCTRL] = KEY_CTRL, KEY_SHIFT, KEY_ALT, KEY_COMMAND,
    [SDL_SCANCODE_RCTRL] = KEY_CTRL, KEY_SHIFT, KEY_ALT, KEY_COMMAND,
};
// clang-format on

static const uint8_t keys_by_button[] = {
    [SDL_BUTTON_LEFT] = KEY_MOUSE1,       [SDL_BUTTON_RIGHT] = KEY_MOUSE1 + 1,
    [SDL_BUTTON_MIDDLE] = KEY_MOUSE1 + 2, [SDL_BUTTON_X1] = KEY_MOUSE1 + 3,
    [SDL_BUTTON_X2] = KEY_MOUSE5,
};

input *input_create(void)
{
    return mem_new(input, 1);
}

void input_destroy(input *in)
{
    if (!in)
        return;
    if (in->has_started)
        SDL_QuitSubSystem(SDL_INIT_EVENTS);
    array_free(&in->events);
    free(in);
}

static void change_key(input *in, key_code key, bool down)
{
    if (key == KEY_NONE || (!down && !in->down[key]))
        return;
    const input_event event = {down ? INPUT_KEY_DOWN : INPUT_KEY_UP, key,
                               .repeat = down && in->down[key]};
    array_push(&in->events, event);
    in->down[key] = down;
}

static void on_key(input *in, const SDL_KeyboardEvent *event)
{
    const size_t code = event->keysym.scancode;
    const key_code key = code < COUNT_OF(keys_by_scancode) ? keys_by_scancode[code] : KEY_NONE;
    const bool down = event->state == SDL_PRESSED;
    if (down)
        in->last_key = key;
    if (down && key == KEY_ENTER && event->keysym.mod & KMOD_ALT)
        in->state.toggle_fullscreen |= !event->repeat;
    else
        change_key(in, key, down);
}

static void on_text(input *in, const char *text)
{
    for (; *text && in->last_key != KEY_CONSOLE; text++)
        if (*text >= ' ' && *text <= '~')
            array_push(&in->events, (input_event){INPUT_TEXT, .character = *text});
}

static void on_wheel(input *in, int clicks)
{
    const key_code key = clicks > 0 ? KEY_WHEEL_UP : KEY_WHEEL_DOWN;
    for (int i = 0; i < abs(clicks) && i < MAX_WHEEL_CLICKS; i++) {
        change_key(in, key, true);
        change_key(in, key, false);
    }
}

static void release_keys(input *in)
{
    for (int key = 0; key < KEY_COUNT; key++)
        change_key(in, key, false);
}

static void on_event(input *in, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        on_key(in, &event->key);
        break;
    case SDL_TEXTINPUT:
        on_text(in, event->text.text);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button < COUNT_OF(keys_by_button))
            change_key(in, keys_by_button[event->button.button],
                       event->button.state == SDL_PRESSED);
        break;
    case SDL_MOUSEWHEEL:
        on_wheel(in, event->wheel.y);
        break;
    case SDL_MOUSEMOTION:
        if (in->has_grab) {
            in->state.mouse_x += (float)event->motion.xrel;
            in->state.mouse_y += (float)event->motion.yrel;
        }
        break;
    case SDL_WINDOWEVENT:
        /* A window that has just replaced another has lost its keys too. */
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
            event->window.event == SDL_WINDOWEVENT_SHOWN)
            release_keys(in);
        break;
    case SDL_QUIT:
        in->state.quit = true;
        break;
    default:
        break;
    }
}

/* Asks SDL each time, since a new window starts with a free mouse. */
static void update_grab(input *in)
{
    const bool grab = in->wants_grab && SDL_GetKeyboardFocus();
    if (grab != (bool)SDL_GetRelativeMouseMode())
        SDL_SetRelativeMouseMode(grab);
    in->has_grab = grab;
}

static void pump(input *in)
{
    SDL_PumpEvents();
    SDL_Event batch[EVENT_BATCH];
    int count;
    do {
        count = SDL_PeepEvents(batch, EVENT_BATCH, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        for (int i = 0; i < count; i++)
            on_event(in, &batch[i]);
    } while (count == EVENT_BATCH);
    update_grab(in);
}

input_state input_poll(input *in)
{
    if (!in->has_started) /* from here on, SIGINT and SIGTERM come as SDL_QUIT */
        in->has_started = SDL_InitSubSystem(SDL_INIT_EVENTS) == 0;
    in->state = (input_state){0};
    in->events.count = 0;
    const double now = clock_now();
    if (now - in->last_pump >= PUMP_INTERVAL) {
        in->last_pump = now;
        pump(in);
    }
    in->state.events = in->events.items;
    in->state.event_count = in->events.count;
    return in->state;
}

void input_grab_mouse(input *in, bool grab)
{
    in->wants_grab = grab;
}

bool input_is_down(const input *in, key_code key)
{
    return in->down[key];
}
