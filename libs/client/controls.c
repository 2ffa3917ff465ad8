#include "client/controls.h"

#include <string.h>
#include <strings.h>

#include "base/maths.h"

/* Stands for the key when a button's command is typed. */
enum { HELD_BY_CONSOLE = -1 };

static void press(button *held, int key)
{
    if (held->holders[0] != key && held->holders[1] != key)
        held->holders[held->holders[0] ? 1 : 0] = key;
    held->pressed = true;
}

static void release(button *held, int key)
{
    for (size_t i = 0; i < COUNT_OF(held->holders); i++)
        if (key == HELD_BY_CONSOLE || held->holders[i] == key)
            held->holders[i] = 0;
}

static void run_button(void *context, const command *line)
{
    const float code = command_number(line, 1);
    const int key = code >= 1 && code < KEY_COUNT ? (int)code : HELD_BY_CONSOLE;
    (line->words[0][0] == '+' ? press : release)(context, key);
}

static void run_impulse(void *context, const command *line)
{
    const float number = command_number(line, 1);
    ((controls *)context)->impulse = (uint8_t)CLAMP(number, 0, UINT8_MAX);
}

static void run_centerview(void *context, const command *line)
{
    (void)line;
    ((controls *)context)->wants_level = true;
}

void controls_init(controls *pad, shell *sh, const client_settings *settings)
{
#define PAIR(id, name, help)                                                                       \
    {{"+" name, run_button, help, ORIGIN_GAME}, {"-" name, run_button, NULL, ORIGIN_SERVER}},
    static const command_spec pairs[BUTTON_COUNT][2] = {CONTROL_BUTTONS(PAIR)};
#undef PAIR
    static const command_spec commands[] = {
        {"impulse", run_impulse, "NUMBER: change weapon, or signal the game", ORIGIN_SERVER},
        {"centerview", run_centerview, "look straight ahead", ORIGIN_SERVER},
    };
    *pad = (controls){.settings = settings};
    for (size_t i = 0; i < BUTTON_COUNT; i++)
        shell_register(sh, pairs[i], COUNT_OF(pairs[i]), &pad->buttons[i]);
    shell_register(sh, commands, COUNT_OF(commands), pad);
}

void controls_free(controls *pad, shell *sh)
{
    for (size_t i = 0; i < BUTTON_COUNT; i++)
        shell_forget(sh, &pad->buttons[i]);
    shell_forget(sh, pad);
}

bool controls_is_held(const controls *pad, button_id id)
{
    return pad->buttons[id].holders[0] || pad->buttons[id].holders[1];
}

static bool is_on(const controls *pad, button_id id)
{
    return controls_is_held(pad, id) || pad->buttons[id].pressed;
}

static float balance(const controls *pad, button_id more, button_id less)
{
    return (float)(is_on(pad, more) - is_on(pad, less));
}

static void use_keys(const controls *pad, float seconds, q_vec3 *aim, player_move *move)
{
    const client_settings *settings = pad->settings;
    const bool runs = is_on(pad, BUTTON_SPEED) != (settings->cl_alwaysrun->integer != 0);
    const float pace = runs ? settings->cl_movespeedkey->value : 1;
    const float turning = seconds * (runs ? settings->cl_anglespeedkey->value : 1);

    float side = balance(pad, BUTTON_MOVE_RIGHT, BUTTON_MOVE_LEFT);
    const float turn = balance(pad, BUTTON_RIGHT, BUTTON_LEFT);
    if (is_on(pad, BUTTON_STRAFE))
        side += turn;
    else
        aim->v[YAW] -= turn * turning * settings->cl_yawspeed->value;

    float nod = balance(pad, BUTTON_LOOK_DOWN, BUTTON_LOOK_UP);
    if (is_on(pad, BUTTON_KEY_LOOK))
        nod += balance(pad, BUTTON_BACK, BUTTON_FORWARD);
    else
        move->forward = pace * (is_on(pad, BUTTON_FORWARD) * settings->cl_forwardspeed->value -
                                is_on(pad, BUTTON_BACK) * settings->cl_backspeed->value);
    aim->v[PITCH] += nod * turning * settings->cl_pitchspeed->value;
    move->side = pace * side * settings->cl_sidespeed->value;
    move->up = pace * balance(pad, BUTTON_MOVE_UP, BUTTON_MOVE_DOWN) * settings->cl_upspeed->value;
}

static void use_mouse(const controls *pad, const input_state *in, q_vec3 *aim, player_move *move)
{
    const client_settings *settings = pad->settings;
    const float x = in->mouse_x * settings->sensitivity->value;
    const float y = in->mouse_y * settings->sensitivity->value;
    const bool strafes = is_on(pad, BUTTON_STRAFE);
    if (strafes)
        move->side += x * settings->m_side->value;
    else
        aim->v[YAW] -= x * settings->m_yaw->value;
    if (!strafes && (settings->freelook->integer || is_on(pad, BUTTON_MOUSE_LOOK)))
        aim->v[PITCH] += y * settings->m_pitch->value;
    else
        move->forward -= y * settings->m_forward->value;
}

void controls_forget_taps(controls *pad)
{
    pad->impulse = 0;
    pad->wants_level = false;
    for (size_t i = 0; i < BUTTON_COUNT; i++)
        pad->buttons[i].pressed = false;
}

player_move controls_take(controls *pad, const input_state *in, float seconds, q_vec3 *aim)
{
    player_move move = {
        .attack = is_on(pad, BUTTON_ATTACK),
        .jump = is_on(pad, BUTTON_JUMP),
        .impulse = pad->impulse,
    };
    use_keys(pad, seconds, aim, &move);
    use_mouse(pad, in, aim, &move);

    const float pitch = pad->wants_level ? 0 : aim->v[PITCH];
    aim->v[PITCH] =
        CLAMP(pitch, pad->settings->cl_minpitch->value, pad->settings->cl_maxpitch->value);
    aim->v[YAW] = isfinite(aim->v[YAW]) ? remainderf(aim->v[YAW], 360) : 0;
    controls_forget_taps(pad);
    return move;
}

static bool is_bound(const keys *binds, const char *text)
{
    for (key_code key = KEY_NONE + 1; key < KEY_COUNT; key++) {
        const char *binding = keys_binding(binds, key);
        if (binding && strcasestr(binding, text))
            return true;
    }
    return false;
}

void controls_bind_defaults(host *h)
{
    static const char *const defaults[][2] = {
        {"w", "+forward"},   {"a", "+moveleft"},    {"s", "+back"},
        {"d", "+moveright"}, {"e", "+moveup"},      {"c", "+movedown"},
        {"SPACE", "+jump"},  {"MOUSE1", "+attack"}, {"SHIFT", "+speed"},
    };
    if (is_bound(h->keys, "+forward"))
        return;
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        if (!keys_binding(h->keys, keys_from_name(defaults[i][0])))
            shell_execute(h->shell, (const char *[]){"bind", defaults[i][0], defaults[i][1]}, 3,
                          ORIGIN_USER);
}
