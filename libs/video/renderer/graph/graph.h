/* The pass graph: a pipeline file, and the plan for a frame that follows from it. */
#ifndef RENDERER_GRAPH_GRAPH_H
#define RENDERER_GRAPH_GRAPH_H

#include "renderer/device/gpu.h"

/* The lists that a frame's draws are sorted into. */
#define QUEUES(X)                                                                                  \
    X(QUEUE_WEAPON, "weapon")                                                                      \
    X(QUEUE_SOLID, "solid")                                                                        \
    X(QUEUE_MODELS, "models")                                                                      \
    X(QUEUE_CUTOUT, "cutout")                                                                      \
    X(QUEUE_TURBULENT, "turbulent")                                                                \
    X(QUEUE_SKY, "sky")                                                                            \
    X(QUEUE_TRANSLUCENT, "translucent")                                                            \
    X(QUEUE_OVERLAY, "overlay")                                                                    \
    X(QUEUE_CORRECTION, "correction")

#define QUEUE_ID(id, name) id,
typedef enum queue { QUEUES(QUEUE_ID) QUEUE_COUNT } queue;
#undef QUEUE_ID

typedef enum graph_condition {
    GRAPH_COLOR_CORRECTION = 1 << 0, /* gamma or contrast needs a pass */
} graph_condition;

enum {
    GRAPH_MAX_PASSES = 32,
    GRAPH_MAX_TARGETS = 16,
    GRAPH_NAME_SIZE = 32,
    GRAPH_WINDOW = 0, /* the target that is always there */
    GRAPH_NO_TARGET = -1,
};

typedef struct graph_pass {
    char name[GRAPH_NAME_SIZE];
    graph_condition needs;
    int reads, writes; /* targets */
    gpu_state state;
    queue queues[QUEUE_COUNT];
    uint32_t queue_count;
} graph_pass;

/* No queue is in two passes; a target is read only after all its passes, which are adjacent. */
typedef struct graph {
    char targets[GRAPH_MAX_TARGETS][GRAPH_NAME_SIZE];
    graph_pass passes[GRAPH_MAX_PASSES];
    uint32_t target_count, pass_count;
} graph;

/* All that is drawn to one target, which a device can do in one go. */
typedef struct graph_step {
    const char *name; /* the target's */
    int target;
    queue queues[QUEUE_COUNT];
    uint32_t queue_count;
} graph_step;

typedef struct graph_plan {
    graph_step steps[GRAPH_MAX_TARGETS]; /* the window's is last */
    uint32_t step_count;
    struct {
        bool drawn;
        gpu_state state;
        int reads;
    } queues[QUEUE_COUNT];
} graph_plan;

/* Errors start with the file's name and the line. */
bool graph_parse(const char *file, const char *text, graph *parsed, q_error *error);
/* Drops the passes that are off and those that the window does not depend on. What a pass that is
 * off would have read is drawn straight to where it would have written. The plan points into the
 * graph. */
graph_plan graph_make_plan(const graph *passes, graph_condition conditions);

#endif
