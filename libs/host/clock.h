/* Real time, and the frame limiter. */
#ifndef HOST_CLOCK_H
#define HOST_CLOCK_H

/* Seconds from an arbitrary start; never runs backwards. */
double clock_now(void);

/* A zeroed one is ready for use. */
typedef struct frame_clock {
    double last; /* when the last frame began */
    double due;  /* when it should have */
} frame_clock;

/* Sleeps until the next frame is due at `rate` a second (0 for no limit), and returns the seconds
 * since the last one began: 0 the first time. */
double clock_next_frame(frame_clock *pace, double rate);

#endif
