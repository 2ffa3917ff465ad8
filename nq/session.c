#include "nq/session.h"

#include <stdarg.h>

enum { COMMAND_LIMIT = 1024 };

session *session_create(client *cl, player_identity identity, nq_link *link)
{
    session *s = mem_new(session, 1);
    *s = (session){.client = cl, .identity = identity, .link = link};
    return s;
}

static void send_out(session *s, nq_delivery delivery)
{
    if (s->link)
        nq_link_send(s->link, delivery, writer_bytes(&s->out));
    s->out.count = 0;
}

void session_destroy(session *s)
{
    if (!s)
        return;
    write_u8(&s->out, CLC_DISCONNECT);
    send_out(s, NQ_UNRELIABLE);
    nq_link_destroy(s->link);
    shell_drop(s->client->host->shell, ORIGIN_SERVER);
    cvar_undo_server(s->client->host->cvars);
    controls_forget_taps(&s->client->controls);
    scene_clear(&s->client->scene);
    array_free(&s->models);
    array_free(&s->baselines);
    array_free(&s->out);
    free(s);
}

void session_show(session *s, double time)
{
    const session_level *known = &s->level;
    scene_level *shown = &s->client->scene.level;
    const double behind = CLAMP(known->time - time, 0, known->gap);
    const bool interpolates = behind > 0 && !s->client->settings.cl_nolerp->integer;
    shown->time = known->time - behind;
    shown->fraction = interpolates ? (float)(1 - behind / known->gap) : 1;
    shown->player.velocity = v3_lerp(known->velocities[0], known->velocities[1], shown->fraction);
}

void session_send_command(session *s, const char *format, ...)
{
    char text[COMMAND_LIMIT];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    write_u8(&s->out, CLC_COMMAND);
    write_string(&s->out, text);
    send_out(s, NQ_RELIABLE);
}

void session_send_name(session *s)
{
    writer quoted = {0};
    command_quote(&quoted, s->identity.name->text);
    session_send_command(s, "name %s", writer_text(&quoted));
    array_free(&quoted);
}

void session_send_colors(session *s)
{
    const uint8_t colors = (uint8_t)s->identity.colors->integer;
    session_send_command(s, "color %d %d", colors >> 4, colors & 15);
}

static void write_speed(writer *out, float speed)
{
    write_u16(out, (uint32_t)(int32_t)CLAMP(speed, INT16_MIN, INT16_MAX));
}

void session_send_move(session *s, const player_move *move)
{
    write_u8(&s->out, CLC_MOVE);
    write_f32(&s->out, (float)s->level.time);
    for (int axis = 0; axis < 3; axis++)
        nq_write_aim(s->level.protocol, &s->out, s->client->scene.level.player.aim.v[axis]);
    write_speed(&s->out, move->forward);
    write_speed(&s->out, move->side);
    write_speed(&s->out, move->up);
    write_u8(&s->out, (move->attack ? NQ_BUTTON_ATTACK : 0) | (move->jump ? NQ_BUTTON_JUMP : 0));
    write_u8(&s->out, move->impulse);
    send_out(s, NQ_UNRELIABLE);
}
