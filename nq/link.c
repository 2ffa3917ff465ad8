#include "nq/link.h"

#include "base/bytes.h"

enum { MAX_UNRELIABLE_BACKLOG = 1 << 20 }; /* bytes, for an end that has stopped reading */

/* Messages are stored with their length first. Arrivals have a buffer of their own, so that they
 * cannot move the message that is being read. */
typedef struct loopback {
    nq_link link;
    struct loopback *peer;
    writer arrivals, batch;
    reader unread; /* of the batch */
} loopback;

static void loopback_send(nq_link *link, nq_delivery delivery, q_bytes message)
{
    loopback *peer = ((loopback *)link)->peer;
    if (!peer || (delivery == NQ_UNRELIABLE && peer->arrivals.count > MAX_UNRELIABLE_BACKLOG))
        return;
    write_u32(&peer->arrivals, (uint32_t)message.size);
    write_bytes(&peer->arrivals, message.data, message.size);
}

static nq_link_status loopback_receive(nq_link *link, q_bytes *message)
{
    loopback *end = (loopback *)link;
    if (!reader_left(&end->unread)) {
        if (!end->arrivals.count)
            return end->peer ? NQ_LINK_IDLE : NQ_LINK_CLOSED;
        const writer spent = end->batch;
        end->batch = end->arrivals;
        end->arrivals = spent;
        end->arrivals.count = 0;
        end->unread = reader_of(writer_bytes(&end->batch));
    }
    message->size = read_u32(&end->unread);
    message->data = read_bytes(&end->unread, message->size);
    return NQ_LINK_MESSAGE;
}

static void loopback_destroy(nq_link *link)
{
    loopback *end = (loopback *)link;
    if (end->peer)
        end->peer->peer = NULL;
    array_free(&end->arrivals);
    array_free(&end->batch);
    free(end);
}

void nq_link_create_pair(nq_link **one, nq_link **other)
{
    static const nq_transport transport = {loopback_send, loopback_receive, loopback_destroy};
    loopback *first = mem_new(loopback, 1), *second = mem_new(loopback, 1);
    *first = (loopback){.link = {&transport}, .peer = second};
    *second = (loopback){.link = {&transport}, .peer = first};
    *one = &first->link;
    *other = &second->link;
}

void nq_link_destroy(nq_link *link)
{
    if (link)
        link->transport->destroy(link);
}

void nq_link_send(nq_link *link, nq_delivery delivery, q_bytes message)
{
    if (message.size)
        link->transport->send(link, delivery, message);
}

nq_link_status nq_link_receive(nq_link *link, q_bytes *message)
{
    return link->transport->receive(link, message);
}
