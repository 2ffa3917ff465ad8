/* The cvars of the shared client, each a member with the cvar's own name. */
#ifndef CLIENT_SETTINGS_H
#define CLIENT_SETTINGS_H

#include "host/cvar.h"

#define DEFAULT_NOLERP_LIST                                                                        \
    "progs/flame.mdl,progs/flame2.mdl,progs/braztall.mdl,progs/brazshrt.mdl,progs/longtrch.mdl,"   \
    "progs/flame_pyre.mdl,progs/v_saw.mdl,progs/v_xfist.mdl,progs/h2stuff/newfire.mdl"

/* Name, default, kind, help. A SAVED one goes in the config; a SHARED one is open to servers,
 * which set it for an effect. */
// clang-format off
#define CLIENT_SETTINGS(X)                                                                         \
    X(chase_active, "0", SHARED, "watch from behind the player")                                   \
    X(chase_back, "100", SHARED, "how far behind the chase camera is")                             \
    X(chase_right, "0", SHARED, "how far to the right the chase camera is")                        \
    X(chase_up, "16", SHARED, "how far up the chase camera is")                                    \
    X(cl_alwaysrun, "0", SAVED, "run, and walk with +speed")                                       \
    X(cl_anglespeedkey, "1.5", PLAIN, "factor on turning speed while running")                     \
    X(cl_backspeed, "200", SAVED, "walking speed backwards")                                       \
    X(cl_bob, "0.02", SHARED, "how much the view bobs")                                            \
    X(cl_bobcycle, "0.6", SHARED, "seconds for one bob")                                           \
    X(cl_bobup, "0.5", SHARED, "the share of a bob that rises")                                    \
    X(cl_forwardspeed, "200", SAVED, "walking speed forwards")                                     \
    X(cl_maxpitch, "90", SAVED, "how far down one can look")                                       \
    X(cl_minpitch, "-90", SAVED, "how far up one can look")                                        \
    X(cl_movespeedkey, "2", PLAIN, "factor on speed while running")                                \
    X(cl_nolerp, "0", PLAIN, "show the latest message, with no interpolation")                     \
    X(cl_pitchspeed, "150", PLAIN, "degrees a second for +lookup and +lookdown")                   \
    X(cl_rollangle, "2", SHARED, "how far the view leans in a sidestep")                           \
    X(cl_rollspeed, "200", SHARED, "the sideways speed at which it leans fully")                   \
    X(cl_sidespeed, "350", PLAIN, "walking speed sideways")                                        \
    X(cl_upspeed, "200", PLAIN, "swimming speed up and down")                                      \
    X(cl_yawspeed, "140", PLAIN, "degrees a second for +left and +right")                          \
    X(con_notifytime, "3", PLAIN, "seconds that new console lines show over the game")             \
    X(crosshair, "0", SAVED, "show a crosshair")                                                   \
    X(fov, "90", SHARED, "horizontal field of view, in degrees")                                   \
    X(fov_adapt, "1", SAVED, "take fov as that of a 4:3 window")                                   \
    X(freelook, "1", SAVED, "the mouse looks up and down without +mlook")                          \
    X(gl_cshiftpercent, "100", PLAIN, "strength of screen tints")                                  \
    X(gl_polyblend, "1", PLAIN, "show screen tints")                                               \
    X(m_forward, "1", SAVED, "walking speed for a count of the mouse")                             \
    X(m_pitch, "0.022", SAVED, "degrees down for a count of the mouse; negative inverts")          \
    X(m_side, "0.8", SAVED, "sideways speed for a count of the mouse")                             \
    X(m_yaw, "0.022", SAVED, "degrees right for a count of the mouse")                             \
    X(r_drawentities, "1", PLAIN, "show entities")                                                 \
    X(r_drawviewmodel, "1", SHARED, "show the weapon")                                             \
    X(r_flatlightstyles, "0", PLAIN, "hold light styles at 1: their average, 2: their peak")       \
    X(r_lerplightstyles, "1", SAVED, "blend light styles, 1: but for abrupt steps, 2: always")     \
    X(r_lerpmodels, "1", SAVED, "blend poses, 1: but for flames and flashes, 2: always")           \
    X(r_lerpmove, "1", SAVED, "smooth the steps of monsters")                                      \
    X(r_nolerp_list, DEFAULT_NOLERP_LIST, PLAIN, "models whose poses snap")                        \
    X(r_speeds, "0", PLAIN, "show what the renderer does in a frame")                              \
    X(r_viewmodel_quake, "0", SAVED, "raise the weapon with viewsize, as Quake did")               \
    X(r_waterwarp, "1", SAVED, "sway the view under water")                                        \
    X(scr_centertime, "2", SHARED, "seconds that a centred message shows")                         \
    X(scr_conalpha, "0.8", SAVED, "opacity of the console over a game")                            \
    X(scr_conscale, "0", SAVED, "size of text; 0 follows the window")                              \
    X(scr_conspeed, "500", SAVED, "how fast the console slides")                                   \
    X(scr_printspeed, "8", PLAIN, "letters a second in a finale")                                  \
    X(scr_showfps, "0", SAVED, "show the frame rate")                                              \
    X(sensitivity, "3", SAVED, "speed of the mouse")                                               \
    X(v_gunkick, "1", SAVED, "the view kicks when firing, 1: abruptly, 2: smoothly")               \
    X(v_idlescale, "0", SHARED, "how much the view sways")                                         \
    X(v_kickpitch, "0.6", SHARED, "how far damage tips the view")                                  \
    X(v_kickroll, "0.6", SHARED, "how far damage rolls the view")                                  \
    X(v_kicktime, "0.5", SHARED, "seconds that damage moves the view")                             \
    X(viewsize, "100", SAVED, "size of the view, 30 to 100; 120 hides the status line")
// clang-format on

typedef struct client_settings {
#define MEMBER(name, ...) cvar *name;
    CLIENT_SETTINGS(MEMBER)
#undef MEMBER
    /* Others own these; each is empty until they have registered it. */
    const cvar *gl_fullbrights, *gl_overbright_models, *sv_gravity;
} client_settings;

void client_settings_register(client_settings *settings, cvar_table *cvars);

#endif
