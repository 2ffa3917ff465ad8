/* What every NetQuake game shares with its engine. The order and the names are fixed. */

entity self, other, world;
float time, frametime, force_retouch;
string mapname;
float deathmatch, coop, teamplay, serverflags;
float total_secrets, total_monsters, found_secrets, killed_monsters;
float parm1, parm2, parm3, parm4, parm5, parm6, parm7, parm8;
float parm9, parm10, parm11, parm12, parm13, parm14, parm15, parm16;
vector v_forward, v_up, v_right;
float trace_allsolid, trace_startsolid, trace_fraction;
vector trace_endpos, trace_plane_normal;
float trace_plane_dist;
entity trace_ent;
float trace_inopen, trace_inwater;
entity msg_entity;
void() main;
void() StartFrame;
void() PlayerPreThink;
void() PlayerPostThink;
void() ClientKill;
void() ClientConnect;
void() PutClientInServer;
void() ClientDisconnect;
void() SetNewParms;
void() SetChangeParms;
void end_sys_globals;

.float modelindex;
.vector absmin, absmax;
.float ltime, movetype, solid;
.vector origin, oldorigin, velocity, angles, avelocity, punchangle;
.string classname, model;
.float frame, skin, effects;
.vector mins, maxs, size;
.void() touch, use, think, blocked;
.float nextthink;
.entity groundentity;
.float health, frags, weapon;
.string weaponmodel;
.float weaponframe, currentammo, ammo_shells, ammo_nails, ammo_rockets, ammo_cells;
.float items, takedamage;
.entity chain;
.float deadflag;
.vector view_ofs;
.float button0, button1, button2, impulse, fixangle;
.vector v_angle;
.float idealpitch;
.string netname;
.entity enemy;
.float flags, colormap, team, max_health, teleport_time, armortype, armorvalue;
.float waterlevel, watertype, ideal_yaw, yaw_speed;
.entity aiment, goalentity;
.float spawnflags;
.string target, targetname;
.float dmg_take, dmg_save;
.entity dmg_inflictor, owner;
.vector movedir;
.string message;
.float sounds;
.string noise, noise1, noise2, noise3;
void end_sys_fields;

/* The engine reads these if they exist. */
.float scale, gravity;

float FALSE = 0, TRUE = 1;

float MOVE_NONE = 0, MOVE_WALK = 3, MOVE_STEP = 4, MOVE_FLY = 5, MOVE_TOSS = 6, MOVE_PUSH = 7;
float MOVE_NOCLIP = 8, MOVE_MISSILE = 9, MOVE_BOUNCE = 10;
float SOLID_NOT = 0, SOLID_TRIGGER = 1, SOLID_BOX = 2, SOLID_SLIDE_BOX = 3, SOLID_BSP = 4;
float FLAG_FLY = 1, FLAG_SWIM = 2, FLAG_CLIENT = 8, FLAG_MONSTER = 32, FLAG_GOD = 64;
float FLAG_ITEM = 256, FLAG_ON_GROUND = 512, FLAG_WATER_JUMP = 2048;
float CONTENTS_EMPTY = -1, CONTENTS_SOLID = -2, CONTENTS_WATER = -3, CONTENTS_SLIME = -4;
float CONTENTS_LAVA = -5, CONTENTS_SKY = -6;
float WATER_WAIST = 2;
float TO_NEARBY = 0, TO_ONE = 1, TO_ALL = 2;
float SVC_TEMP_ENTITY = 23, SVC_FOUND_SECRET = 28, SVC_INTERMISSION = 30;
float TE_TELEPORT = 11;

void(vector turn) makevectors = #1;
void(entity e, vector place) setorigin = #2;
void(entity e, string path) setmodel = #3;
void(entity e, vector low, vector high) setsize = #4;
float() random = #7;
float(vector v) vlen = #12;
entity() spawn = #14;
void(entity e) remove = #15;
void(vector from, vector to, float scenery_only, entity ignored) traceline = #16;
entity(entity after, .string field, string value) find = #18;
string(string path) precache_model = #20;
void(entity client, string text, ...) sprint = #24;
float() droptofloor = #34;
void(float number, string pattern) lightstyle = #35;
float(float n) floor = #37;
float(vector place) pointcontents = #41;
float(float n) fabs = #43;
entity(entity after) nextent = #47;
void(vector place, vector drift, float color, float amount) particle = #48;
void(float to, float value) WriteByte = #52;
void(float to, float value) WriteCoord = #56;
void(entity e) makestatic = #69;
void(string name) changelevel = #70;
void(string name, string value) cvar_set = #72;
void(entity client, string text, ...) centerprint = #73;

/* The extension QUENCH_EXISTS. */
float(string path) model_exists = #190;
float(string name) map_exists = #191;
