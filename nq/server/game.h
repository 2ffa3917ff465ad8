/* What the server and its QuakeC agree on: the first globals and fields, and their constants. */
#ifndef NQ_SERVER_GAME_H
#define NQ_SERVER_GAME_H

#include "nq/server/qc/program.h"

enum {
    GAME_LAYOUT_CHECKSUM = 5927,
    GAME_PARMS = 16, /* the numbers that a player carries from map to map */
};

typedef enum game_move_type {
    MOVE_NONE = 0,
    MOVE_WALK = 3, /* players */
    MOVE_STEP = 4, /* monsters */
    MOVE_FLY = 5,
    MOVE_TOSS = 6,
    MOVE_PUSH = 7,
    MOVE_NOCLIP = 8,
    MOVE_MISSILE = 9, /* flies, and hits monsters from further off */
    MOVE_BOUNCE = 10,
    MOVE_GIB = 11,
} game_move_type;

typedef enum game_solid {
    SOLID_NOT,
    SOLID_TRIGGER,
    SOLID_BOX,
    SOLID_SLIDE_BOX,
    SOLID_BSP
} game_solid;

typedef enum game_flag {
    FLAG_FLY = 1 << 0,
    FLAG_SWIM = 1 << 1,
    FLAG_MONSTER = 1 << 5,
    FLAG_GOD = 1 << 6,
    FLAG_NO_TARGET = 1 << 7,
    FLAG_ITEM = 1 << 8,
    FLAG_ON_GROUND = 1 << 9,
    FLAG_PARTIAL_GROUND = 1 << 10, /* the floor has gone from under a corner */
    FLAG_WATER_JUMP = 1 << 11,
} game_flag;

enum { WATER_NONE, WATER_FEET, WATER_WAIST, WATER_EYES }; /* values of waterlevel */
enum { DAMAGE_AIM = 2 };                                  /* a value of takedamage */

/* Members are named as in QuakeC. */
typedef struct QC_OVERLAY game_globals {
    qc_word reserved[QC_RESERVED_GLOBALS];
    qc_entity self, other, world;
    float time, frametime, force_retouch;
    qc_string mapname;
    float deathmatch, coop, teamplay, serverflags;
    float total_secrets, total_monsters, found_secrets, killed_monsters;
    float parms[GAME_PARMS];
    q_vec3 v_forward, v_up, v_right;
    float trace_allsolid, trace_startsolid, trace_fraction;
    q_vec3 trace_endpos, trace_plane_normal;
    float trace_plane_dist;
    qc_entity trace_ent;
    float trace_inopen, trace_inwater;
    qc_entity msg_entity;
    qc_function main, StartFrame, PlayerPreThink, PlayerPostThink, ClientKill, ClientConnect;
    qc_function PutClientInServer, ClientDisconnect, SetNewParms, SetChangeParms;
} game_globals;

typedef struct QC_OVERLAY game_fields {
    float modelindex;
    q_vec3 absmin, absmax;
    float ltime, movetype, solid;
    q_vec3 origin, oldorigin, velocity, angles, avelocity, punchangle;
    qc_string classname, model;
    float frame, skin, effects;
    q_vec3 mins, maxs, size;
    qc_function touch, use, think, blocked;
    float nextthink;
    qc_entity groundentity;
    float health, frags, weapon;
    qc_string weaponmodel;
    float weaponframe, currentammo, ammo_shells, ammo_nails, ammo_rockets, ammo_cells;
    float items, takedamage;
    qc_entity chain;
    float deadflag;
    q_vec3 view_ofs;
    float button0, button1, button2, impulse, fixangle;
    q_vec3 v_angle;
    float idealpitch;
    qc_string netname;
    qc_entity enemy;
    float flags, colormap, team, max_health, teleport_time, armortype, armorvalue;
    float waterlevel, watertype, ideal_yaw, yaw_speed;
    qc_entity aiment, goalentity;
    float spawnflags;
    qc_string target, targetname;
    float dmg_take, dmg_save;
    qc_entity dmg_inflictor, owner;
    q_vec3 movedir;
    qc_string message;
    float sounds;
    qc_string noise, noise1, noise2, noise3;
} game_fields;

#endif
