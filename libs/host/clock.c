#include "host/clock.h"

#include <time.h>

#include "base/maths.h"

enum { NANOSECONDS = 1000000000, LOWEST_RATE = 10 };

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

double clock_next_frame(frame_clock *pace, double rate)
{
    double now = clock_now();
    /* Counting from when the last frame was due makes up for a sleep that ran over. */
    const double due = rate > 0 ? pace->due + 1 / MAX(rate, LOWEST_RATE) : now;
    pace->due = MAX(due, now);
    if (due > now) {
        nanosleep(
            &(struct timespec){.tv_nsec = (long)(MIN(due - now, 1.0 / LOWEST_RATE) * NANOSECONDS)},
            NULL);
        now = clock_now();
    }
    const double elapsed = pace->last > 0 ? now - pace->last : 0;
    pace->last = now;
    return elapsed;
}
