/* Unseen volumes, and the logic between them. */

float TRIGGER_NO_TOUCH = 1, COUNTER_SILENT = 1, PUSH_ONCE = 1, TELEPORT_VISITORS_ONLY = 1;
float NEVER = 1000000000;

.float ready_at;
.float is_secret;

void(void() on_touch) become_trigger =
{
    if (self.angles != '0 0 0')
        self.movedir = direction_from_angles();
    self.angles = '0 0 0';
    self.solid = SOLID_TRIGGER;
    self.touch = on_touch;
    show_model(self.model);
    self.model = "";
    self.modelindex = 0;
};

void(entity visitor) trigger_fire =
{
    if (time < self.ready_at)
        return;
    if (self.wait > 0) {
        self.ready_at = time + self.wait;
    } else {
        self.ready_at = NEVER;
        self.solid = SOLID_NOT;
    }
    if (self.is_secret) {
        found_secrets = found_secrets + 1;
        WriteByte(TO_ALL, SVC_FOUND_SECRET);
    }
    fire_targets(visitor);
};

/* One that has an angle waits for a visitor who faces that way. */
void() trigger_touch =
{
    if (!is_visitor(other))
        return;
    makevectors(other.angles);
    if (v_forward * self.movedir >= 0)
        trigger_fire(other);
};

void() trigger_multiple =
{
    self.wait = or_default(self.wait, 0.2);
    self.activate = trigger_fire;
    become_trigger(trigger_touch);
    if (self.health > 0) { /* a target for shooting */
        self.solid = SOLID_BOX;
        self.struck = trigger_fire;
    } else if (self.spawnflags & TRIGGER_NO_TOUCH) {
        self.solid = SOLID_NOT;
    }
    setorigin(self, self.origin);
};

void() trigger_once =
{
    self.wait = -1;
    trigger_multiple();
};

void() trigger_secret =
{
    total_secrets = total_secrets + 1;
    self.is_secret = TRUE;
    if (self.message == "")
        self.message = "You have found a secret.";
    trigger_once();
};

/* Its message is a refusal, which a visitor never gets. */
void() trigger_onlyregistered =
{
    self.message = "";
    trigger_once();
};

void() trigger_relay =
{
    self.activate = fire_targets;
};

string(float left) counter_progress =
{
    if (left > 3) return "There are more to go.";
    if (left == 3) return "Three more to go.";
    if (left == 2) return "Two more to go.";
    if (left == 1) return "One more to go.";
    return "That was the last.";
};

void(entity visitor) counter_count =
{
    if (self.count < 1)
        return;
    self.count = self.count - 1;
    if (is_visitor(visitor) && !(self.spawnflags & COUNTER_SILENT))
        centerprint(visitor, counter_progress(self.count));
    if (self.count < 1)
        fire_targets(visitor);
};

void() trigger_counter =
{
    self.count = or_default(self.count, 2);
    self.activate = counter_count;
};

void() skill_touch =
{
    if (is_visitor(other))
        cvar_set("skill", self.message);
};

void() trigger_setskill =
{
    become_trigger(skill_touch);
};

void() push_touch =
{
    if (!is_visitor(other))
        return;
    other.velocity = self.movedir * self.speed * 10;
    if (self.spawnflags & PUSH_ONCE)
        remove(self);
};

void() trigger_push =
{
    self.speed = or_default(self.speed, 1000);
    become_trigger(push_touch);
};

/* ---- Harm that would kill a player sends the visitor back. It fades as soon as it stops. ---- */

float FATAL_HARM = 100;

.float harm, harmed_at;

void() hurt_touch =
{
    if (!is_visitor(other) || time < self.ready_at)
        return;
    self.ready_at = time + 1;
    if (time > other.harmed_at + 2)
        other.harm = 0;
    other.harmed_at = time;
    other.harm = other.harm + self.dmg;
    if (other.harm >= FATAL_HARM) {
        other.harm = 0;
        visitor_rescue(other, "That place is deadly.");
    }
};

void() trigger_hurt =
{
    self.dmg = or_default(self.dmg, 5);
    become_trigger(hurt_touch);
};

/* ---- Teleporters. A named one works only just after it is activated. ---- */

float EXIT_SPEED = 300;

void(vector place) teleport_flash =
{
    WriteByte(TO_NEARBY, SVC_TEMP_ENTITY);
    WriteByte(TO_NEARBY, TE_TELEPORT);
    WriteCoord(TO_NEARBY, place_x);
    WriteCoord(TO_NEARBY, place_y);
    WriteCoord(TO_NEARBY, place_z);
};

void(entity traveller, entity exit) teleport =
{
    makevectors(exit.angles);
    teleport_flash(traveller.origin);
    teleport_flash(exit.origin + v_forward * 32);
    setorigin(traveller, exit.origin);
    traveller.angles = exit.angles;
    clear_flag(traveller, FLAG_ON_GROUND);
    if (is_visitor(traveller)) {
        traveller.fixangle = TRUE;
        traveller.teleport_time = time + 0.7;
        traveller.velocity = v_forward * EXIT_SPEED;
    }
};

void() teleporter_touch =
{
    local entity exit;
    if (self.target == "" || (self.targetname != "" && time > self.ready_at))
        return;
    /* Monsters that wait outside the map come in, since a door may depend on them. */
    if (!is_visitor(other))
        if (!(other.flags & FLAG_MONSTER) || self.spawnflags & TELEPORT_VISITORS_ONLY)
            return;
    exit = find(world, targetname, self.target);
    if (!exit)
        return;
    teleport(other, exit);
    fire_targets(other);
};

void(entity visitor) teleporter_wake =
{
    self.ready_at = time + 0.2;
    force_retouch = 2; /* what stands still touches nothing otherwise */
};

void() trigger_teleport =
{
    self.activate = teleporter_wake;
    become_trigger(teleporter_touch);
};

void() info_teleport_destination =
{
    self.origin = self.origin + '0 0 27';
};
