/* Keys, by Quake's names, and the commands bound to them. */
#ifndef HOST_KEYS_H
#define HOST_KEYS_H

#include "host/shell.h"

/* A key that types a character has the code of that character, unshifted. */
typedef enum key_code {
    KEY_NONE,
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 27,
    KEY_SPACE = ' ',
    KEY_CONSOLE = '`',
    KEY_BACKSPACE = 127,
    KEY_UP,
    KEY_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_ALT,
    KEY_CTRL,
    KEY_SHIFT,
    KEY_COMMAND,
    KEY_INSERT,
    KEY_DELETE,
    KEY_PAGE_DOWN,
    KEY_PAGE_UP,
    KEY_HOME,
    KEY_END,
    KEY_PAUSE,
    KEY_CAPS_LOCK,
    KEY_SCROLL_LOCK,
    KEY_PRINT_SCREEN,
    KEY_F1,
    KEY_F12 = KEY_F1 + 11,
    KEY_PAD_NUM_LOCK,
    KEY_PAD_SLASH,
    KEY_PAD_STAR,
    KEY_PAD_MINUS,
    KEY_PAD_PLUS,
    KEY_PAD_ENTER,
    KEY_PAD_PERIOD,
    KEY_PAD_0,
    KEY_PAD_9 = KEY_PAD_0 + 9,
    KEY_MOUSE1,
    KEY_MOUSE5 = KEY_MOUSE1 + 4,
    KEY_WHEEL_UP,
    KEY_WHEEL_DOWN,
    KEY_GAMEPAD_FIRST, /* configs bind these, and keep them, but no gamepad is read */
    KEY_GAMEPAD_LAST = KEY_GAMEPAD_FIRST + 13,
    KEY_COUNT,
} key_code;

typedef struct keys keys;

/* Adds the commands bind, unbind, unbindall and bindlist. */
keys *keys_create(shell *sh, logger *log);
void keys_destroy(keys *binds);

/* KEY_NONE for a name that no key has. */
key_code keys_from_name(const char *name);
/* NULL if it is not bound. */
const char *keys_binding(const keys *binds, key_code key);

/* Queues a key's binding, unless the key is down already. One that starts with "+" is a button:
 * its first command gets the key's code as a last word, so that two keys can hold one button. */
void keys_press(keys *binds, key_code key);
/* Queues the "-" command of the button that keys_press started, if any. Call it for every key that
 * comes up, whoever had the keyboard. */
void keys_release(keys *binds, key_code key);
void keys_release_all(keys *binds);

/* Writes the commands that make the present bindings. */
void keys_write(const keys *binds, writer *out);

#endif
