/* What the server tells its clients. */
#ifndef NQ_SERVER_MESSAGES_H
#define NQ_SERVER_MESSAGES_H

#include "nq/server/peer.h"

/* ---- Single messages ---- */

typedef struct sound_event {
    const char *sample;
    uint8_t channel; /* below 8; 0 never cuts off another sound */
    uint8_t volume;
    float attenuation;
} sound_event;

/* A command that is followed by text alone. */
void messages_text(writer *out, nq_svc kind, const char *text);
void messages_print(writer *out, const char *format, ...) PRINTF_LIKE(2);
void messages_style(level *lv, writer *out, uint32_t style);
/* Name, colours and frags. */
void messages_describe_player(writer *out, const peer *client);
void messages_sound(level *lv, const entity *source, const sound_event *sound);
/* A loop that plays for the whole level. */
void messages_ambient_sound(level *lv, q_vec3 origin, const sound_event *sound);

/* The low bits of a number of the game's, for the writers. */
static inline uint32_t wire_integer(float number)
{
    return (uint32_t)qc_integer(number);
}

/* ---- Signing on, in order ---- */

/* The level's signon data, at a place between two messages. */
writer *signon_next(level *lv);
void signon_add_static(level *lv, const entity *e);
/* Once the entities have settled. */
void signon_add_baselines(level *lv);
void signon_greet(level *lv, peer *client);
void signon_prime(level *lv, peer *client);
void signon_spawn(level *lv, peer *client);

/* ---- Updates ---- */

/* How an entity looks; false if the protocol cannot show it. */
bool snapshot_entity(const level *lv, const entity *e, nq_entity_state *state);
/* A player's own view and stats. */
void snapshot_write_player(const level *lv, entity *player, writer *out);
/* Sends every playing client the state of the game, and the events since the last time. */
void snapshot_send(level *lv, writer *scratch);

#endif
