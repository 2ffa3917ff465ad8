/* The state of the game, as each client sees it. */
#include "nq/server/messages.h"
#include "world/world.h"

enum {
    MAX_UPDATE_SIZE = 48,
    INVISIBLE = 1, /* an encoded alpha */
    ITEMS2_SHIFT = 23,
    RUNES_SHIFT = 28,
    VELOCITY_UNIT = 16,
};

bool snapshot_entity(const level *lv, const entity *e, nq_entity_state *state)
{
    const game_fields *v = e->v;
    const uint32_t colormap = wire_integer(v->colormap);
    const double to_next_think = v->nextthink - lv->time;
    *state = (nq_entity_state){
        .origin = v->origin,
        .angles = v->angles,
        .model = entity_model(lv, e) ? (uint16_t)v->modelindex : 0,
        .frame = (uint16_t)wire_integer(v->frame),
        .colormap = colormap <= lv->players->count ? (uint8_t)colormap : 0,
        .skin = (uint8_t)wire_integer(v->skin),
        .effects = (uint8_t)wire_integer(v->effects),
        .alpha = nq_encode_alpha(entity_extra(e, lv->alpha_field, e->alpha)),
        .scale = nq_encode_scale(entity_extra(e, lv->scale_field, 0)),
        .steps = v->movetype == MOVE_STEP,
        .has_interval = e->has_interval && to_next_think > 0,
        .interval = (uint8_t)(CLAMP(to_next_think, 0, 1) * UINT8_MAX + 0.5),
    };
    if (state->alpha == INVISIBLE && !state->effects)
        return false;
    return state->model <= UINT8_MAX || lv->protocol.version != NQ_VERSION_ORIGINAL;
}

/* ---- The player's own data ---- */

/* The numbers whose high bytes protocol 666 adds, in the order of their bits. */
typedef enum wide_stat {
    WIDE_WEAPON,
    WIDE_ARMOR,
    WIDE_AMMO,
    WIDE_SHELLS,
    WIDE_NAILS,
    WIDE_ROCKETS,
    WIDE_CELLS,
    WIDE_WEAPON_FRAME,
    WIDE_COUNT,
} wide_stat;

typedef struct player_data {
    uint32_t bits; /* nq_client_data_bits */
    uint32_t wide[WIDE_COUNT];
    uint8_t weapon_alpha;
} player_data;

static uint32_t high_byte_bit(wide_stat stat)
{
    return stat == WIDE_WEAPON_FRAME ? DATA_WEAPON_FRAME_HIGH : DATA_WEAPON_HIGH << stat;
}

static uint32_t extended_data_bits(const player_data *data)
{
    uint32_t bits = data->weapon_alpha != NQ_DEFAULT_ALPHA ? DATA_WEAPON_ALPHA : 0;
    for (wide_stat stat = 0; stat < WIDE_COUNT; stat++)
        if (data->wide[stat] >> 8 & UINT8_MAX)
            bits |= high_byte_bit(stat);
    return bits | (bits ? DATA_EXTEND1 : 0) | (bits > DATA_EXTEND2 ? DATA_EXTEND2 : 0);
}

static player_data gather_player_data(const level *lv, const entity *player)
{
    const game_fields *v = player->v;
    const char *weapon = qc_text(lv->vm, v->weaponmodel);
    player_data data = {
        .bits = DATA_ITEMS | DATA_WEAPON | DATA_ARMOR | DATA_WEAPON_FRAME |
                (v->view_ofs.z != NQ_DEFAULT_VIEW_HEIGHT ? DATA_VIEW_HEIGHT : 0) |
                (v->idealpitch != 0 ? DATA_IDEAL_PITCH : 0) |
                (entity_has(player, FLAG_ON_GROUND) ? DATA_ON_GROUND : 0) |
                (v->waterlevel >= WATER_WAIST ? DATA_IN_WATER : 0),
        .wide = {*weapon ? level_model_index(lv, weapon) : 0, wire_integer(v->armorvalue),
                 wire_integer(v->currentammo), wire_integer(v->ammo_shells),
                 wire_integer(v->ammo_nails), wire_integer(v->ammo_rockets),
                 wire_integer(v->ammo_cells), wire_integer(v->weaponframe)},
        .weapon_alpha = nq_encode_alpha(entity_extra(player, lv->alpha_field, 0)),
    };
    for (int axis = 0; axis < 3; axis++) {
        data.bits |= v->punchangle.v[axis] != 0 ? DATA_PUNCH << axis : 0;
        data.bits |= v->velocity.v[axis] != 0 ? DATA_VELOCITY << axis : 0;
    }
    if (lv->protocol.version != NQ_VERSION_ORIGINAL)
        data.bits |= extended_data_bits(&data);
    return data;
}

static uint32_t item_bits(const level *lv, const entity *player)
{
    const uint32_t more = lv->items2_field ? wire_integer(entity_extra(player, lv->items2_field, 0))
                                                 << ITEMS2_SHIFT
                                           : wire_integer(lv->globals->serverflags) << RUNES_SHIFT;
    return wire_integer(player->v->items) | more;
}

static uint32_t active_weapon(const level *lv, const entity *player)
{
    const uint32_t bit = wire_integer(player->v->weapon);
    return lv->weapon_as_index && bit ? (uint32_t)__builtin_ctz(bit) : bit;
}

