/* The keyboard, the mouse, and the window system's wishes. */
#ifndef HOST_INPUT_H
#define HOST_INPUT_H

#include "host/keys.h"

typedef struct input input;

typedef enum input_event_kind {
    INPUT_KEY_DOWN,
    INPUT_KEY_UP, /* also for each key that is down when the focus is lost */
    INPUT_TEXT,   /* follows the key that typed it; the console key types nothing */
} input_event_kind;

typedef struct input_event {
    input_event_kind kind;
    key_code key;
    bool repeat;    /* the key was down already */
    char character; /* printable ASCII */
} input_event;

/* What has happened since the last poll. */
typedef struct input_state {
    const input_event *events; /* they last until the next poll */
    size_t event_count;
    float mouse_x, mouse_y; /* counts moved right and down, while the mouse is grabbed */
    bool quit;              /* the window was closed, or the program told to end */
    bool toggle_fullscreen; /* Alt+Enter */
} input_state;

input *input_create(void);
void input_destroy(input *in);

/* Call it once a frame. */
input_state input_poll(input *in);
/* Asks for the mouse, which is then held while the window has the focus. Cheap to repeat. */
void input_grab_mouse(input *in, bool grab);
bool input_is_down(const input *in, key_code key);

#endif
