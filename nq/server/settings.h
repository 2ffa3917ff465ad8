/* The server's cvars. */
#ifndef NQ_SERVER_SETTINGS_H
#define NQ_SERVER_SETTINGS_H

#include "host/cvar.h"

typedef struct server_settings {
    cvar *protocol, *max_players, *pausable, *registered, *random_seed;
    cvar *skill, *deathmatch, *coop, *teamplay, *no_monsters;
    cvar *gravity, *max_velocity, *max_speed, *accelerate, *friction, *edge_friction, *stop_speed;
    cvar *no_step, *free_noclip, *aim;
} server_settings;

server_settings settings_register(cvar_table *cvars);

#endif