static void write_player_data(const level *lv, const entity *player, writer *out)
{
    const game_fields *v = player->v;
    const player_data data = gather_player_data(lv, player);
    write_u8(out, SVC_CLIENT_DATA);
    write_u16(out, data.bits);
    if (data.bits & DATA_EXTEND1)
        write_u8(out, data.bits >> 16);
    if (data.bits & DATA_EXTEND2)
        write_u8(out, data.bits >> 24);
    if (data.bits & DATA_VIEW_HEIGHT)
        write_u8(out, wire_integer(v->view_ofs.z));
    if (data.bits & DATA_IDEAL_PITCH)
        write_u8(out, wire_integer(v->idealpitch));
    for (int axis = 0; axis < 3; axis++) {
        if (data.bits & DATA_PUNCH << axis)
            write_u8(out, wire_integer(v->punchangle.v[axis]));
        if (data.bits & DATA_VELOCITY << axis)
            write_u8(out, wire_integer(v->velocity.v[axis] / VELOCITY_UNIT));
    }
    write_u32(out, item_bits(lv, player));
    write_u8(out, data.wide[WIDE_WEAPON_FRAME]);
    write_u8(out, data.wide[WIDE_ARMOR]);
    write_u8(out, data.wide[WIDE_WEAPON]);
    write_u16(out, wire_integer(v->health));
    for (wide_stat stat = WIDE_AMMO; stat <= WIDE_CELLS; stat++)
        write_u8(out, data.wide[stat]);
    write_u8(out, active_weapon(lv, player));
    for (wide_stat stat = 0; stat < WIDE_COUNT; stat++)
        if (data.bits & high_byte_bit(stat))
            write_u8(out, data.wide[stat] >> 8);
    if (data.bits & DATA_WEAPON_ALPHA)
        write_u8(out, data.weapon_alpha);
}

void snapshot_write_player(const level *lv, entity *player, writer *out)
{
    game_fields *v = player->v;
    if (v->dmg_take != 0 || v->dmg_save != 0) {
        write_u8(out, SVC_DAMAGE);
        write_u8(out, wire_integer(v->dmg_save));
        write_u8(out, wire_integer(v->dmg_take));
        nq_write_position(lv->protocol, out, entity_center(entity_at(lv, v->dmg_inflictor)));
        v->dmg_take = v->dmg_save = 0;
    }
    if (v->fixangle != 0) {
        write_u8(out, SVC_SET_ANGLE);
        nq_write_angles(lv->protocol, out, v->angles);
        v->v_angle = v->angles; /* until the client's next move agrees */
        v->fixangle = false;
    }
    write_player_data(lv, player, out);
}

/* ---- Entities ---- */

static bool may_be_seen(const level *lv, entity *e)
{
    if (e->v->modelindex == 0 || e->free || !*qc_text(lv->vm, e->v->model))
        return false;
    if (!e->leafs_known) {
        e->leaf_count =
            (uint32_t)world_box_leafs(lv->map, e->place.box, e->leafs, ENTITY_MAX_LEAFS);
        e->leafs_known = true;
    }
    return world_set_holds_any(lv->visible, e->leafs, e->leaf_count, ENTITY_MAX_LEAFS);
}

static void write_entities(level *lv, const entity *player, writer *out)
{
    memset(lv->visible, 0, world_set_words(lv->map) * sizeof *lv->visible);
    world_add_visible_near(lv->map, entity_eye(player), lv->visible);
    for (uint32_t i = 1; i < lv->vm->entity_count; i++) {
        entity *e = &lv->entities[i];
        nq_entity_state state;
        if (e == player)
            snapshot_entity(lv, e, &state);
        else if (!may_be_seen(lv, e) || !snapshot_entity(lv, e, &state))
            continue;
        if (out->count + MAX_UPDATE_SIZE > NQ_MAX_MESSAGE) {
            if (!lv->overflow_reported)
                log_warning(lv->host->log, "More entities are in view than a message holds");
            lv->overflow_reported = true;
            return;
        }
        nq_write_update(lv->protocol, out, i, &e->baseline, &state);
    }
}

static void send_to(level *lv, peer *client, writer *out)
{
    entity *player = peer_entity(lv, client);
    out->count = 0;
    write_u8(out, SVC_TIME);
    write_f32(out, (float)lv->time);
    snapshot_write_player(lv, player, out);
    write_entities(lv, player, out);
    if (out->count + lv->unreliable.count <= NQ_MAX_MESSAGE)
        write_bytes(out, lv->unreliable.items, lv->unreliable.count);
    nq_link_send(client->link, NQ_UNRELIABLE, writer_bytes(out));
}

/* A flash lasts for one update. */
static void end_muzzle_flashes(level *lv)
{
    for (uint32_t i = 1; i < lv->vm->entity_count; i++) {
        game_fields *v = lv->entities[i].v;
        if (wire_integer(v->effects) & NQ_EFFECT_MUZZLE_FLASH)
            v->effects = (float)(qc_integer(v->effects) & ~NQ_EFFECT_MUZZLE_FLASH);
    }
}

void snapshot_send(level *lv, writer *scratch)
{
    ROSTER_EACH (client, lv->players) {
        const int32_t frags = qc_integer(peer_entity(lv, client)->v->frags);
        if (frags != client->frags) {
            client->frags = frags;
            messages_describe_player(&lv->reliable, client);
        }
        if (client->stage == STAGE_PLAYING)
            send_to(lv, client, scratch);
    }
    lv->unreliable.count = 0;
    end_muzzle_flashes(lv);
}
