/* Bringing a client into a level. */
#include "nq/server/messages.h"

enum {
    PIECE_SIZE = 7000, /* with the message that crosses it, still within every client's limit */
    STOCK_STYLES = 64,
};

writer *signon_next(level *lv)
{
    signon_data *signon = &lv->signon;
    const size_t start = signon->cuts.count ? signon->cuts.items[signon->cuts.count - 1] : 0;
    if (signon->bytes.count - start > PIECE_SIZE)
        array_push(&signon->cuts, signon->bytes.count);
    return &signon->bytes;
}

void signon_add_static(level *lv, const entity *e)
{
    nq_entity_state state;
    if (!snapshot_entity(lv, e, &state) || !state.model)
        return;
    nq_write_static(lv->protocol, signon_next(lv), &state);
}

void signon_add_baselines(level *lv)
{
    for (uint32_t i = 1; i < lv->vm->entity_count; i++) {
        entity *e = &lv->entities[i];
        nq_entity_state state;
        if (e->free || !snapshot_entity(lv, e, &state) || !state.model)
            continue;
        state.effects = 0;
        if (lv->protocol.version == NQ_VERSION_ORIGINAL)
            state.frame &= UINT8_MAX;
        e->baseline = state;
        nq_write_baseline(lv->protocol, signon_next(lv), i, &state);
    }
}

static void finish_stage(peer *client, peer_stage stage)
{
    client->stage = stage;
    write_u8(&client->reliable, SVC_SIGNON);
    write_u8(&client->reliable, stage - STAGE_VACANT);
    peer_flush(client);
}

static void write_precaches(const level *lv, writer *out)
{
    const size_t limit = lv->protocol.version == NQ_VERSION_ORIGINAL ? UINT8_MAX + 1 : SIZE_MAX;
    for (size_t i = 1; i < MIN(lv->models.count, limit); i++)
        write_string(out, lv->models.items[i]->name);
    write_u8(out, 0);
    for (size_t i = 1; i < MIN(lv->sounds.count, limit); i++)
        write_string(out, lv->sounds.items[i]);
    write_u8(out, 0);
}

void signon_greet(level *lv, peer *client)
{
    const game_fields *world = level_world(lv)->v;
    writer *out = &client->reliable;
    write_u8(out, SVC_SERVER_INFO);
    write_u32(out, lv->protocol.version);
    if (lv->protocol.version == NQ_VERSION_RMQ)
        write_u32(out, lv->protocol.flags);
    write_u8(out, lv->players->count);
    write_u8(out, lv->globals->deathmatch != 0 ? NQ_GAME_DEATHMATCH : NQ_GAME_COOP);
    write_string(out, qc_text(lv->vm, world->message));
    write_precaches(lv, out);

    write_u8(out, SVC_CD_TRACK);
    write_u8(out, wire_integer(world->sounds));
    write_u8(out, wire_integer(world->sounds)); /* the track to loop */
    write_u8(out, SVC_SET_VIEW);
    write_u16(out, peer_entity(lv, client)->number);
    client->wish = (player_wish){0};
    client->held = client->pressed = 0;
    finish_stage(client, STAGE_GREETED);
}

void signon_prime(level *lv, peer *client)
{
    const signon_data *signon = &lv->signon;
    size_t start = 0;
    for (size_t i = 0; i <= signon->cuts.count; i++) {
        const size_t end = i < signon->cuts.count ? signon->cuts.items[i] : signon->bytes.count;
        peer_flush(client);
        if (end > start)
            write_bytes(&client->reliable, signon->bytes.items + start, end - start);
        start = end;
    }
    finish_stage(client, STAGE_PRIMED);
}

static void enter_game(level *lv, peer *client, entity *player)
{
    entity_clear(lv, player);
    player->v->colormap = (float)player->number;
    player->v->team = (float)(client->colors % 16 + 1);
    player->v->netname = qc_borrow_string(lv->vm, client->name);
    memcpy(lv->globals->parms, client->parms, sizeof client->parms);
    entity_call(lv, lv->globals->ClientConnect, player, level_world(lv));
    entity_call(lv, lv->globals->PutClientInServer, player, level_world(lv));
}

static void write_stat(writer *out, nq_stat stat, float value)
{
    write_u8(out, SVC_UPDATE_STAT);
    write_u8(out, stat);
    write_u32(out, wire_integer(value));
}

void signon_spawn(level *lv, peer *client)
{
    entity *player = peer_entity(lv, client);
    enter_game(lv, client, player);
    if (lv->vm->faulted)
        return;

    writer *out = &client->reliable;
    write_u8(out, SVC_TIME);
    write_f32(out, (float)lv->time);
    ROSTER_EACH (other, lv->players)
        messages_describe_player(out, other);
    for (uint32_t style = 0; style < NQ_MAX_STYLES; style++)
        if (style < STOCK_STYLES || lv->styles[style].count)
            messages_style(lv, out, style);
    write_stat(out, STAT_TOTAL_SECRETS, lv->globals->total_secrets);
    write_stat(out, STAT_TOTAL_MONSTERS, lv->globals->total_monsters);
    write_stat(out, STAT_SECRETS, lv->globals->found_secrets);
    write_stat(out, STAT_MONSTERS, lv->globals->killed_monsters);
    if (lv->players->paused) {
        write_u8(out, SVC_SET_PAUSE);
        write_u8(out, true);
    }
    player->v->angles.v[ROLL] = 0; /* nothing would ever level the view again */
    player->v->fixangle = true;
    snapshot_write_player(lv, player, out);
    finish_stage(client, STAGE_SPAWNED);
}
