#include "testsuite/server/viewer.h"

#include <stdio.h>

#include "base/maths.h"
#include "testsuite/support/test.h"

viewer *viewer_create(nq_link *link)
{
    viewer *client = mem_new(viewer, 1);
    client->link = link;
    return client;
}

void viewer_destroy(viewer *client)
{
    if (!client)
        return;
    nq_link_destroy(client->link);
    array_free(&client->heard);
    arena_free(&client->memory);
    free(client);
}

static void send_and_free(viewer *client, nq_delivery delivery, writer *out)
{
    nq_link_send(client->link, delivery, writer_bytes(out));
    array_free(out);
}

void viewer_command(viewer *client, const char *text)
{
    writer out = {0};
    write_u8(&out, CLC_COMMAND);
    write_string(&out, text);
    send_and_free(client, NQ_RELIABLE, &out);
}

void viewer_send_move(viewer *client)
{
    const viewer_input *input = &client->input;
    writer out = {0};
    write_u8(&out, CLC_MOVE);
    write_f32(&out, client->level.time);
    for (int axis = 0; axis < 3; axis++)
        nq_write_aim(client->level.protocol, &out, input->aim.v[axis]);
    write_u16(&out, (uint32_t)input->forward);
    write_u16(&out, (uint32_t)input->side);
    write_u16(&out, (uint32_t)input->up);
    write_u8(&out, input->buttons);
    write_u8(&out, input->impulse);
    client->input.impulse = 0;
    send_and_free(client, NQ_UNRELIABLE, &out);
}

static const char *keep_string(viewer *client, reader *in)
{
    const char *text = read_string(in);
    return arena_string(&client->memory, text, strlen(text));
}

static void read_server_info(viewer *client, reader *in)
{
    viewer_level *level = &client->level;
    memset(level, 0, sizeof *level);
    for (int i = 0; i < VIEWER_ENTITIES; i++)
        level->baselines[i] = NQ_NO_BASELINE;
    level->protocol.version = read_u32(in);
    level->protocol.flags = level->protocol.version == NQ_VERSION_RMQ ? read_u32(in) : 0;
    read_u16(in);
    level->title = keep_string(client, in);
    level->models[0] = "";
    do
        level->models[++level->model_count] = keep_string(client, in);
    while (*level->models[level->model_count]);
    while (*read_string(in))
        continue;
}

static void skip_counted(reader *in, uint32_t bits)
{
    read_bytes(in, (size_t)__builtin_popcount(bits));
}

static void read_client_data(viewer_level *level, reader *in)
{
    static const nq_stat widened[] = {STAT_WEAPON, STAT_ARMOR,   STAT_AMMO, STAT_SHELLS,
                                      STAT_NAILS,  STAT_ROCKETS, STAT_CELLS};
    static const nq_stat counted[] = {STAT_AMMO,    STAT_SHELLS, STAT_NAILS,
                                      STAT_ROCKETS, STAT_CELLS,  STAT_ACTIVE_WEAPON};
    uint32_t bits = read_u16(in);
    bits |= bits & DATA_EXTEND1 ? (uint32_t)read_u8(in) << 16 : 0;
    bits |= bits & DATA_EXTEND2 ? (uint32_t)read_u8(in) << 24 : 0;
    skip_counted(in, bits & UINT8_MAX);
    level->items = read_u32(in);
    level->on_ground = bits & DATA_ON_GROUND;
    level->in_water = bits & DATA_IN_WATER;
    level->stats[STAT_WEAPON_FRAME] = bits & DATA_WEAPON_FRAME ? read_u8(in) : 0;
    level->stats[STAT_ARMOR] = bits & DATA_ARMOR ? read_u8(in) : 0;
    level->stats[STAT_WEAPON] = bits & DATA_WEAPON ? read_u8(in) : 0;
    level->stats[STAT_HEALTH] = read_i16(in);
    for (size_t i = 0; i < COUNT_OF(counted); i++)
        level->stats[counted[i]] = read_u8(in);
    for (size_t i = 0; i < COUNT_OF(widened); i++)
        level->stats[widened[i]] |= bits & DATA_WEAPON_HIGH << i ? read_u8(in) << 8 : 0;
    level->stats[STAT_WEAPON_FRAME] |= bits & DATA_WEAPON_FRAME_HIGH ? read_u8(in) << 8 : 0;
    skip_counted(in, bits & DATA_WEAPON_ALPHA);
}

static void read_update(viewer_level *level, reader *in, uint8_t kind)
{
    const nq_update update = nq_read_update_header(level->protocol, in, kind);
    REQUIRE(update.number < VIEWER_ENTITIES);
    nq_read_update(level->protocol, in, update, &level->baselines[update.number],
                   &level->entities[update.number]);
    level->in_view[update.number] = true;
    level->signon = NQ_SIGNON_DONE;
}

static void answer_signon(viewer *client, uint32_t stage)
{
    static const char *const answers[] = {"prespawn", "spawn", "begin"};
    REQUIRE(stage > 0 && stage < NQ_SIGNON_DONE && stage == client->level.signon + 1);
    client->level.signon = stage;
    viewer_command(client, answers[stage - 1]);
}

