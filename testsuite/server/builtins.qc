void() check_maths =
{
    local float i, n, low, high;
    makevectors('0 90 0');
    expect_at(v_forward * 100 + v_right * 10 + v_up, '10 100 1', "makevectors");
    expect_at(normalize('0 30 40') * 100, '0 60 80', "normalize");
    expect(normalize('0 0 0') == '0 0 0', "normalize of nothing");
    expect(vlen('2 3 6') == 7, "vlen");
    expect(vectoyaw('0 -5 9') == 270, "vectoyaw");
    expect(vectoyaw('10 1 0') == 5, "vectoyaw in whole degrees");
    expect(vectoangles('-3 0 3') == '45 180 0', "vectoangles");
    expect(vectoangles('0 0 -1') == '270 0 0', "vectoangles straight down");
    expect(rint(-2.5) == -3, "rint");
    expect(floor(-2.5) == -3, "floor");
    expect(ceil(-2.5) == -2, "ceil");
    expect(fabs(-2.5) == 2.5, "fabs");
    expect(ftos(-12) == "-12", "ftos of a whole number");
    expect(ftos(1.5) == "  1.5", "ftos of a fraction");
    expect(vtos('1 -20 300') == "'  1.0 -20.0 300.0'", "vtos");
    low = high = random();
    for (i = 0; i < 1000; i = i + 1) {
        n = random();
        if (n < low) low = n;
        if (n > high) high = n;
    }
    expect(low > 0 && low < 0.1 && high > 0.9 && high < 1, "random");
    finish();
};

void() check_reuse =
{
    expect(spawn() == self.enemy, "a rested number is used again");
    expect(self.enemy.health == 0, "with clear fields");
    finish();
};

void() check_rest =
{
    self.enemy = spawn();
    self.enemy.health = 5;
    remove(self.enemy);
    expect(self.enemy.health == 5, "a removed entity can be read");
    expect(spawn() != self.enemy, "a number rests");
    later(check_reuse, 0.6);
};

void() check_entities =
{
    local entity a, b, c;
    a = make_body('100 0 24', MOVE_NONE, SOLID_BOX);
    b = make_body('200 0 24', MOVE_NONE, SOLID_TRIGGER);
    c = make_body('150 0 24', MOVE_NONE, SOLID_NOT);
    a.netname = c.netname = "twin";
    expect(a.size == '32 32 56' && a.absmin == '83 -17 -1' && a.absmax == '117 17 57', "bounds");
    expect(find(world, netname, "twin") == a, "find");
    expect(find(a, netname, "twin") == c, "find again");
    expect(find(c, netname, "twin") == world, "find no more");
    expect(findradius('150 0 24', 60) == b && b.chain == a && a.chain == world, "findradius");
    expect(findradius('150 0 24', 40) == world, "findradius measures to centres");
    setmodel(c, THING);
    expect(c.modelindex == 2 && c.model == THING && c.size_x > 0, "setmodel");
    setmodel(c, "");
    expect(c.modelindex == 0 && c.size == '0 0 0', "setmodel to none");
    remove(b);
    remove(world);
    expect(nextent(a) == c && world.solid == SOLID_BSP, "remove");
    expect(nextent(c) == world, "nextent at the end");
    expect(spawn() == b, "numbers are used again at once while loading");
    later(check_rest, 1.2);
};

void() check_traces =
{
    local entity box;
    box = make_body('100 0 24', MOVE_NONE, SOLID_BOX);
    traceline('0 0 24', '200 0 24', FALSE, self);
    expect(trace_ent == box && trace_plane_normal == '-1 0 0' && trace_inopen, "hit a box");
    expect_at(trace_endpos, '84 0 24', "end at a box");
    traceline('0 0 24', '1024 0 24', TRUE, self);
    expect(trace_ent == world && trace_plane_dist == -512, "scenery only");
    expect_near(trace_fraction, 0.5, 0.001, "fraction");
    traceline('0 0 24', '200 0 24', FALSE, box);
    expect(trace_fraction == 1, "the ignored entity");
    box.owner = self;
    traceline('0 0 24', '200 0 24', FALSE, self);
    expect(trace_fraction == 1, "what it owns");
    box.owner = world;
    box.flags = FLAG_MONSTER;
    traceline('0 25 24', '200 25 24', 2, self);
    expect(trace_ent == box, "missiles hit monsters from further off");
    traceline('0 0 -50', '0 0 -60', TRUE, self);
    expect(trace_allsolid && trace_startsolid, "inside a wall");
    traceline('-400 -400 100', '-400 -400 10', TRUE, self);
    expect(trace_inwater && trace_fraction == 1, "into water");
    expect(pointcontents('-400 -400 10') == CONTENTS_WATER, "pointcontents");

    setorigin(self, '100 0 200');
    expect(droptofloor() && self.groundentity == box && self.flags & FLAG_ON_GROUND, "droptofloor");
    expect_at(self.origin, '100 0 56', "where it dropped");
    setorigin(self, '0 0 -50');
    expect(!droptofloor(), "droptofloor in a wall");
    finish();
};

