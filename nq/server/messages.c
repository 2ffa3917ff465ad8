#include "nq/server/messages.h"

#include <stdarg.h>

enum { MAX_LINE = 1024, CHANNEL_BITS = 3, MAX_SHORT_ENTITY = UINT16_MAX >> CHANNEL_BITS };

void messages_text(writer *out, nq_svc kind, const char *text)
{
    write_u8(out, kind);
    write_string(out, text);
}

void messages_print(writer *out, const char *format, ...)
{
    char text[MAX_LINE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    messages_text(out, SVC_PRINT, text);
}

void messages_style(level *lv, writer *out, uint32_t style)
{
    write_u8(out, SVC_LIGHT_STYLE);
    write_u8(out, style);
    write_string(out, writer_text(&lv->styles[style]));
}

void messages_describe_player(writer *out, const peer *client)
{
    write_u8(out, SVC_UPDATE_NAME);
    write_u8(out, client->slot);
    write_string(out, client->name);
    write_u8(out, SVC_UPDATE_COLORS);
    write_u8(out, client->slot);
    write_u8(out, client->colors);
    write_u8(out, SVC_UPDATE_FRAGS);
    write_u8(out, client->slot);
    write_u16(out, (uint32_t)client->frags);
}

/* 0 if it cannot be sent. */
static uint32_t find_sound(const level *lv, const char *sample)
{
    const uint32_t index = level_sound_index(lv, sample);
    if (!index)
        log_debug(lv->host->log, "The sound \"%s\" was not precached", sample);
    return index > UINT8_MAX && lv->protocol.version == NQ_VERSION_ORIGINAL ? 0 : index;
}

static void write_sound_index(writer *out, uint32_t index)
{
    if (index > UINT8_MAX)
        write_u16(out, index);
    else
        write_u8(out, index);
}

static uint32_t coded_attenuation(const sound_event *sound)
{
    return (uint32_t)CLAMP(sound->attenuation * NQ_DEFAULT_ATTENUATION, 0, UINT8_MAX);
}

void messages_sound(level *lv, const entity *source, const sound_event *sound)
{
    const uint32_t index = find_sound(lv, sound->sample), attenuation = coded_attenuation(sound);
    const bool long_entity = source->number > MAX_SHORT_ENTITY;
    if (!index || (long_entity && lv->protocol.version == NQ_VERSION_ORIGINAL))
        return;
    const uint32_t bits = (sound->volume != NQ_DEFAULT_VOLUME ? SOUND_VOLUME : 0) |
                          (attenuation != NQ_DEFAULT_ATTENUATION ? SOUND_ATTENUATION : 0) |
                          (long_entity ? SOUND_LONG_ENTITY : 0) |
                          (index > UINT8_MAX ? SOUND_LONG_INDEX : 0);
    writer *out = &lv->unreliable;
    write_u8(out, SVC_SOUND);
    write_u8(out, bits);
    if (bits & SOUND_VOLUME)
        write_u8(out, sound->volume);
    if (bits & SOUND_ATTENUATION)
        write_u8(out, attenuation);
    if (long_entity) {
        write_u16(out, source->number);
        write_u8(out, sound->channel);
    } else {
        write_u16(out, source->number << CHANNEL_BITS | sound->channel);
    }
    write_sound_index(out, index);
    nq_write_position(lv->protocol, out, entity_center(source));
}

void messages_ambient_sound(level *lv, q_vec3 origin, const sound_event *sound)
{
    const uint32_t index = find_sound(lv, sound->sample);
    if (!index)
        return;
    writer *out = signon_next(lv);
    write_u8(out, index > UINT8_MAX ? SVC_STATIC_SOUND2 : SVC_STATIC_SOUND);
    nq_write_position(lv->protocol, out, origin);
    write_sound_index(out, index);
    write_u8(out, sound->volume);
    write_u8(out, coded_attenuation(sound));
}
