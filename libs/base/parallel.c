#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/maths.h"

enum { MAX_HELPERS = 15 };

typedef struct job_queue {
    parallel_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
} job_queue;

static void *work(void *shared)
{
    job_queue *queue = shared;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->job(queue->context, index);
    return NULL;
}

void parallel_for(size_t count, parallel_job *job, void *context)
{
    job_queue queue = {.job = job, .context = context, .count = count};
    const long cores = count > 1 ? sysconf(_SC_NPROCESSORS_ONLN) : 1;
    const size_t wanted = (size_t)CLAMP(cores - 1, 0, MAX_HELPERS);
    pthread_t helpers[MAX_HELPERS];
    size_t started = 0;
    while (started < wanted && started + 1 < count &&
           pthread_create(&helpers[started], NULL, work, &queue) == 0)
        started++;
    work(&queue);
    while (started)
        pthread_join(helpers[--started], NULL);
}