/* For messages that hold a position between other bytes. */
static void skip_effect(nq_protocol protocol, reader *in, size_t before, size_t after)
{
    read_bytes(in, before);
    nq_read_position(protocol, in);
    read_bytes(in, after);
}

/* False for a kind that is not an event. */
static bool skip_event(nq_protocol protocol, reader *in, nq_svc kind)
{
    if (kind == SVC_SOUND)
        skip_effect(protocol, in, 3 + (size_t)__builtin_popcount(read_u8(in)), 0);
    else if (kind == SVC_PARTICLE)
        skip_effect(protocol, in, 0, 5);
    else if (kind == SVC_STATIC_SOUND)
        skip_effect(protocol, in, 0, 3);
    else if (kind == SVC_DAMAGE)
        skip_effect(protocol, in, 2, 0);
    else if (kind == SVC_TEMP_ENTITY)
        skip_effect(protocol, in, 1, 0);
    else if (kind == SVC_CD_TRACK)
        read_u16(in);
    else
        return kind == SVC_DISCONNECT || kind == SVC_FOUND_SECRET || kind == SVC_INTERMISSION;
    return true;
}

/* False for a kind that does not set an item of a table. */
static bool read_table_item(viewer *client, reader *in, nq_svc kind)
{
    viewer_level *level = &client->level;
    reader rest = *in;
    const uint8_t index = read_u8(&rest);
    if (kind == SVC_UPDATE_STAT)
        level->stats[index] = read_i32(&rest);
    else if (kind == SVC_LIGHT_STYLE)
        snprintf(level->styles[index], VIEWER_STYLE_SIZE, "%s", read_string(&rest));
    else if (kind == SVC_UPDATE_NAME)
        client->names[index] = keep_string(client, &rest);
    else if (kind == SVC_UPDATE_COLORS)
        client->colors[index] = read_u8(&rest);
    else if (kind == SVC_UPDATE_FRAGS)
        client->frags[index] = read_i16(&rest);
    else
        return false;
    *in = rest;
    return true;
}

static void read_command(viewer *client, reader *in, nq_svc kind)
{
    viewer_level *level = &client->level;
    client->received[kind]++;
    if (kind == SVC_SERVER_INFO) {
        read_server_info(client, in);
    } else if (kind == SVC_PRINT || kind == SVC_CENTER_PRINT || kind == SVC_STUFF_TEXT) {
        write_text(&client->heard, "%s", read_string(in));
    } else if (kind == SVC_TIME) {
        level->time = read_f32(in);
        memset(level->in_view, 0, sizeof level->in_view);
    } else if (kind == SVC_SPAWN_BASELINE || kind == SVC_SPAWN_BASELINE2) {
        const uint32_t number = read_u16(in);
        REQUIRE(number < VIEWER_ENTITIES);
        level->baselines[number] =
            nq_read_baseline(level->protocol, in, kind != SVC_SPAWN_BASELINE);
    } else if (kind == SVC_SPAWN_STATIC || kind == SVC_SPAWN_STATIC2) {
        level->last_static = nq_read_baseline(level->protocol, in, kind != SVC_SPAWN_STATIC);
        level->static_count++;
    } else if (kind == SVC_SIGNON) {
        answer_signon(client, read_u8(in));
    } else if (kind == SVC_SET_VIEW) {
        level->own_entity = read_u16(in);
    } else if (kind == SVC_SET_ANGLE) {
        client->input.aim = nq_read_angles(level->protocol, in);
    } else if (kind == SVC_SET_PAUSE) {
        level->paused = read_u8(in);
    } else if (kind == SVC_CLIENT_DATA) {
        read_client_data(level, in);
    } else {
        REQUIRE_THAT(skip_event(level->protocol, in, kind) || read_table_item(client, in, kind),
                     "unexpected message %d", kind);
    }
}

void viewer_receive(viewer *client)
{
    q_bytes message;
    nq_link_status status;
    while ((status = nq_link_receive(client->link, &message)) == NQ_LINK_MESSAGE) {
        if (message.data[0] != SVC_TIME)
            client->largest_reliable = MAX(client->largest_reliable, message.size);
        reader in = reader_of(message);
        while (reader_left(&in)) {
            const uint8_t kind = read_u8(&in);
            if (kind & SVC_UPDATE)
                read_update(&client->level, &in, kind);
            else
                read_command(client, &in, kind);
        }
        REQUIRE(!in.overrun);
    }
    client->closed = status == NQ_LINK_CLOSED;
}

q_vec3 viewer_origin(const viewer *client)
{
    return client->level.entities[client->level.own_entity].origin;
}

const nq_entity_state *viewer_find(const viewer *client, const char *model)
{
    const viewer_level *level = &client->level;
    for (int i = 0; i < VIEWER_ENTITIES; i++)
        if (level->in_view[i] && !strcmp(level->models[level->entities[i].model], model))
            return &level->entities[i];
    return NULL;
}
