/* Lightning and ropes: a model repeated along a line for a moment. */
#ifndef CLIENT_BEAMS_H
#define CLIENT_BEAMS_H

#include "client/entities.h"

/* Further beams, and the further parts of a very long one, are not shown. */
enum { BEAMS_LIMIT = 64, BEAM_PARTS_LIMIT = 256 };

typedef struct beam {
    const client_model *model;
    uint32_t owner; /* an entity, whose earlier beam this one replaces */
    q_vec3 start, end;
    float life; /* seconds */
} beam;

/* A zeroed one is empty. */
typedef struct beams {
    beam items[BEAMS_LIMIT];
    uint32_t count;
} beams;

void beams_add(beams *set, const client_model *model, uint32_t owner, q_vec3 start, q_vec3 end);
void beams_advance(beams *set, float seconds);
/* Makes an entity's beam start where the entity now is. */
void beams_follow(beams *set, uint32_t owner, q_vec3 origin);
/* Adds their parts to what the entities show. */
void beams_show(const beams *set, entities *out, const entity_showing *how);

#endif
