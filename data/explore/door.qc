/* Doors. Leaves that touch move together: each names the first as its leader. */

float DOOR_START_OPEN = 1, DOOR_ALONE = 4, DOOR_NEEDS_KEY = 24, DOOR_TOGGLE = 32;
vector DOOR_REACH = '60 60 8';
float HINT_SECONDS = 2;

.entity leader, next_leaf;
.entity next_door; /* in the map's order */
.string hint;
.float next_hint, last_toggled;
.float opens_on_touch;

entity newest_door;

void(entity visitor) leaf_open =
{
    if (self.phase == AWAY) {
        slider_linger();
    } else if (self.phase != LEAVING) {
        slider_leave();
        fire_targets(visitor);
    }
};

void(entity visitor) leaf_close =
{
    slider_return();
};

void(entity visitor) door_operate =
{
    local entity leaf;
    local void(entity who) action;
    self = self.leader;
    action = leaf_open;
    if (self.spawnflags & DOOR_TOGGLE) {
        /* Leaves that share a name are all activated at once. */
        if (self.last_toggled == time)
            return;
        self.last_toggled = time;
        if (slider_is_out())
            action = leaf_close;
    }
    self.hint = "";
    /* The chain ends early if a leaf was removed and its entity used again. */
    for (leaf = self; leaf.leader == self && leaf != world; leaf = leaf.next_leaf)
        act_as(leaf, action, visitor);
};

void(entity visitor) door_struck =
{
    if (!remove_if_doomed())
        door_operate(visitor);
};

/* True at most once a second, for something that is touched in every tick. */
float(entity door) door_notices =
{
    if (!is_visitor(other) || time < door.teleport_time)
        return FALSE;
    door.teleport_time = time + 1;
    return TRUE;
};

void() door_sense =
{
    if (door_notices(self.owner))
        act_as(self.owner, door_operate, other);
};

void(entity door) door_show_hint =
{
    if (door.hint == "" || !is_visitor(other) || time < door.next_hint)
        return;
    door.next_hint = time + HINT_SECONDS;
    centerprint(other, door.hint);
};

void() door_touch =
{
    if (!self.leader.opens_on_touch)
        door_show_hint(self.leader);
    else if (door_notices(self.leader))
        act_as(self, door_operate, other);
};

float(entity a, entity b) leaves_touch =
{
    return a.mins_x <= b.maxs_x && a.mins_y <= b.maxs_y && a.mins_z <= b.maxs_z &&
           b.mins_x <= a.maxs_x && b.mins_y <= a.maxs_y && b.mins_z <= a.maxs_z;
};

void(entity last, entity leaf) door_adopt =
{
    last.next_leaf = leaf;
    leaf.leader = self;
    if (leaf.opens_on_touch)
        self.opens_on_touch = TRUE;
    if (leaf.hint != "")
        self.hint = leaf.hint;
};

/* A door that nothing else opens does so when the visitor comes near. */
void() door_add_sensor =
{
    local entity leaf;
    local vector low, high;
    low = self.mins;
    high = self.maxs;
    for (leaf = self; leaf; leaf = leaf.next_leaf) {
        if (leaf.targetname != "" || leaf.opens_on_touch)
            return;
        if (leaf.mins_x < low_x) low_x = leaf.mins_x;
        if (leaf.mins_y < low_y) low_y = leaf.mins_y;
        if (leaf.mins_z < low_z) low_z = leaf.mins_z;
        if (leaf.maxs_x > high_x) high_x = leaf.maxs_x;
        if (leaf.maxs_y > high_y) high_y = leaf.maxs_y;
        if (leaf.maxs_z > high_z) high_z = leaf.maxs_z;
    }
    add_sensor(low - DOOR_REACH, high + DOOR_REACH, door_sense);
};

void() door_gather =
{
    local entity last, leaf;
    if (self.leader != self)
        return;
    last = self;
    if (!(self.spawnflags & DOOR_ALONE)) {
        for (leaf = self.next_door; leaf; leaf = leaf.next_door) {
            if (leaf.leader == leaf && leaves_touch(last, leaf)) {
                door_adopt(last, leaf);
                last = leaf;
            }
        }
        door_add_sensor();
    } else {
        self.opens_on_touch = self.opens_on_touch || self.targetname == "";
    }
};

/* A door's message is for those who find it shut. */
void() door_keep_hint =
{
    self.hint = self.message;
    self.message = "";
};

void() func_door =
{
    slider_setup(100, 3, 8);
    if (self.spawnflags & DOOR_START_OPEN) {
        setorigin(self, self.away);
        self.away = self.home;
        self.home = self.origin;
    }
    if (self.spawnflags & DOOR_NEEDS_KEY)
        self.wait = -1;
    self.opens_on_touch = self.health > 0 || self.spawnflags & DOOR_NEEDS_KEY;
    self.stays_away = self.spawnflags & DOOR_TOGGLE;
    self.activate = door_operate;
    self.struck = door_struck;
    self.touch = door_touch;
    self.blocked = slider_blocked;
    door_keep_hint();

    self.leader = self;
    if (newest_door)
        newest_door.next_door = self;
    newest_door = self;
    think_after(door_gather, 0.1);
};

/* ---- Secret doors step back, pause, and slide aside ---- */

float SECRET_STAYS_OPEN = 1, SECRET_LEFT_FIRST = 2, SECRET_DOWN_FIRST = 4, SECRET_NO_SHOOTING = 8;
float SECRET_SHOOTABLE = 16;
float SECRET_PAUSE = 1;

.vector halfway;

void() secret_shut = { mover_go(self.home, slider_reach_home); };
void() secret_pause_closing = { think_after(secret_shut, SECRET_PAUSE); };
void() secret_close = { mover_go(self.halfway, secret_pause_closing); };

void() secret_stand_open =
{
    if (self.wait >= 0 && !(self.spawnflags & SECRET_STAYS_OPEN))
        think_after(secret_close, self.wait);
};

void() secret_slide = { mover_go(self.away, secret_stand_open); };
void() secret_pause_opening = { think_after(secret_slide, SECRET_PAUSE); };

void(entity visitor) secret_open =
{
    if (self.phase != AT_HOME)
        return;
    self.phase = LEAVING;
    self.hint = "";
    mover_go(self.halfway, secret_pause_opening);
    fire_targets(visitor);
};

void() secret_touch =
{
    door_show_hint(self);
    if (self.opens_on_touch && is_visitor(other))
        secret_open(other);
};

void() func_door_secret =
{
    local vector aside;
    makevectors(self.angles);
    if (self.spawnflags & SECRET_DOWN_FIRST)
        aside = v_up * -1;
    else if (self.spawnflags & SECRET_LEFT_FIRST)
        aside = v_right * -1;
    else
        aside = v_right;
    become_solid_brush();
    self.speed = 50;
    self.wait = or_default(self.wait, 5);
    self.home = self.origin;
    self.halfway = self.home + aside * or_default(self.t_width, fabs(aside * self.size));
    self.away = self.halfway + v_forward * or_default(self.t_length, fabs(v_forward * self.size));
    self.opens_on_touch = self.spawnflags & SECRET_SHOOTABLE ||
                          (self.targetname == "" && !(self.spawnflags & SECRET_NO_SHOOTING));
    self.activate = self.struck = secret_open;
    self.touch = secret_touch;
    self.blocked = mover_crush;
    door_keep_hint();
};
