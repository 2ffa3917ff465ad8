#include "host/keys.h"

#include <ctype.h>

struct keys {
    shell *shell;
    logger *log;
    char *bindings[KEY_COUNT];
    char *releases[KEY_COUNT]; /* for each key that is down: what its release runs, maybe "" */
};

typedef struct key_name {
    char text[16];
} key_name;

// clang-format off
static const char *const key_names[KEY_COUNT] = {
    [KEY_TAB] = "TAB", [KEY_ENTER] = "ENTER", [KEY_ESCAPE] = "ESCAPE", [KEY_SPACE] = "SPACE",
    [';'] = "SEMICOLON",
    [KEY_BACKSPACE] = "BACKSPACE", "UPARROW", "DOWNARROW", "LEFTARROW", "RIGHTARROW",
    [KEY_ALT] = "ALT", "CTRL", "SHIFT", "COMMAND",
    [KEY_INSERT] = "INS", "DEL", "PGDN", "PGUP", "HOME", "END",
    [KEY_PAUSE] = "PAUSE", "CAPSLOCK", "SCROLLLOCK", "PRINTSCREEN",
    [KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    [KEY_PAD_NUM_LOCK] = "KP_NUMLOCK", "KP_SLASH", "KP_STAR", "KP_MINUS", "KP_PLUS", "KP_ENTER",
    [KEY_PAD_PERIOD] = "KP_DEL",
    [KEY_PAD_0] = "KP_INS", "KP_END", "KP_DOWNARROW", "KP_PGDN", "KP_LEFTARROW", "KP_5",
    "KP_RIGHTARROW", "KP_HOME", "KP_UPARROW", "KP_PGUP",
    [KEY_MOUSE1] = "MOUSE1", "MOUSE2", "MOUSE3", "MOUSE4", "MOUSE5",
    [KEY_WHEEL_UP] = "MWHEELUP", "MWHEELDOWN",
    [KEY_GAMEPAD_FIRST] = "ABUTTON", "BBUTTON", "XBUTTON", "YBUTTON", "LTHUMB", "RTHUMB",
    "LSHOULDER", "RSHOULDER", "LTRIGGER", "RTRIGGER", "DPAD_UP", "DPAD_DOWN", "DPAD_LEFT",
    [KEY_GAMEPAD_LAST] = "DPAD_RIGHT",
};
// clang-format on

key_code keys_from_name(const char *name)
{
    if (isgraph((unsigned char)name[0]) && !name[1])
        return tolower((unsigned char)name[0]);
    if (strcasecmp(name, "BACKQUOTE") == 0)
        return KEY_CONSOLE;
    if (strcasecmp(name, "TILDE") == 0)
        return '~';
    for (int key = 0; key < KEY_COUNT; key++)
        if (key_names[key] && strcasecmp(name, key_names[key]) == 0)
            return key;
    return KEY_NONE;
}

static key_name name_of(int key)
{
    key_name name = {{(char)key}};
    if (key_names[key])
        snprintf(name.text, sizeof name.text, "%s", key_names[key]);
    return name;
}

const char *keys_binding(const keys *binds, key_code key)
{
    return binds->bindings[key];
}

static void set_binding(keys *binds, int key, const char *text)
{
    free(binds->bindings[key]);
    binds->bindings[key] = *text ? mem_string(text) : NULL;
}

void keys_press(keys *binds, key_code key)
{
    const char *binding = binds->bindings[key];
    if (!binding || binds->releases[key])
        return;
    if (binding[0] != '+') {
        binds->releases[key] = mem_string("");
        shell_add(binds->shell, binding, ORIGIN_USER);
        return;
    }
    const int button_length = (int)strcspn(binding + 1, ";");
    char *press =
        mem_printf("+%.*s %d%s", button_length, binding + 1, key, binding + 1 + button_length);
    shell_add(binds->shell, press, ORIGIN_USER);
    free(press);
    binds->releases[key] = mem_printf("-%.*s %d", button_length, binding + 1, key);
}

void keys_release(keys *binds, key_code key)
{
    if (binds->releases[key])
        shell_add(binds->shell, binds->releases[key], ORIGIN_USER);
    free(binds->releases[key]);
    binds->releases[key] = NULL;
}

void keys_release_all(keys *binds)
{
    for (int key = 0; key < KEY_COUNT; key++)
        keys_release(binds, key);
}

static void write_bind(writer *out, const char *key, const char *binding)
{
    write_text(out, "bind ");
    command_quote(out, key);
    write_text(out, " ");
    command_quote(out, binding);
    write_text(out, "\n");
}

void keys_write(const keys *binds, writer *out)
{
    write_text(out, "unbindall\n");
    for (int key = 0; key < KEY_COUNT; key++)
        if (binds->bindings[key])
            write_bind(out, name_of(key).text, binds->bindings[key]);
}

/* ---- Commands ---- */

static void show_binding(const keys *binds, int key)
{
    const char *binding = binds->bindings[key];
    log_info(binds->log, "%-12s %s", name_of(key).text, binding ? binding : "is not bound");
}

static key_code named_key(const keys *binds, const command *line)
{
    const key_code key = keys_from_name(command_word(line, 1));
    if (key == KEY_NONE)
        log_info(binds->log, "There is no key \"%s\"", command_word(line, 1));
    return key;
}

static void run_bind(void *context, const command *line)
{
    keys *binds = context;
    const key_code key = named_key(binds, line);
    arena pool = {0};
    if (key && line->count > 2)
        set_binding(binds, key, command_join(line, 2, &pool));
    else if (key)
        show_binding(binds, key);
    arena_free(&pool);
}

static void run_unbind(void *context, const command *line)
{
    set_binding(context, named_key(context, line), "");
}

static void run_unbindall(void *context, const command *line)
{
    (void)line;
    for (int key = 0; key < KEY_COUNT; key++)
        set_binding(context, key, "");
}

static void run_bindlist(void *context, const command *line)
{
    (void)line;
    const keys *binds = context;
    for (int key = 0; key < KEY_COUNT; key++)
        if (binds->bindings[key])
            show_binding(binds, key);
}

keys *keys_create(shell *sh, logger *log)
{
    static const command_spec commands[] = {
        {"bind", run_bind, "KEY [COMMANDS]: set or show what a key does", ORIGIN_USER},
        {"unbind", run_unbind, "KEY: make a key do nothing", ORIGIN_USER},
        {"unbindall", run_unbindall, "make every key do nothing", ORIGIN_USER},
        {"bindlist", run_bindlist, "list what the keys do", ORIGIN_USER},
    };
    keys *binds = mem_new(keys, 1);
    binds->shell = sh;
    binds->log = log;
    shell_register(sh, commands, COUNT_OF(commands), binds);
    return binds;
}

void keys_destroy(keys *binds)
{
    if (!binds)
        return;
    shell_forget(binds->shell, binds);
    for (int key = 0; key < KEY_COUNT; key++) {
        free(binds->bindings[key]);
        free(binds->releases[key]);
    }
    free(binds);
}
