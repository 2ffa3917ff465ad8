#include "nq/server/peer.h"

#include "nq/server/messages.h"

static void take_parms(level *lv, peer *client, qc_function chooser)
{
    entity_call(lv, chooser, peer_entity(lv, client), level_world(lv));
    memcpy(client->parms, lv->globals->parms, sizeof client->parms);
}

peer *peer_admit(level *lv, nq_link *link)
{
    for (uint32_t slot = 0; slot < lv->players->count; slot++) {
        peer *client = &lv->players->peers[slot];
        if (client->stage != STAGE_VACANT)
            continue;
        *client = (peer){.link = link, .slot = slot, .name = "player"};
        take_parms(lv, client, lv->globals->SetNewParms);
        signon_greet(lv, client);
        return client;
    }
    return NULL;
}

void peer_keep_parms(level *lv, peer *client)
{
    if (client->stage >= STAGE_SPAWNED)
        take_parms(lv, client, lv->globals->SetChangeParms);
}

void peer_drop(level *lv, peer *client)
{
    if (client->stage >= STAGE_SPAWNED)
        entity_call(lv, lv->globals->ClientDisconnect, peer_entity(lv, client), level_world(lv));
    /* What was waiting may end in half a message, if game code faulted while writing one. */
    client->reliable.count = 0;
    write_u8(&client->reliable, SVC_DISCONNECT);
    peer_flush(client);
    nq_link_destroy(client->link);
    array_free(&client->reliable);
    *client = (peer){.slot = client->slot};
    messages_describe_player(&lv->reliable, client);
}

void peer_flush(peer *client)
{
    nq_link_send(client->link, NQ_RELIABLE, writer_bytes(&client->reliable));
    client->reliable.count = 0;
}

static void read_move(const level *lv, peer *client, reader *in)
{
    q_vec3 view;
    player_wish wish;
    read_f32(in); /* the time that the client had reached */
    for (int axis = 0; axis < 3; axis++)
        view.v[axis] = nq_read_aim(lv->protocol, in);
    wish.forward = read_i16(in);
    wish.side = read_i16(in);
    wish.up = read_i16(in);
    const uint8_t buttons = read_u8(in), impulse = read_u8(in);
    if (in->overrun)
        return;

    game_fields *v = peer_entity(lv, client)->v;
    v->v_angle = view;
    if (impulse)
        v->impulse = impulse;
    client->wish = wish;
    client->held = buttons;
    client->pressed |= buttons;
}

/* False if the client is leaving, or must. */
static bool read_message(level *lv, peer *client, q_bytes message)
{
    reader in = reader_of(message);
    while (reader_left(&in)) {
        const uint8_t kind = read_u8(&in);
        if (kind == CLC_DISCONNECT)
            return false;
        /* A move that was sent before a level change may be in another protocol. */
        if (kind == CLC_MOVE && client->stage != STAGE_PLAYING)
            return true;
        if (kind == CLC_MOVE)
            read_move(lv, client, &in);
        else if (kind == CLC_COMMAND)
            peer_command(lv, client, read_string(&in));
        else if (kind != CLC_NOP)
            in.overrun = true;
        if (in.overrun) {
            log_warning(lv->host->log, "%s sent a bad message, and is dropped", client->name);
            return false;
        }
    }
    return true;
}

void peer_receive(level *lv, peer *client)
{
    q_bytes message;
    nq_link_status status;
    do
        status = nq_link_receive(client->link, &message);
    while (status == NQ_LINK_MESSAGE && read_message(lv, client, message));
    if (status != NQ_LINK_IDLE)
        peer_drop(lv, client);
}

void peer_apply_buttons(const level *lv, peer *client)
{
    game_fields *v = peer_entity(lv, client)->v;
    const uint8_t buttons = client->held | client->pressed;
    v->button0 = (buttons & NQ_BUTTON_ATTACK) != 0;
    v->button2 = (buttons & NQ_BUTTON_JUMP) != 0;
    client->pressed = 0;
}
