/* Commands that bend the rules, outside deathmatch. */
#include "nq/server/messages.h"
#include "nq/server/space.h"

enum { FIRST_GUN = 2, LAST_GUN = 8 }; /* their keys; the first has bit 0 of `items` */

typedef struct cheat {
    const char *name;
    void (*run)(level *lv, peer *client, const command *line);
} cheat;

/* The line's argument if it has one, otherwise the opposite of the present state. */
static bool switch_state(peer *client, const command *line, bool present)
{
    const bool on = line->count > 1 ? command_number(line, 1) != 0 : !present;
    messages_print(&client->reliable, "%s %s\n", line->words[0], on ? "ON" : "OFF");
    return on;
}

static void switch_flag(level *lv, peer *client, const command *line, game_flag flag)
{
    entity *player = peer_entity(lv, client);
    entity_set_flag(player, flag, switch_state(client, line, entity_has(player, flag)));
}

static void switch_movement(level *lv, peer *client, const command *line, game_move_type type)
{
    game_fields *v = peer_entity(lv, client)->v;
    v->movetype = switch_state(client, line, v->movetype == (float)type) ? type : MOVE_WALK;
}

static void on_god(level *lv, peer *client, const command *line)
{
    switch_flag(lv, client, line, FLAG_GOD);
}

static void on_notarget(level *lv, peer *client, const command *line)
{
    switch_flag(lv, client, line, FLAG_NO_TARGET);
}

static void on_noclip(level *lv, peer *client, const command *line)
{
    switch_movement(lv, client, line, MOVE_NOCLIP);
}

static void on_fly(level *lv, peer *client, const command *line)
{
    switch_movement(lv, client, line, MOVE_FLY);
}

static void give_armor(game_fields *v, float amount)
{
    enum { GREEN_ARMOR = 1 << 13, ALL_ARMOR = 7 * GREEN_ARMOR };
    static const float absorbed[] = {0.3f, 0.6f, 0.8f};
    const int grade = (amount > 100) + (amount > 150);
    v->armortype = absorbed[grade];
    v->armorvalue = amount;
    v->items = (float)((qc_integer(v->items) & ~ALL_ARMOR) | GREEN_ARMOR << grade);
}

static void on_give(level *lv, peer *client, const command *line)
{
    game_fields *v = peer_entity(lv, client)->v;
    const char what = *command_word(line, 1);
    const float amount = command_number(line, 2);
    if (what >= '0' + FIRST_GUN && what <= '0' + LAST_GUN)
        v->items = (float)(qc_integer(v->items) | 1 << (what - '0' - FIRST_GUN));
    else if (what == 's')
        v->ammo_shells = amount;
    else if (what == 'n')
        v->ammo_nails = amount;
    else if (what == 'r')
        v->ammo_rockets = amount;
    else if (what == 'c')
        v->ammo_cells = amount;
    else if (what == 'h')
        v->health = amount;
    else if (what == 'a')
        give_armor(v, amount);
    else
        messages_print(&client->reliable, "usage: give 2-8, or give s|n|r|c|h|a AMOUNT\n");
}

static q_vec3 vector_at(const command *line, size_t first)
{
    return v3(command_number(line, first), command_number(line, first + 1),
              command_number(line, first + 2));
}

/* It turns noclip on, since the place may be in the air or in a wall. */
static void on_setpos(level *lv, peer *client, const command *line)
{
    enum { WITH_ORIGIN = 4, WITH_ANGLES = 7 };
    entity *player = peer_entity(lv, client);
    game_fields *v = player->v;
    if (line->count != WITH_ORIGIN && line->count != WITH_ANGLES) {
        messages_print(&client->reliable,
                       "usage: setpos X Y Z [PITCH YAW ROLL]\nnow: %.0f %.0f %.0f %.0f %.0f %.0f\n",
                       v->origin.x, v->origin.y, v->origin.z, v->v_angle.x, v->v_angle.y,
                       v->v_angle.z);
        return;
    }
    if (v->movetype != MOVE_NOCLIP)
        messages_print(&client->reliable, "noclip ON\n");
    v->movetype = MOVE_NOCLIP;
    v->velocity = v3(0, 0, 0);
    v->origin = vector_at(line, 1);
    if (line->count == WITH_ANGLES) {
        v->angles = vector_at(line, WITH_ORIGIN);
        v->fixangle = true;
    }
    space_place(lv, player);
}

bool peer_cheat(level *lv, peer *client, const command *line)
{
    static const cheat cheats[] = {
        {"god", on_god}, {"notarget", on_notarget}, {"noclip", on_noclip},
        {"fly", on_fly}, {"give", on_give},         {"setpos", on_setpos},
    };
    for (const cheat *known = cheats; known < cheats + COUNT_OF(cheats); known++) {
        if (strcasecmp(known->name, line->words[0]) != 0)
            continue;
        if (client->stage < STAGE_SPAWNED || lv->globals->deathmatch != 0)
            messages_print(&client->reliable, "\"%s\" cannot be used now\n", known->name);
        else
            known->run(lv, client, line);
        return true;
    }
    return false;
}
