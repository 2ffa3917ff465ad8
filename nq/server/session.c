#include "nq/server/session.h"

#include "nq/server/messages.h"

static void take_parms(level *lv, session *client, qc_function chooser)
{
    entity_call(lv, chooser, session_entity(lv, client), level_world(lv));
    memcpy(client->parms, lv->globals->parms, sizeof client->parms);
}

session *session_admit(level *lv, nq_link *link)
{
    for (uint32_t slot = 0; slot < lv->players->count; slot++) {
        session *client = &lv->players->sessions[slot];
        if (client->stage != STAGE_VACANT)
            continue;
        *client = (session){.link = link, .slot = slot, .name = "player"};
        take_parms(lv, client, lv->globals->SetNewParms);
        signon_greet(lv, client);
        return client;
    }
    return NULL;
}

void session_keep_parms(level *lv, session *client)
{
    if (client->stage >= STAGE_SPAWNED)
        take_parms(lv, client, lv->globals->SetChangeParms);
}

void session_drop(level *lv, session *client)
{
    if (client->stage >= STAGE_SPAWNED)
        entity_call(lv, lv->globals->ClientDisconnect, session_entity(lv, client), level_world(lv));
    /* What was waiting may end in half a message, if game code faulted while writing one. */
    client->reliable.count = 0;
    write_u8(&client->reliable, SVC_DISCONNECT);
    session_flush(client);
    nq_link_destroy(client->link);
    array_free(&client->reliable);
    *client = (session){.slot = client->slot};
    messages_describe_player(&lv->reliable, client);
}

void session_flush(session *client)
{
    nq_link_send(client->link, NQ_RELIABLE, writer_bytes(&client->reliable));
    client->reliable.count = 0;
}

static void read_move(const level *lv, session *client, reader *in)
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

    game_fields *v = session_entity(lv, client)->v;
    v->v_angle = view;
    if (impulse)
        v->impulse = impulse;
    client->wish = wish;
    client->held = buttons;
    client->pressed |= buttons;
}

/* False if the client is leaving, or must. */
static bool read_message(level *lv, session *client, q_bytes message)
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
            session_command(lv, client, read_string(&in));
        else if (kind != CLC_NOP)
            in.overrun = true;
        if (in.overrun) {
            log_warning(lv->host->log, "%s sent a bad message, and is dropped", client->name);
            return false;
        }
    }
    return true;
}

void session_receive(level *lv, session *client)
{
    q_bytes message;
    nq_link_status status;
    do
        status = nq_link_receive(client->link, &message);
    while (status == NQ_LINK_MESSAGE && read_message(lv, client, message));
    if (status != NQ_LINK_IDLE)
        session_drop(lv, client);
}

void session_apply_buttons(const level *lv, session *client)
{
    game_fields *v = session_entity(lv, client)->v;
    const uint8_t buttons = client->held | client->pressed;
    v->button0 = (buttons & NQ_BUTTON_ATTACK) != 0;
    v->button2 = (buttons & NQ_BUTTON_JUMP) != 0;
    client->pressed = 0;
}
