/* What the files that read a server's messages share. */
#ifndef NQ_PARSE_H
#define NQ_PARSE_H

#include "nq/session.h"

/* One message being read. Whoever reads it need not check for an overrun: the zeros that one
 * gives must do no harm, and it is reported afterwards. */
typedef struct parser {
    session *session;
    scene *scene;
    reader in;
    uint8_t command;
    q_error *error;
} parser;

typedef bool svc_handler(parser *p);

static inline q_vec3 parse_position(parser *p)
{
    return nq_read_position(p->session->level.protocol, &p->in);
}

/* parse_entities.c */
svc_handler parse_time, parse_update, parse_baseline, parse_static, parse_client_data;
svc_handler parse_set_view;

/* parse_effects.c */
svc_handler parse_sound, parse_static_sound, parse_local_sound, parse_particle, parse_damage;
svc_handler parse_temp_entity, parse_light_style, parse_fog, parse_bonus_flash;

#endif