void() check_sight_now =
{
    local entity target_body;
    setorigin(self, '100 0 24');
    expect(checkclient() == player, "checkclient");
    setorigin(self, '2100 0 24');
    expect(checkclient() == world, "checkclient from another room");

    target_body = make_body('200 0 74', MOVE_NONE, SOLID_BOX);
    target_body.takedamage = 2;
    makevectors('0 0 0');
    expect(aim(player, 1000) == v_forward, "no aiming by default");
    cvar_set("sv_aim", "0.9");
    expect_at(aim(player, 1000) * 10, normalize('200 0 50') * 10, "aim");
    parm1 = 0;
    setspawnparms(player);
    expect(parm1 == 100, "setspawnparms");
    finish();
};

void() check_sight = { later(check_sight_now, 0.5); };

void() check_host_later =
{
    expect(cvar("temp1") == 12, "localcmd in pieces");
    expect(cvar("sv_protocol") == 999, "localcmd is restricted");
    finish();
};

void() check_host =
{
    cvar_set("sv_gravity", "100");
    cvar_set("sv_protocol", "15");
    cvar_set("no_such_cvar", "1");
    expect(cvar("sv_gravity") == 100, "cvar_set");
    expect(cvar("sv_protocol") == 999, "cvar_set is restricted");
    expect(cvar("no_such_cvar") == 0, "unknown cvars");
    expect(checkextension("dp_ent_alpha"), "checkextension");
    expect(!checkextension("FRIK_FILE"), "checkextension of what is missing");
    expect(model_exists(THING), "model_exists");
    expect(!model_exists("progs/none.mdl"), "model_exists of none");
    expect(map_exists(mapname), "map_exists");
    expect(!map_exists("none"), "map_exists of none");
    expect(precache_file("a") == "a", "precache_file");
    expect(precache_file2("b") == "b", "precache_file2");
    expect(precache_model2(THING) == THING, "precache_model2");
    expect(precache_sound2("c.wav") == "c.wav", "precache_sound2");
    traceon();
    traceoff();
    localcmd("temp1 1");
    localcmd("2\nsv_protocol 15\nquit\n");
    later(check_host_later, 0.5);
};

/* Its keys are written in awkward ways. */
void() check_keys =
{
    expect(self.angles == '0 90 0', "angle");
    expect(self.velocity == '1 2 0', "a short vector");
    expect(self.health == 7, "a number after spaces");
    expect(self.message == "one\ntwo", "a line break");
    expect(self.use == finish, "a function's name");
    finish();
};

void() describe_self =
{
    self.velocity = '1 2 3';
    self.use = finish;
    eprint(self);
    coredump();
    objerror("is unhappy\n");
};

void() say_everything =
{
    bprint("all ", "hear\n");
    sprint(player, "one ", "hears\n");
    centerprint(player, "in the ", "middle\n");
    stuffcmd(player, "bf\n");
    sprint(self, "nobody hears\n");
    lightstyle(70, "az");
    lightstyle(300, "az");
    sound(self, 1, "ding.wav", 0.5, 2);
    sound(self, 1, "not precached.wav", 1, 1);
    particle('1 2 3', '0 0 1', 73, 10);

    msg_entity = player;
    WriteByte(TO_ONE, 3);
    WriteChar(TO_ONE, 40);
    WriteLong(TO_ONE, -100000);
    WriteByte(TO_ALL, 14);
    WriteByte(TO_ALL, 5);
    WriteShort(TO_ALL, -300);
    WriteByte(TO_ALL, 8);
    WriteString(TO_ALL, "written\n");
    WriteByte(TO_ALL, 5);
    WriteEntity(TO_ALL, player);
    WriteByte(TO_ALL, 10);
    WriteAngle(TO_ALL, 0);
    WriteAngle(TO_ALL, 45);
    WriteAngle(TO_ALL, 0);
    WriteByte(TO_NEARBY, SVC_TEMP_ENTITY);
    WriteByte(TO_NEARBY, TE_TELEPORT);
    WriteCoord(TO_NEARBY, 1);
    WriteCoord(TO_NEARBY, 2);
    WriteCoord(TO_NEARBY, 3);

    player.dmg_take = 10;
    player.ammo_cells = 1000;
    player.weaponframe = 300;
    player.weaponmodel = THING;
    serverflags = 1;
};

void() speaker =
{
    ambientsound('0 0 0', "ding.wav", 1, 3);
    later(say_everything, 0.5);
};

/* More than any one message holds. */
void() many_statics =
{
    local float i;
    local entity e;
    for (i = 0; i < 5000; i = i + 1) {
        e = spawn();
        e.frame = i;
        setmodel(e, THING);
        makestatic(e);
    }
};

void() flash_once = { self.effects = 2 | 8; };

void() flasher =
{
    thing();
    self.scale = 2;
    later(flash_once, 0.5);
};

void() leave_now =
{
    serverflags = 2;
    changelevel(self.message);
    changelevel("ignored");
};

void() leaver = { later(leave_now, 0.5); };
