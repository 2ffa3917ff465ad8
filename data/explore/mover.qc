/* Brushes that travel. */

float SHORTEST_TRIP = 0.03;
float CRUSH_SECONDS = 2;

.vector destination;
.void() on_arrival;
.float pinned_since, last_pinned;

void() mover_arrive =
{
    self.velocity = '0 0 0';
    setorigin(self, self.destination);
    self.on_arrival();
};

void(vector place, void() then) mover_go =
{
    local float seconds;
    seconds = vlen(place - self.origin) / fabs(self.speed);
    if (seconds < SHORTEST_TRIP)
        seconds = SHORTEST_TRIP;
    self.destination = place;
    self.on_arrival = then;
    self.velocity = (place - self.origin) * (1 / seconds);
    think_after(mover_arrive, seconds);
};

/* For brushes that never give way. */
void() mover_crush =
{
    if (time > other.last_pinned + 0.5)
        other.pinned_since = time;
    other.last_pinned = time;
    if (is_visitor(other) && time > other.pinned_since + CRUSH_SECONDS)
        visitor_rescue(other, "That was a tight squeeze.");
};

/* ---- Sliders go between two places: doors, buttons and lifts ---- */

float AT_HOME = 0, LEAVING = 1, AWAY = 2, RETURNING = 3;

.vector home, away;
.float phase;
.float stays_away; /* until it is told to return, whatever its wait */
.void() on_away;

void() slider_reach_home =
{
    self.phase = AT_HOME;
};

void() slider_return =
{
    self.phase = RETURNING;
    mover_go(self.home, slider_reach_home);
};

/* Starts its wait anew. */
void() slider_linger =
{
    if (self.wait >= 0 && !self.stays_away)
        think_after(slider_return, self.wait + SHORTEST_TRIP);
};

void() slider_reach_away =
{
    self.phase = AWAY;
    slider_linger();
    if (self.on_away)
        self.on_away();
};

void() slider_leave =
{
    self.phase = LEAVING;
    mover_go(self.away, slider_reach_away);
};

float() slider_is_out =
{
    return self.phase == LEAVING || self.phase == AWAY;
};

void() slider_blocked =
{
    mover_crush();
    if (self.wait < 0)
        return;
    if (self.phase == LEAVING)
        slider_return();
    else
        slider_leave();
};

/* It travels along its angle by its own size, less the lip. */
void(float usual_speed, float usual_wait, float usual_lip) slider_setup =
{
    self.movedir = direction_from_angles();
    become_solid_brush();
    self.speed = or_default(self.speed, usual_speed);
    self.wait = or_default(self.wait, usual_wait);
    self.lip = or_default(self.lip, usual_lip);
    self.home = self.origin;
    self.away = self.home + self.movedir * (fabs(self.movedir * self.size) - self.lip);
};

/* ---- Buttons ---- */

void() button_release =
{
    self.frame = 0;
    slider_return();
};

void() button_pressed =
{
    self.frame = 1; /* shows the alternate textures */
    if (self.wait >= 0)
        think_after(button_release, self.wait);
    fire_targets(self.enemy);
};

void(entity visitor) button_press =
{
    if (slider_is_out())
        return;
    self.enemy = visitor;
    slider_leave();
};

void() button_touch =
{
    if (is_visitor(other))
        button_press(other);
};

void() func_button =
{
    slider_setup(40, 1, 4);
    self.on_away = button_pressed;
    self.activate = self.struck = button_press;
    self.touch = button_touch;
};

/* ---- Lifts. Home is the bottom. ---- */

float LIFT_LOW_SENSOR = 1;
float LIFT_RIM = 25; /* where standing does not start it */

void() lift_sense =
{
    if (!is_visitor(other))
        return;
    self = self.owner;
    if (self.phase == AT_HOME)
        slider_leave();
    else if (self.phase == AWAY && !self.stays_away)
        think_after(slider_return, 1);
};

/* A named lift waits at the top until it is called. */
void(entity visitor) lift_call =
{
    if (!self.stays_away)
        return;
    self.stays_away = FALSE;
    slider_return();
};

void() lift_add_sensor =
{
    local vector low, high, middle;
    middle = center_of(self);
    low = self.origin + self.mins + '1 1 0' * LIFT_RIM;
    high = self.origin + self.maxs - '1 1 0' * LIFT_RIM;
    if (low_x >= high_x)
        low_x = high_x = middle_x;
    if (low_y >= high_y)
        low_y = high_y = middle_y;
    low_z = high_z - self.height;
    if (self.spawnflags & LIFT_LOW_SENSOR || self.height < 0)
        high_z = low_z;
    add_sensor(low, high + '0 0 8', lift_sense);
};

void() func_plat =
{
    become_solid_brush();
    self.speed = or_default(self.speed, 150);
    self.height = or_default(self.height, self.size_z - 8);
    self.wait = 3;
    self.away = self.origin;
    self.home = self.origin - '0 0 1' * self.height;
    self.blocked = slider_blocked;
    self.activate = self.struck = lift_call;
    lift_add_sensor();
    if (self.targetname != "") {
        self.phase = AWAY;
        self.stays_away = TRUE;
    } else {
        setorigin(self, self.home);
    }
};

/* ---- Trains put their low corner on each path_corner in turn ---- */

void() path_corner = {};

void() train_depart;

void() train_stop =
{
    if (self.goalentity.wait >= 0)
        think_after(train_depart, or_default(self.goalentity.wait, 0.1));
};

/* False at the end of the line. */
float() train_choose_stop =
{
    if (self.goalentity.target == "")
        return FALSE;
    self.goalentity = find(world, targetname, self.goalentity.target);
    return self.goalentity != world;
};

void() train_depart =
{
    if (train_choose_stop())
        mover_go(self.goalentity.origin - self.mins, train_stop);
};

void(entity visitor) train_start =
{
    if (self.phase != AT_HOME)
        return;
    self.phase = LEAVING;
    train_depart();
};

void() train_find_track =
{
    self.goalentity = self;
    if (!train_choose_stop())
        return;
    setorigin(self, self.goalentity.origin - self.mins);
    self.activate = self.struck = train_start;
    if (self.targetname == "") {
        self.phase = LEAVING;
        think_after(train_depart, 0.1);
    }
};

void() func_train =
{
    become_solid_brush();
    self.speed = or_default(self.speed, 100);
    self.blocked = mover_crush;
    think_after(train_find_track, 0.1);
};

void() misc_teleporttrain =
{
    self.model = "progs/teleport.mdl";
    func_train();
    self.solid = SOLID_NOT;
    setsize(self, '-16 -16 -16', '16 16 16');
};
