/* A game that tests its engine. A map names a check as an entity's class; the check prints FAILED
 * for what it finds wrong, and "finished" at its end. */

void() break_here = #6;
void(entity e, float channel, string sample, float volume, float attenuation) sound = #8;
vector(vector v) normalize = #9;
void(string text, ...) error = #10;
void(string text) objerror = #11;
float(vector v) vectoyaw = #13;
entity() checkclient = #17;
string(string path) precache_sound = #19;
void(entity client, string text) stuffcmd = #21;
entity(vector center, float radius) findradius = #22;
void(string text, ...) bprint = #23;
void(string text, ...) dprint = #25;
string(float n) ftos = #26;
string(vector v) vtos = #27;
void() coredump = #28;
void() traceon = #29;
void() traceoff = #30;
void(entity e) eprint = #31;
float(float yaw, float distance) walkmove = #32;
float(float n) rint = #36;
float(float n) ceil = #38;
float(entity e) checkbottom = #40;
vector(entity e, float speed) aim = #44;
float(string name) cvar = #45;
void(string text) localcmd = #46;
void() changeyaw = #49;
vector(vector v) vectoangles = #51;
void(float to, float value) WriteChar = #53;
void(float to, float value) WriteShort = #54;
void(float to, float value) WriteLong = #55;
void(float to, float value) WriteAngle = #57;
void(float to, string value) WriteString = #58;
void(float to, entity value) WriteEntity = #59;
void(float distance) movetogoal = #67;
string(string path) precache_file = #68;
void(vector place, string sample, float volume, float attenuation) ambientsound = #74;
string(string path) precache_model2 = #75;
string(string path) precache_sound2 = #76;
string(string path) precache_file2 = #77;
void(entity client) setspawnparms = #78;
float(string name) checkextension = #99;
void() unknown_builtin = #777;

string THING = "progs/thing.spr";

.float count;

entity player; /* the last to join */

void(float holds, string what) expect =
{
    if (!holds)
        dprint("FAILED: ", what, "\n");
};

void(float actual, float expected, float tolerance, string what) expect_near =
{
    if (!(fabs(actual - expected) <= tolerance))
        dprint("FAILED: ", what, " is ", ftos(actual), "\n");
};

void(vector actual, vector expected, string what) expect_at =
{
    if (!(vlen(actual - expected) < 0.1))
        dprint("FAILED: ", what, " is ", vtos(actual), "\n");
};

void() finish =
{
    dprint("finished\n");
};

void(void() action, float seconds) later =
{
    self.think = action;
    self.nextthink = time + seconds;
};

/* As large as a player. */
entity(vector place, float move_type, float solidity) make_body =
{
    local entity e;
    e = spawn();
    e.movetype = move_type;
    e.solid = solidity;
    setsize(e, '-16 -16 -24', '16 16 32');
    setorigin(e, place);
    return e;
};

void() worldspawn =
{
    precache_model(THING);
    precache_sound("ding.wav");
};

void() info_player_start = {};

void() thing =
{
    setmodel(self, THING);
};

void() main = {};
void() StartFrame = {};
void() PlayerPreThink = {};

/* Shows its input in its stats. */
void() PlayerPostThink =
{
    self.ammo_shells = self.ammo_shells + self.button0;
    self.ammo_nails = self.ammo_nails + self.button2;
    if (self.impulse)
        self.ammo_rockets = self.impulse;
    self.impulse = 0;
};

void() ClientKill = { self.frags = self.frags - 1; };
void() ClientConnect = { player = self; };
void() ClientDisconnect = { bprint(self.netname, " left\n"); };
void() SetNewParms = { parm1 = 100; };

void() SetChangeParms =
{
    parm1 = self.health;
};

void() PutClientInServer =
{
    self.health = parm1;
    self.flags = FLAG_CLIENT;
    self.movetype = MOVE_WALK;
    self.solid = SOLID_SLIDE_BOX;
    self.view_ofs = '0 0 22';
    setmodel(self, THING);
    setsize(self, '-16 -16 -24', '16 16 32');
    setorigin(self, '0 0 25' + '0 64 0' * (self.colormap - 1));
};
