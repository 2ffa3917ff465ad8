entity tossed, bouncer, flyer, ghost, faller, heavy, missile;

void() count_touch =
{
    self.count = self.count + 1;
    self.enemy = other;
};

entity(vector place, float move_type, vector speed) launch =
{
    local entity e;
    e = make_body(place, move_type, SOLID_BOX);
    e.velocity = speed;
    e.touch = count_touch;
    return e;
};

void() check_movetypes_end =
{
    expect(tossed.flags & FLAG_ON_GROUND && tossed.velocity == '0 0 0', "a tossed thing rests");
    expect(tossed.count == 1, "after one touch");
    expect_near(tossed.origin_z, 24.03, 0.01, "its height");
    expect(bouncer.count > 2 && bouncer.flags & FLAG_ON_GROUND, "a bouncing thing settles");
    expect_at(flyer.origin, '496 -100 100', "a flying thing, at the wall,");
    expect(ghost.origin_x > 900 && ghost.count == 0 && ghost.angles_y > 200, "noclip");
    expect(faller.flags & FLAG_ON_GROUND && faller.watertype == CONTENTS_WATER, "a monster falls");
    expect(missile.enemy.flags & FLAG_MONSTER, "a missile hits a monster that it would graze");
    finish();
};

void() check_movetypes_middle =
{
    expect_near(tossed.velocity_z, -800 * 0.25, 12, "speed of falling");
    expect_near(heavy.velocity_z, tossed.velocity_z * 2, 0.1, "speed with twice the gravity");
    expect(flyer.velocity == '2000 0 0' || flyer.count, "the speed limit");
    later(check_movetypes_end, 2.5);
};

void() check_movetypes_start =
{
    local entity monster;
    tossed = launch('100 100 200', MOVE_TOSS, '50 0 0');
    heavy = launch('100 400 200', MOVE_TOSS, '0 0 0');
    heavy.gravity = 2;
    bouncer = launch('100 200 200', MOVE_BOUNCE, '0 0 0');
    flyer = launch('-480 -100 100', MOVE_FLY, '9000 0 0');
    ghost = launch('100 300 100', MOVE_NOCLIP, '400 0 0');
    ghost.avelocity = '0 100 0';
    faller = launch('-400 -400 200', MOVE_STEP, '0 0 0');
    missile = launch('0 -200 100', MOVE_MISSILE, '400 0 0');
    setsize(missile, '0 0 0', '0 0 0');
    monster = make_body('300 -225 100', MOVE_NONE, SOLID_SLIDE_BOX);
    monster.flags = FLAG_MONSTER;
    later(check_movetypes_middle, 0.25);
};

void() check_movetypes = { later(check_movetypes_start, 0.5); };

void(vector place) become_monster =
{
    self.solid = SOLID_SLIDE_BOX;
    self.movetype = MOVE_STEP;
    self.yaw_speed = 30;
    setsize(self, '-16 -16 -24', '16 16 32');
    setorigin(self, place);
    droptofloor();
};

/* The map has a step of 16 from x = 100, and a platform 64 high from y = 200 to 300. */
void() check_stepping =
{
    become_monster('70 0 30');
    expect(walkmove(0, 20), "a step up");
    expect_at(self.origin, '90 0 40', "the place on the step");
    setorigin(self, '0 170 24.1');
    expect(!walkmove(90, 20), "a wall");
    become_monster('0 270 100');
    expect(checkbottom(self), "footing");
    expect(!walkmove(90, 20) && self.origin_y == 270, "an edge");
    setorigin(self, self.origin + '0 25 0');
    expect(!checkbottom(self), "no footing");
    self.flags = 0;
    expect(!walkmove(270, 20), "walking while falling");

    self.flags = FLAG_FLY;
    self.enemy = make_body('-300 0 24', MOVE_NONE, SOLID_NOT);
    setorigin(self, '-100 0 200');
    expect(walkmove(180, 10), "flying");
    expect_at(self.origin, '-110 0 192', "a flyer that sinks towards its enemy");
    self.flags = FLAG_SWIM;
    self.enemy = world;
    setorigin(self, '-320 -400 30');
    expect(walkmove(180, 10), "swimming");
    expect(!walkmove(0, 50), "swimming out of water");

    self.angles_y = 10;
    self.ideal_yaw = 300;
    changeyaw();
    expect_near(self.angles_y, 340, 0.02, "a turn the short way");
    finish();
};

void() chase =
{
    local vector before;
    local float i;
    for (i = 0; i < 20000 && vlen(self.enemy.origin - self.origin) > 65; i = i + 1)
        movetogoal(10);
    expect(vlen(self.enemy.origin - self.origin) <= 65, "a way round the platform");
    setorigin(self, self.enemy.origin + '40 0 0');
    before = self.origin;
    movetogoal(10);
    expect(self.origin == before, "no step when the enemy is in reach");
    finish();
};

void() check_chasing =
{
    become_monster('0 100 30');
    self.enemy = self.goalentity = make_body('0 400 24.1', MOVE_NONE, SOLID_SLIDE_BOX);
    later(chase, 0.5);
};

void() vanish_touch =
{
    other.count = other.count + 1;
    remove(self.enemy);
    remove(self);
};

void() check_triggers_end =
{
    expect(self.enemy.count > 0 && self.enemy.enemy == self, "force_retouch");
    expect(force_retouch == 0, "force_retouch runs out");
    finish();
};

void() check_triggers =
{
    local entity first, second;
    become_monster('-100 100 30');
    first = make_body('-150 100 24', MOVE_NONE, SOLID_TRIGGER);
    second = make_body('-150 100 24', MOVE_NONE, SOLID_TRIGGER);
    first.touch = second.touch = vanish_touch;
    first.enemy = second;
    walkmove(180, 30);
    expect(self.count == 1, "the older trigger fires first, and removes the other");

    self.enemy = make_body(self.origin, MOVE_NONE, SOLID_TRIGGER);
    self.enemy.touch = count_touch;
    force_retouch = 2;
    later(check_triggers_end, 0.5);
};

void() press_watch =
{
    local entity press;
    press = self.owner;
    expect(press.count > 0 && press.enemy == tossed, "blocked is called");
    expect_near(press.origin_z, 184, 1.5, "the height at which it stopped");
    expect_near(tossed.origin_z - press.origin_z, 40, 0.1, "the rider's height over it");
    expect(press.ltime < time - 1.5, "its clock stops");
    finish();
};

/* A slab from 0 to 16 high, which lifts a body to the ceiling. */
void() check_pusher =
{
    self.solid = SOLID_BSP;
    self.movetype = MOVE_PUSH;
    setmodel(self, self.model);
    self.velocity = '0 0 100';
    self.nextthink = 1000;
    self.blocked = count_touch;
    tossed = make_body('200 200 41', MOVE_TOSS, SOLID_BOX);
    self.goalentity = spawn();
    self.goalentity.owner = self;
    self = self.goalentity;
    later(press_watch, 3);
};
