/* Walls, lights and ornaments. */

float ALL_RUNES = 15;
float LIGHT_START_OFF = 1;
float FIRST_SWITCHED_STYLE = 32;

void(entity visitor) wall_swap_textures =
{
    self.frame = !self.frame;
};

void(entity visitor) wall_struck =
{
    remove_if_doomed();
};

void() func_wall =
{
    become_solid_brush();
    self.activate = wall_swap_textures;
    self.struck = wall_struck;
};

void(entity visitor) gate_struck =
{
    remove(self);
};

void(float closed) gate_setup =
{
    if (!closed) {
        remove(self);
        return;
    }
    func_wall();
    self.struck = gate_struck;
};

void() func_episodegate = { gate_setup(serverflags & self.spawnflags); };
void() func_bossgate = { gate_setup((serverflags & ALL_RUNES) != ALL_RUNES); };

/* Hands self to the clients for good. */
void(string path) become_ornament =
{
    if (show_model(path))
        makestatic(self);
    else
        remove(self);
};

void() func_illusionary =
{
    self.angles = '0 0 0';
    become_ornament(self.model);
};

void() misc_model =
{
    if (self.model == "")
        self.model = self.mdl;
    self.scale = or_default(self.scale, 1);
    if (!show_model(self.model))
        remove(self);
};

/* ---- Lights. The map's compiler has drawn them, and gave each named one a style. ---- */

void() light_show =
{
    if (self.spawnflags & LIGHT_START_OFF)
        lightstyle(self.style, "a");
    else
        lightstyle(self.style, "m");
};

void(entity visitor) light_switch =
{
    self.spawnflags = !(self.spawnflags & LIGHT_START_OFF);
    light_show();
};

void() light =
{
    if (self.style < FIRST_SWITCHED_STYLE) {
        remove(self);
        return;
    }
    self.activate = light_switch;
    light_show();
};

void() light_fluoro = { light(); };
void() light_fluorospark = { light(); };
void() light_globe = { become_ornament("progs/s_light.spr"); };
void() light_torch_small_walltorch = { become_ornament("progs/flame.mdl"); };
void() light_flame_small_yellow = { become_ornament("progs/flame2.mdl"); };
void() light_flame_small_white = { become_ornament("progs/flame2.mdl"); };

void() light_flame_large_yellow =
{
    self.frame = 1;
    become_ornament("progs/flame2.mdl");
};

/* Maps were lit for these patterns: ten letters a second, from "a" for dark, with "m" as normal. */
void() set_stock_styles =
{
    lightstyle(0, "m");
    lightstyle(1, "mmnmmommommnonmmonqnmmo");
    lightstyle(2, "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba");
    lightstyle(3, "mmmmmaaaaammmmmaaaaaabcdefgabcdefg");
    lightstyle(4, "mamamamamama");
    lightstyle(5, "jklmnopqrstuvwxyzyxwvutsrqponmlkj");
    lightstyle(6, "nmonqnmomnmomomno");
    lightstyle(7, "mmmaaaabcdefgmmmmaaaammmaamm");
    lightstyle(8, "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa");
    lightstyle(9, "aaaaaaaazzzzzzzz");
    lightstyle(10, "mmamammmmammamamaaamammma");
    lightstyle(11, "abcdefghijklmnopqrrqponmlkjihgfedcba");
    lightstyle(63, "a");
};

/* ---- Marks that others look for ---- */

void() info_player_start = {};
void() info_player_start2 = {};
void() info_player_coop = {};
void() info_player_deathmatch = {};
void() info_intermission = {};
void() info_notnull = {};

/* ---- Stock classes that mean nothing to a visitor ---- */

void() leave_out = { remove(self); };

void() info_null = { leave_out(); };
void() viewthing = { leave_out(); };
void() air_bubbles = { leave_out(); };
void() misc_fireball = { leave_out(); };
void() event_lightning = { leave_out(); };
void() trap_shooter = { leave_out(); };
void() trap_spikeshooter = { leave_out(); };
void() trigger_monsterjump = { leave_out(); };
void() ambient_comp_hum = { leave_out(); };
void() ambient_drip = { leave_out(); };
void() ambient_drone = { leave_out(); };
void() ambient_flouro_buzz = { leave_out(); };
void() ambient_light_buzz = { leave_out(); };
void() ambient_suck_wind = { leave_out(); };
void() ambient_swamp1 = { leave_out(); };
void() ambient_swamp2 = { leave_out(); };
void() ambient_thunder = { leave_out(); };
