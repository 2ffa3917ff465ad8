/* Leaving a map. */

float EXIT_AT_ONCE = 1;
float SHORTEST_INTERMISSION = 1;

string next_map; /* set during the intermission */
float may_leave_at;

void(entity camera) begin_intermission =
{
    local entity visitor;
    may_leave_at = time + SHORTEST_INTERMISSION;
    for (visitor = nextent(world); visitor; visitor = nextent(visitor)) {
        if (is_visitor(visitor)) {
            visitor.movetype = MOVE_NONE;
            visitor.solid = SOLID_NOT;
            visitor.modelindex = 0;
            visitor.view_ofs = visitor.velocity = '0 0 0';
            visitor.angles = camera.mangle;
            visitor.fixangle = TRUE;
            setorigin(visitor, camera.origin);
        }
    }
    WriteByte(TO_ALL, SVC_INTERMISSION);
};

void() intermission_think =
{
    if (time >= may_leave_at && (self.button0 || self.button2))
        changelevel(next_map);
};

void() exit_touch =
{
    local entity camera;
    if (!is_visitor(other) || next_map != "" || time < self.ready_at)
        return;
    self.ready_at = time + HINT_SECONDS;
    if (!map_exists(self.map)) {
        centerprint(other, "This exit leads to \"", self.map, "\",\nwhich is not installed.");
        return;
    }
    fire_targets(other);
    camera = find(world, classname, "info_intermission");
    if (!camera || self.spawnflags & EXIT_AT_ONCE) {
        changelevel(self.map);
        return;
    }
    next_map = self.map;
    begin_intermission(camera);
};

void() trigger_changelevel =
{
    become_trigger(exit_touch);
};
