/* Keys, models and targets, as all kinds of entity use them. */

/* Keys that maps set. */
.float speed, wait, delay, lip, height, count, style, dmg, worldtype, t_width, t_length;
.string killtarget, map, mdl;
.vector mangle;

/* What an entity does when something fires its targetname. */
.void(entity visitor) activate;
/* What it does when a visitor points at it and attacks. */
.void(entity visitor) struck;
.float firing;

void(entity visitor, string reason) visitor_rescue;

float(entity e) is_visitor =
{
    return e.flags & FLAG_CLIENT;
};

float(float value, float fallback) or_default =
{
    if (value)
        return value;
    return fallback;
};

void(entity e, float flag) clear_flag =
{
    e.flags = e.flags - (e.flags & flag);
};

vector(entity e) center_of =
{
    return e.origin + (e.mins + e.maxs) * 0.5;
};

void(void() action, float seconds) think_after =
{
    self.think = action;
    if (self.movetype == MOVE_PUSH)
        self.nextthink = self.ltime + seconds;
    else
        self.nextthink = time + seconds;
};

void(entity e, void(entity visitor) action, entity visitor) act_as =
{
    local entity caller;
    caller = self;
    self = e;
    action(visitor);
    self = caller;
};

/* False if the game's data lacks the model. */
float(string path) show_model =
{
    if (!model_exists(path))
        return FALSE;
    setmodel(self, precache_model(path));
    return TRUE;
};

void() become_solid_brush =
{
    self.angles = '0 0 0';
    self.solid = SOLID_BSP;
    self.movetype = MOVE_PUSH;
    show_model(self.model);
};

/* The key "angle" is a bearing, or -1 for up and -2 for down. */
vector() direction_from_angles =
{
    if (self.angles == '0 -1 0')
        return '0 0 1';
    if (self.angles == '0 -2 0')
        return '0 0 -1';
    makevectors(self.angles);
    return v_forward;
};

/* An unseen box that belongs to self. */
void(vector low, vector high, void() on_touch) add_sensor =
{
    local entity sensor;
    sensor = spawn();
    sensor.owner = self;
    sensor.solid = SOLID_TRIGGER;
    sensor.touch = on_touch;
    setsize(sensor, low, high);
};

/* ---- Targets ---- */

void(string name) remove_named =
{
    local entity e;
    for (e = find(world, targetname, name); e; e = find(e, targetname, name))
        remove(e);
};

/* Removes self if the map would do so sooner or later. */
float() remove_if_doomed =
{
    if (self.targetname == "")
        return FALSE;
    if (!find(world, killtarget, self.targetname))
        return FALSE;
    remove(self);
    return TRUE;
};

void(string name, entity visitor) activate_named =
{
    local entity e;
    for (e = find(world, targetname, name); e; e = find(e, targetname, name))
        if (e.activate)
            act_as(e, e.activate, visitor);
};

void(entity visitor) fire_now =
{
    /* Entities that fire each other in a ring go round once. */
    if (self.firing)
        return;
    self.firing = TRUE;
    if (self.message != "" && is_visitor(visitor))
        centerprint(visitor, self.message);
    if (self.killtarget != "")
        remove_named(self.killtarget);
    if (self.target != "")
        activate_named(self.target, visitor);
    self.firing = FALSE;
};

void() fuse_burn_out =
{
    fire_now(self.enemy);
    remove(self);
};

/* Shows self's message, removes its killtarget and activates its target, after its delay. */
void(entity visitor) fire_targets =
{
    local entity fuse;
    if (self.delay <= 0) {
        fire_now(visitor);
        return;
    }
    fuse = spawn();
    fuse.enemy = visitor;
    fuse.message = self.message;
    fuse.killtarget = self.killtarget;
    fuse.target = self.target;
    fuse.think = fuse_burn_out;
    fuse.nextthink = time + self.delay;
};
