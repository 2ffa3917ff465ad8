/* Builtins that speak to clients. */
#include "nq/server/builtins.h"
#include "nq/server/messages.h"

enum { TO_ALL_UNRELIABLY, TO_ONE, TO_ALL, TO_SIGNON }; /* destinations of the Write builtins */
enum { CHANNELS = 8, PARTICLE_SPEED_UNIT = 16 };

/* Takes what is written to nobody. */
static writer *nowhere(level *lv)
{
    lv->text.count = 0;
    return &lv->text;
}

/* NULL if nobody plays that entity. */
static writer *stream_of(level *lv, qc_entity number)
{
    peer *client = roster_of_entity(lv->players, number);
    if (client && client->stage != STAGE_VACANT)
        return &client->reliable;
    log_debug(lv->host->log, "%s sent a message to an entity that is no client",
              qc_running_function(lv->vm));
    return NULL;
}

static void tell_one(level *lv, nq_svc kind)
{
    writer *out = stream_of(lv, arg_entity(lv, 0)->number);
    if (out)
        messages_text(out, kind, arg_joined_text(lv, 1));
}

static void do_sprint(level *lv)
{
    tell_one(lv, SVC_PRINT);
}

static void do_centerprint(level *lv)
{
    tell_one(lv, SVC_CENTER_PRINT);
}

static void do_stuffcmd(level *lv)
{
    tell_one(lv, SVC_STUFF_TEXT);
}

static void do_bprint(level *lv)
{
    const char *text = arg_joined_text(lv, 0);
    ROSTER_EACH (client, lv->players)
        if (client->stage >= STAGE_SPAWNED)
            messages_text(&client->reliable, SVC_PRINT, text);
}

static void do_lightstyle(level *lv)
{
    const uint32_t style = wire_integer(arg_number(lv, 0));
    if (style >= NQ_MAX_STYLES) {
        log_warning(lv->host->log, "There is no light style %g", arg_number(lv, 0));
        return;
    }
    lv->styles[style].count = 0;
    write_text(&lv->styles[style], "%s", arg_text(lv, 1));
    ROSTER_EACH (client, lv->players)
        if (client->stage >= STAGE_SPAWNED)
            messages_style(lv, &client->reliable, style);
}

/* From three arguments: the sample, a volume of 0 to 1, and the attenuation. */
static sound_event arg_sound(const level *lv, uint32_t first)
{
    return (sound_event){
        .sample = arg_text(lv, first),
        .volume = (uint8_t)(CLAMP(arg_number(lv, first + 1), 0, 1) * UINT8_MAX),
        .attenuation = arg_number(lv, first + 2),
    };
}

static void do_sound(level *lv)
{
    sound_event sound = arg_sound(lv, 2);
    sound.channel = wire_integer(arg_number(lv, 1)) % CHANNELS;
    messages_sound(lv, arg_entity(lv, 0), &sound);
}

static void do_ambientsound(level *lv)
{
    const sound_event sound = arg_sound(lv, 1);
    messages_ambient_sound(lv, arg_vector(lv, 0), &sound);
}

static void do_particle(level *lv)
{
    writer *out = &lv->unreliable;
    const q_vec3 velocity = v3_scale(arg_vector(lv, 1), PARTICLE_SPEED_UNIT);
    write_u8(out, SVC_PARTICLE);
    nq_write_position(lv->protocol, out, arg_vector(lv, 0));
    for (int axis = 0; axis < 3; axis++)
        write_u8(out, wire_integer(CLAMP(velocity.v[axis], INT8_MIN, INT8_MAX)));
    write_u8(out, wire_integer(arg_number(lv, 3))); /* the count */
    write_u8(out, wire_integer(arg_number(lv, 2))); /* the colour */
}

static writer *destination(level *lv)
{
    writer *out = NULL;
    switch (qc_integer(arg_number(lv, 0))) {
    case TO_ALL_UNRELIABLY:
        return &lv->unreliable;
    case TO_ALL:
        return &lv->reliable;
    case TO_SIGNON:
        return &lv->signon.bytes;
    case TO_ONE:
        out = stream_of(lv, lv->globals->msg_entity);
        break;
    default:
        qc_fault(lv->vm, "a message to the unknown destination %g", arg_number(lv, 0));
    }
    return out ? out : nowhere(lv);
}

static void do_write_byte(level *lv)
{
    write_u8(destination(lv), wire_integer(arg_number(lv, 1)));
}

static void do_write_short(level *lv)
{
    write_u16(destination(lv), wire_integer(arg_number(lv, 1)));
}

static void do_write_long(level *lv)
{
    write_u32(destination(lv), wire_integer(arg_number(lv, 1)));
}

static void do_write_coord(level *lv)
{
    nq_write_coord(lv->protocol, destination(lv), arg_number(lv, 1));
}

static void do_write_angle(level *lv)
{
    nq_write_angle(lv->protocol, destination(lv), arg_number(lv, 1));
}

static void do_write_string(level *lv)
{
    write_string(destination(lv), arg_text(lv, 1));
}

static void do_write_entity(level *lv)
{
    write_u16(destination(lv), arg_entity(lv, 1)->number);
}

static builtin *const functions[] = {
    [8] = do_sound,         [21] = do_stuffcmd,     [23] = do_bprint,      [24] = do_sprint,
    [35] = do_lightstyle,   [48] = do_particle,     [52] = do_write_byte,  [53] = do_write_byte,
    [54] = do_write_short,  [55] = do_write_long,   [56] = do_write_coord, [57] = do_write_angle,
    [58] = do_write_string, [59] = do_write_entity, [73] = do_centerprint, [74] = do_ambientsound,
};

const builtin_table builtins_messages = {functions, COUNT_OF(functions)};
