/* The player, and the functions that the engine calls. */

float JUMP_SPEED = 270;
float WATER_DRAG = 0.8;
float STRIKE_RANGE = 2048;
float LONGEST_FALL = 6; /* seconds at great speed, after which there can be no floor */
string VISITOR_MODEL = "progs/player.mdl";

.float jump_held, attack_held;
.float grounded_at, rescued_at;

float has_visitor_model;

entity() find_start =
{
    local entity start;
    start = world;
    if (serverflags)
        start = find(world, classname, "info_player_start2");
    if (!start)
        start = find(world, classname, "info_player_start");
    if (!start)
        start = find(world, classname, "info_player_coop");
    if (!start)
        start = find(world, classname, "info_player_deathmatch");
    return start;
};

void(entity visitor) visitor_go_to_start =
{
    local entity start;
    start = find_start();
    visitor.velocity = '0 0 0';
    visitor.angles = start.angles;
    visitor.fixangle = TRUE;
    visitor.grounded_at = time;
    visitor.oldorigin = start.origin + '0 0 1';
    clear_flag(visitor, FLAG_ON_GROUND | FLAG_WATER_JUMP);
    setorigin(visitor, visitor.oldorigin);
};

/* The move waits for the end of the tick, as a brush that is blocked puts back what it pushed. */
.string rescue_reason;

void(entity visitor, string reason) visitor_rescue =
{
    if (visitor.movetype == MOVE_WALK && !(visitor.flags & FLAG_GOD))
        visitor.rescue_reason = reason;
};

void() visitor_check_safety =
{
    local float below;
    if (self.velocity_z > -500)
        self.grounded_at = time;
    below = pointcontents(self.origin + '0 0 -26');
    if (self.watertype == CONTENTS_LAVA)
        visitor_rescue(self, "Lava is no place for a visitor.");
    else if (below == CONTENTS_SKY || time > self.grounded_at + LONGEST_FALL)
        visitor_rescue(self, "You fell into the void.");

    /* The start itself may be unsafe. */
    if (self.rescue_reason != "" && time > self.rescued_at) {
        self.rescued_at = time + 1;
        centerprint(self, self.rescue_reason, "\nBack to the start.");
        visitor_go_to_start(self);
    }
    self.rescue_reason = "";
};

/* ---- Moving ---- */

/* A swimmer who faces a wall with room above it leaps out. */
void() visitor_try_ledge =
{
    local vector chest, head, reach, wall;
    makevectors('0 1 0' * self.angles_y);
    reach = v_forward * 24;
    chest = self.origin + '0 0 8';
    traceline(chest, chest + reach, TRUE, self);
    if (trace_fraction == 1)
        return;
    wall = trace_plane_normal;
    head = self.origin + '0 0 1' * self.maxs_z;
    traceline(head, head + reach, TRUE, self);
    if (trace_fraction < 1)
        return;
    self.flags = self.flags | FLAG_WATER_JUMP;
    self.movedir = wall * -50;
    self.velocity_z = 225;
    self.teleport_time = time + 2;
    self.jump_held = TRUE;
};

void() visitor_jump =
{
    if (self.flags & FLAG_WATER_JUMP)
        return;
    if (self.waterlevel >= WATER_WAIST) {
        self.velocity_z = 100;
    } else if (self.flags & FLAG_ON_GROUND && !self.jump_held) {
        self.jump_held = TRUE;
        self.velocity_z = self.velocity_z + JUMP_SPEED;
        clear_flag(self, FLAG_ON_GROUND);
    }
};

void() visitor_move =
{
    if (self.waterlevel && !(self.flags & FLAG_WATER_JUMP))
        self.velocity = self.velocity * (1 - WATER_DRAG * self.waterlevel * frametime);
    if (self.waterlevel == WATER_WAIST)
        visitor_try_ledge();
    if (self.button2)
        visitor_jump();
    else
        self.jump_held = FALSE;
};

/* ---- Attacking ---- */

/* Lines pass through exhibits, so each is taken as a ball. */
void(vector eye, vector direction, float range) strike_exhibits =
{
    local entity e;
    local vector offset;
    local float along;
    for (e = nextent(world); e; e = nextent(e)) {
        if (e.struck != exhibit_visit)
            continue;
        offset = center_of(e) - eye;
        along = offset * direction;
        if (along > 0 && along < range && vlen(offset - direction * along) < e.size_z / 2)
            act_as(e, exhibit_visit, self);
    }
};

void() visitor_strike =
{
    local vector eye, direction;
    local entity hit;
    makevectors(self.v_angle);
    direction = v_forward;
    eye = self.origin + self.view_ofs;
    traceline(eye, eye + direction * STRIKE_RANGE, FALSE, self);
    hit = trace_ent;
    if (trace_fraction < 1)
        particle(trace_endpos - direction * 4, '0 0 0', 0, 12);
    strike_exhibits(eye, direction, trace_fraction * STRIKE_RANGE);
    if (hit.struck)
        act_as(hit, hit.struck, self);
};

/* ---- Called by the engine ---- */

void() worldspawn =
{
    set_stock_styles();
    has_visitor_model = (coop || deathmatch) && model_exists(VISITOR_MODEL);
    if (has_visitor_model)
        precache_model(VISITOR_MODEL);
};

void() PutClientInServer =
{
    self.classname = "player";
    self.flags = FLAG_CLIENT;
    self.health = 100;
    self.movetype = MOVE_WALK;
    self.solid = SOLID_SLIDE_BOX;
    self.view_ofs = '0 0 22';
    self.attack_held = self.jump_held = TRUE; /* it may still be down from the last map */
    if (mapname == "e1m8") /* built for it, though the map itself does not say so */
        self.gravity = 0.125;
    if (has_visitor_model)
        setmodel(self, VISITOR_MODEL);
    setsize(self, '-16 -16 -24', '16 16 32');
    visitor_go_to_start(self);
    if (!find_start()) { /* the middle of the map may be solid, or outside */
        sprint(self, mapname, " has no info_player_start, so noclip is on\n");
        self.movetype = MOVE_NOCLIP;
    }
};

void() PlayerPreThink =
{
    if (next_map != "")
        intermission_think();
    else if (self.movetype == MOVE_WALK)
        visitor_move();
};

void() PlayerPostThink =
{
    if (next_map != "")
        return;
    if (self.button0 && !self.attack_held)
        visitor_strike();
    self.attack_held = self.button0;
    visitor_check_safety();
};

void() ClientKill =
{
    if (next_map == "")
        visitor_go_to_start(self);
};

void() ClientDisconnect =
{
    self.flags = self.modelindex = 0;
    self.solid = SOLID_NOT;
    self.movetype = MOVE_NONE;
};

/* A visitor carries nothing from map to map. */
void() main = {};
void() StartFrame = {};
void() ClientConnect = {};
void() SetNewParms = {};
void() SetChangeParms = {};
