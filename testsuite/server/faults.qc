/* Each of these is the `use` key of a `doomed` entity, which calls it once the game runs. */

void() doomed_think = { self.use(); };
void() doomed = { later(doomed_think, 0.5); };

void() fault_loop = { while (TRUE) self.count = 1; };
void() fault_recursion = { fault_recursion(); };
void() fault_null_call = { self.blocked(); };
void() fault_world = { self = world; self.health = 1; };
void() fault_unknown_builtin = { unknown_builtin(); };
void() fault_error = { error("the game ", "gave up\n"); };
void() fault_break = { break_here(); };
void() fault_bad_entity = { self.count = self.enemy.health; };
void() fault_bad_argument = { remove(self.enemy); };
void() fault_late_precache = { precache_sound("late.wav"); };
void() fault_setmodel = { setmodel(self, "progs/none.mdl"); };
void() fault_setsize = { setsize(self, '1 1 1', '0 0 0'); };
void() fault_destination = { WriteByte(9, 1); };
void() fault_movetype = { self.movetype = 77; };
void() fault_too_many = { while (TRUE) spawn(); };

void() fault_missing_model = { precache_model("progs/none.mdl"); };

void() touch_again =
{
    self = other;
    walkmove(0, 0);
};

/* The recursion passes through the engine. */
void() fault_nested =
{
    local entity trigger;
    become_monster('100 100 30');
    trigger = make_body(self.origin, MOVE_NONE, SOLID_TRIGGER);
    trigger.touch = touch_again;
    walkmove(0, 0);
};
