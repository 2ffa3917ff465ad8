/* Where the eye and the weapon are, and how much of the world the window takes in. */
#ifndef CLIENT_VIEW_H
#define CLIENT_VIEW_H

#include "client/entities.h"
#include "client/player.h"
#include "client/settings.h"
#include "host/window.h"

/* What carries over from frame to frame. A zeroed one is at rest. */
typedef struct view_motion {
    float kick_left; /* seconds */
    q_vec3 kick;     /* angles, at their greatest */
    q_vec3 punch;    /* follows the player's */
    float feet;      /* trails the player's height on stairs */
    bool has_feet;
} view_motion;

typedef struct view_input {
    const client_settings *settings;
    const player_state *player;
    const q_bsp *map;
    placement body; /* the player's entity */
    double time;
    float game_seconds, real_seconds; /* since the last frame */
} view_input;

typedef struct view_result {
    placement eye;    /* with view angles */
    placement weapon; /* with an entity's angles */
} view_result;

/* How hard a hit is felt. */
float view_damage_force(int armor_lost, int health_lost);
/* Knocks the view away from a hit that came along `direction`, which points at its source. */
void view_kick(view_motion *motion, const client_settings *settings, q_vec3 aim, q_vec3 direction,
               float force);
view_result view_place(view_motion *motion, const view_input *in);

/* Sets the viewport and the field of view. */
void view_fit(q_view *view, const client_settings *settings, pixel_size window, bool whole_window);
/* Makes the field of view breathe, as under water. */
void view_warp(q_view *view, double time);

#endif
