/* Items and monsters. They stay in place and block nothing. The first touch or attack does what
 * taking or killing them would have done to the map. */

float FRAME_SECONDS = 0.1;
float SETTLE_SECONDS = 0.05; /* after lifts and doors have taken their places */
float ITEM_BIG = 1, HEALTH_ROTTEN = 1, HEALTH_MEGA = 2, ZOMBIE_CRUCIFIED = 1;
float WORLD_RUNIC = 1, WORLD_BASE = 2;

.float visited;
.float first_frame, frame_count;

void(entity visitor) exhibit_visit =
{
    if (self.visited)
        return;
    self.visited = TRUE;
    if (self.classname == "item_sigil")
        serverflags = serverflags | (self.spawnflags & ALL_RUNES);
    fire_targets(visitor);
};

void() exhibit_touch =
{
    if (is_visitor(other))
        exhibit_visit(other);
};

void(string path, vector low, vector high) become_exhibit =
{
    show_model(path);
    self.solid = SOLID_TRIGGER;
    self.touch = exhibit_touch;
    self.struck = exhibit_visit;
    setsize(self, low, high);
};

/* What finds no floor hangs where the map put it. */
void(float lift) exhibit_settle =
{
    local vector placed;
    placed = self.origin;
    self.origin_z = self.origin_z + lift;
    if (droptofloor())
        self.movetype = MOVE_TOSS;
    else
        setorigin(self, placed);
};

/* ---- Items ---- */

void() item_settle = { exhibit_settle(6); };

void(string path, vector low, vector high) item =
{
    self.flags = FLAG_ITEM;
    become_exhibit(path, low, high);
    think_after(item_settle, SETTLE_SECONDS);
};

void(string path) crate = { item(path, '0 0 0', '32 32 56'); };
void(string path) equipment = { item(path, '-16 -16 0', '16 16 56'); };
void(string path) artifact = { item(path, '-16 -16 -24', '16 16 32'); };

void(string small, string big) ammunition =
{
    if (self.spawnflags & ITEM_BIG)
        crate(big);
    else
        crate(small);
};

void(float grade) armor =
{
    self.skin = grade;
    equipment("progs/armor.mdl");
};

void(string medieval, string runic, string base) key =
{
    if (world.worldtype == WORLD_RUNIC)
        artifact(runic);
    else if (world.worldtype == WORLD_BASE)
        artifact(base);
    else
        artifact(medieval);
};

void() item_health =
{
    if (self.spawnflags & HEALTH_ROTTEN)
        crate("maps/b_bh10.bsp");
    else if (self.spawnflags & HEALTH_MEGA)
        crate("maps/b_bh100.bsp");
    else
        crate("maps/b_bh25.bsp");
};

void() item_shells = { ammunition("maps/b_shell0.bsp", "maps/b_shell1.bsp"); };
void() item_spikes = { ammunition("maps/b_nail0.bsp", "maps/b_nail1.bsp"); };
void() item_rockets = { ammunition("maps/b_rock0.bsp", "maps/b_rock1.bsp"); };
void() item_cells = { ammunition("maps/b_batt0.bsp", "maps/b_batt1.bsp"); };

/* An older class for ammunition, whose flags are: shells 1, rockets 2, nails 4, big 8. */
void() item_weapon =
{
    local float kind;
    kind = self.spawnflags;
    self.spawnflags = (kind & 8) != 0;
    if (kind & 2)
        item_rockets();
    else if (kind & 4)
        item_spikes();
    else
        item_shells();
};

void() item_sigil =
{
    if (self.spawnflags & 8)
        artifact("progs/end4.mdl");
    else if (self.spawnflags & 4)
        artifact("progs/end3.mdl");
    else if (self.spawnflags & 2)
        artifact("progs/end2.mdl");
    else
        artifact("progs/end1.mdl");
};

void() item_armor1 = { armor(0); };
void() item_armor2 = { armor(1); };
void() item_armorInv = { armor(2); };
void() item_key1 = { key("progs/w_s_key.mdl", "progs/m_s_key.mdl", "progs/b_s_key.mdl"); };
void() item_key2 = { key("progs/w_g_key.mdl", "progs/m_g_key.mdl", "progs/b_g_key.mdl"); };
void() item_artifact_envirosuit = { artifact("progs/suit.mdl"); };
void() item_artifact_invisibility = { artifact("progs/invisibl.mdl"); };
void() item_artifact_invulnerability = { artifact("progs/invulner.mdl"); };
void() item_artifact_super_damage = { artifact("progs/quaddama.mdl"); };
void() weapon_supershotgun = { equipment("progs/g_shot.mdl"); };
void() weapon_nailgun = { equipment("progs/g_nail.mdl"); };
void() weapon_supernailgun = { equipment("progs/g_nail2.mdl"); };
void() weapon_grenadelauncher = { equipment("progs/g_rock.mdl"); };
void() weapon_rocketlauncher = { equipment("progs/g_rock2.mdl"); };
void() weapon_lightning = { equipment("progs/g_light.mdl"); };
void() misc_explobox = { crate("maps/b_explob.bsp"); };
void() misc_explobox2 = { crate("maps/b_exbox2.bsp"); };

/* ---- Monsters ---- */

void() monster_idle =
{
    self.frame = self.frame + 1;
    if (self.frame >= self.first_frame + self.frame_count)
        self.frame = self.first_frame;
    think_after(monster_idle, FRAME_SECONDS);
};

void() monster_settle =
{
    exhibit_settle(1);
    monster_idle();
};

void(string path, float first, float frames, float large) hovering =
{
    self.flags = FLAG_MONSTER;
    self.first_frame = first;
    self.frame_count = frames;
    self.frame = first + floor(random() * frames);
    if (large)
        become_exhibit(path, '-32 -32 -24', '32 32 64');
    else
        become_exhibit(path, '-16 -16 -24', '16 16 40');
    think_after(monster_idle, SETTLE_SECONDS);
};

void(string path, float first, float frames, float large) standing =
{
    hovering(path, first, frames, large);
    self.think = monster_settle;
};

void() monster_army = { standing("progs/soldier.mdl", 0, 8, FALSE); };
void() monster_demon1 = { standing("progs/demon.mdl", 0, 13, TRUE); };
void() monster_dog = { standing("progs/dog.mdl", 69, 9, TRUE); };
void() monster_enforcer = { standing("progs/enforcer.mdl", 0, 7, FALSE); };
void() monster_hell_knight = { standing("progs/hknight.mdl", 0, 9, FALSE); };
void() monster_knight = { standing("progs/knight.mdl", 0, 9, FALSE); };
void() monster_ogre = { standing("progs/ogre.mdl", 0, 9, TRUE); };
void() monster_ogre_marksman = { monster_ogre(); };
void() monster_shalrath = { standing("progs/shalrath.mdl", 23, 1, TRUE); };
void() monster_shambler = { standing("progs/shambler.mdl", 0, 17, TRUE); };
void() monster_tarbaby = { standing("progs/tarbaby.mdl", 0, 25, FALSE); };
void() monster_boss = { hovering("progs/boss.mdl", 17, 31, TRUE); };
void() monster_fish = { hovering("progs/fish.mdl", 39, 18, FALSE); };
void() monster_oldone = { hovering("progs/oldone.mdl", 0, 46, TRUE); };
void() monster_wizard = { hovering("progs/wizard.mdl", 0, 15, FALSE); };

void() monster_zombie =
{
    if (self.spawnflags & ZOMBIE_CRUCIFIED)
        hovering("progs/zombie.mdl", 192, 6, FALSE);
    else
        standing("progs/zombie.mdl", 0, 15, FALSE);
};
