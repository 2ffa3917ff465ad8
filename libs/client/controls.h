/* The player's buttons and mouse, turned into aim and wishes to move. */
#ifndef CLIENT_CONTROLS_H
#define CLIENT_CONTROLS_H

#include "client/settings.h"
#include "host/host.h"

/* Each is the pair of commands +NAME and -NAME. */
// clang-format off
#define CONTROL_BUTTONS(X)                                                                         \
    X(FORWARD, "forward", "walk forwards")                                                         \
    X(BACK, "back", "walk backwards")                                                              \
    X(MOVE_LEFT, "moveleft", "step left")                                                          \
    X(MOVE_RIGHT, "moveright", "step right")                                                       \
    X(MOVE_UP, "moveup", "swim up")                                                                \
    X(MOVE_DOWN, "movedown", "swim down")                                                          \
    X(LEFT, "left", "turn left")                                                                   \
    X(RIGHT, "right", "turn right")                                                                \
    X(LOOK_UP, "lookup", "look up")                                                                \
    X(LOOK_DOWN, "lookdown", "look down")                                                          \
    X(SPEED, "speed", "run, or walk with cl_alwaysrun")                                            \
    X(STRAFE, "strafe", "step aside instead of turning")                                           \
    X(MOUSE_LOOK, "mlook", "look up and down with the mouse")                                      \
    X(KEY_LOOK, "klook", "look up and down with +forward and +back")                               \
    X(ATTACK, "attack", "fire")                                                                    \
    X(SHOW_SCORES, "showscores", "show the time, secrets and kills")                               \
    X(JUMP, "jump", "jump, or swim up")
// clang-format on

typedef enum button_id {
#define ENUMERATE(id, ...) BUTTON_##id,
    CONTROL_BUTTONS(ENUMERATE)
#undef ENUMERATE
        BUTTON_COUNT,
} button_id;

typedef struct button {
    int holders[2]; /* the keys that hold it, or 0 */
    bool pressed;   /* since the last move, so that the shortest tap counts */
} button;

typedef struct controls {
    const client_settings *settings;
    button buttons[BUTTON_COUNT];
    uint8_t impulse;
    bool wants_level; /* centerview */
} controls;

typedef struct player_move {
    float forward, side, up; /* units a second; side is to the right */
    bool attack, jump;
    uint8_t impulse;
} player_move;

/* Adds the buttons' commands, impulse and centerview, so it must not move. */
void controls_init(controls *pad, shell *sh, const client_settings *settings);
void controls_free(controls *pad, shell *sh);

bool controls_is_held(const controls *pad, button_id id);
/* Drops the impulse and the presses that no move has taken. Held buttons stay held. */
void controls_forget_taps(controls *pad);
/* Turns `aim`, and gives what the player has asked for since the last call. */
player_move controls_take(controls *pad, const input_state *in, float seconds, q_vec3 *aim);

/* Binds W, A, S, D and the like, if the configs have left no way to walk. */
void controls_bind_defaults(host *h);

#endif
