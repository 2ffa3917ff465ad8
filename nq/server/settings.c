#include "nq/server/settings.h"

static cvar *add(cvar_table *cvars, command_origin open_to, const char *name, const char *value,
                 const char *help)
{
    return cvar_register(
        cvars,
        &(cvar_spec){.name = name, .default_value = value, .help = help, .open_to = open_to});
}

/* Those that only QuakeC reads. */
static void add_game_variables(cvar_table *cvars)
{
    static const char *const names[] = {
        "fraglimit",    "timelimit", "noexit",   "samelevel", "gamecfg",
        "savedgamecfg", "temp1",     "scratch1", "scratch2",  "scratch3",
        "scratch4",     "saved1",    "saved2",   "saved3",    "saved4",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        add(cvars, ORIGIN_GAME, names[i], "0", "Read by the game's code");
}

server_settings settings_register(cvar_table *cvars)
{
    const command_origin user = ORIGIN_USER, game = ORIGIN_GAME;
    add_game_variables(cvars);
    return (server_settings){
        .protocol = add(cvars, user, "sv_protocol", "999", "15, 666 or 999, from the next map"),
        .max_players = add(cvars, user, "maxplayers", "1", "Room for players in the next game"),
        .pausable = add(cvars, game, "pausable", "1", "Whether players may pause"),
        .registered = add(cvars, user, "registered", "0", "Whether the data is the full game's"),
        .random_seed = add(cvars, user, "sv_random_seed", "", "Makes the next maps' chance repeat"),
        .skill = add(cvars, game, "skill", "1", "0 to 3, from the next map"),
        .deathmatch = add(cvars, game, "deathmatch", "0", "Deathmatch rules, from the next map"),
        .coop = add(cvars, game, "coop", "0", "Co-operative rules, from the next map"),
        .teamplay = add(cvars, game, "teamplay", "0", "Team rules"),
        .no_monsters = add(cvars, game, "nomonsters", "0", "Leaves monsters out of the next map"),
        .gravity = add(cvars, game, "sv_gravity", "800", "In units a second squared"),
        .max_velocity = add(cvars, game, "sv_maxvelocity", "2000", "Of anything, along each axis"),
        .max_speed = add(cvars, game, "sv_maxspeed", "320", "A player's running speed"),
        .accelerate = add(cvars, game, "sv_accelerate", "10", "How fast a player gains speed"),
        .friction = add(cvars, game, "sv_friction", "4", "How fast a player loses speed"),
        .edge_friction = add(cvars, game, "edgefriction", "2", "Multiplies friction near a drop"),
        .stop_speed = add(cvars, game, "sv_stopspeed", "100", "Below this, friction is constant"),
        .no_step = add(cvars, game, "sv_nostep", "0", "Keeps players from climbing stairs"),
        .free_noclip = add(cvars, game, "sv_altnoclip", "1", "Noclip follows the view's pitch"),
        .aim = add(cvars, game, "sv_aim", "1", "Cosine of the angle within which shots are aimed"),
    };
}
