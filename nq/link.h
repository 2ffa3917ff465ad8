/* One end of a connection that carries whole messages. */
#ifndef NQ_LINK_H
#define NQ_LINK_H

#include "quench/types.h"

typedef enum nq_delivery {
    NQ_RELIABLE,   /* arrives, and in order; it waits in the link for as long as that takes */
    NQ_UNRELIABLE, /* may be lost */
} nq_delivery;

typedef enum nq_link_status { NQ_LINK_IDLE, NQ_LINK_MESSAGE, NQ_LINK_CLOSED } nq_link_status;

typedef struct nq_link nq_link;

/* What a way of carrying messages supplies. Its own state begins with an nq_link. */
typedef struct nq_transport {
    void (*send)(nq_link *link, nq_delivery delivery, q_bytes message);
    nq_link_status (*receive)(nq_link *link, q_bytes *message);
    void (*destroy)(nq_link *link);
} nq_transport;

struct nq_link {
    const nq_transport *transport;
};

/* Two ends within this process, for one thread. Each is destroyed by its own holder. */
void nq_link_create_pair(nq_link **one, nq_link **other);
/* The other end gets what was sent, and then NQ_LINK_CLOSED. Accepts NULL. */
void nq_link_destroy(nq_link *link);

/* Copies the message. An empty one is not sent. */
void nq_link_send(nq_link *link, nq_delivery delivery, q_bytes message);
/* Never waits. The message lasts until this end next receives, or is destroyed. */
nq_link_status nq_link_receive(nq_link *link, q_bytes *message);

#endif
