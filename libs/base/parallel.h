/* Spreading independent jobs over the processor's cores. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stddef.h>

typedef void parallel_job(void *context, size_t index);

/* Runs the job for each index below `count`, in any order, and returns when all are done. It
 * starts threads, so it suits loading and not frames. */
void parallel_for(size_t count, parallel_job *job, void *context);

#endif
