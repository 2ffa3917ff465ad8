#include "renderer/graph/graph.h"

static graph_step *step_for(graph_plan *plan, const graph *passes, int target)
{
    for (uint32_t i = 0; i < plan->step_count; i++)
        if (plan->steps[i].target == target)
            return &plan->steps[i];
    graph_step *step = &plan->steps[plan->step_count++];
    *step = (graph_step){.name = passes->targets[target], .target = target};
    return step;
}

graph_plan graph_make_plan(const graph *passes, graph_condition conditions)
{
    int stand_in[GRAPH_MAX_TARGETS];
    bool needed[GRAPH_MAX_TARGETS] = {[GRAPH_WINDOW] = true}, kept[GRAPH_MAX_PASSES] = {0};
    for (int target = 0; target < GRAPH_MAX_TARGETS; target++)
        stand_in[target] = target;

    for (uint32_t i = passes->pass_count; i-- > 0;) {
        const graph_pass *pass = &passes->passes[i];
        if (!needed[pass->writes])
            continue;
        kept[i] = !(pass->needs & ~conditions);
        if (pass->reads == GRAPH_NO_TARGET)
            continue;
        /* A target that some pass does read stays itself. */
        if (kept[i] || !needed[pass->reads])
            stand_in[pass->reads] = kept[i] ? pass->reads : stand_in[pass->writes];
        needed[pass->reads] = true;
    }

    graph_plan plan = {0};
    for (uint32_t i = 0; i < passes->pass_count; i++) {
        const graph_pass *pass = &passes->passes[i];
        for (uint32_t n = 0; kept[i] && n < pass->queue_count; n++) {
            const queue drawn = pass->queues[n];
            graph_step *step = step_for(&plan, passes, stand_in[pass->writes]);
            step->queues[step->queue_count++] = drawn;
            plan.queues[drawn].drawn = true;
            plan.queues[drawn].state = pass->state;
            plan.queues[drawn].reads = pass->reads;
        }
    }
    graph_step *window = step_for(&plan, passes, GRAPH_WINDOW);
    for (; window < &plan.steps[plan.step_count - 1]; window++) {
        const graph_step later = window[1];
        window[1] = window[0];
        window[0] = later;
    }
    return plan;
}
