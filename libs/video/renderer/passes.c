#include "renderer/passes.h"

#include "renderer/embedded.h"
#include "renderer/log.h"
#include "renderer/scene/overlay.h"

static void release_target(pass_target *target, gpu *device)
{
    gpu_texture_destroy(device, target->color);
    gpu_texture_destroy(device, target->depth);
    *target = (pass_target){0};
}

static void release_targets(pass_runner *runner, gpu *device)
{
    for (int i = 0; i < GRAPH_MAX_TARGETS; i++)
        release_target(&runner->targets[i], device);
}

static bool read_pipeline(graph *parsed, const q_host *host, const char *name, q_error *error)
{
    if (!embedded_text(name, "pipeline")) {
        renderer_log(host, Q_LOG_WARNING, "There is no pipeline \"%s\"; drawing with classic.",
                     name);
        name = "classic";
    }
    return graph_parse(name, embedded_text(name, "pipeline"), parsed, error);
}

bool passes_configure(pass_runner *runner, const loader *with, q_error *error)
{
    const settings *user = with->settings;
    if (!read_pipeline(&runner->graph, with->host, user->pipeline, error))
        return false;
    const q_rgba clear = with->palette->colors[(int)CLAMP(user->clear_color, 0, 255)];
    runner->clear_color = (q_color){clear.r / 255.0f, clear.g / 255.0f, clear.b / 255.0f, 1};
    const gpu_caps *caps = gpu_capabilities(with->device);
    const bool correct = user->gamma != 1 || user->contrast != 1;
    const bool by_pass = correct && caps->language != GPU_LANGUAGE_NONE;
    runner->plan = graph_make_plan(&runner->graph, by_pass ? GRAPH_COLOR_CORRECTION : 0);
    runner->map_colors = correct && !by_pass && caps->color_map;
    for (size_t i = 0; runner->map_colors && i < COUNT_OF(runner->color_map); i++)
        runner->color_map[i] = byte_of_unit(powf((float)i / 255 * user->contrast, user->gamma));
    release_targets(runner, with->device);
    return true;
}

static bool fit_target(pass_target *target, gpu *device, const char *name, const gpu_frame *frame,
                       q_error *error)
{
    if (target->depth && target->depth->desc.width == frame->width &&
        target->depth->desc.height == frame->height)
        return true;
    release_target(target, device);
    gpu_texture_desc desc = {name, GPU_FORMAT_COLOR, frame->width, frame->height,
                             .sampler.clamp = true};
    target->color = gpu_texture_create(device, &desc, error);
    desc.format = GPU_FORMAT_DEPTH;
    target->depth = target->color ? gpu_texture_create(device, &desc, error) : NULL;
    return target->depth;
}

bool passes_submit(pass_runner *runner, draw_list *list, const draw_view *window, gpu_frame frame,
                   q_error *error)
{
    const graph_plan *plan = &runner->plan;
    for (uint32_t i = 0; i + 1 < plan->step_count; i++)
        if (!fit_target(&runner->targets[plan->steps[i].target], list->device, plan->steps[i].name,
                        &frame, error))
            return false;
    const int corrected = plan->queues[QUEUE_CORRECTION].reads;
    if (plan->queues[QUEUE_CORRECTION].drawn && corrected != GRAPH_NO_TARGET)
        overlay_draw_correction(list, window, runner->targets[corrected].color);
    if (list->failed) {
        *error = list->error;
        return false;
    }

    size_t total = 0;
    for (int i = 0; i < QUEUE_COUNT; i++)
        total += list->queues[i].count;
    array_reserve(&runner->draws, total);
    gpu_draw *next = runner->draws.items;
    gpu_pass passes[GRAPH_MAX_TARGETS];
    for (uint32_t i = 0; i < plan->step_count; i++) {
        const graph_step *step = &plan->steps[i];
        const pass_target *target = &runner->targets[step->target];
        passes[i] = (gpu_pass){step->name, target->color, target->depth, runner->clear_color,
                               .draws = next};
        for (uint32_t n = 0; n < step->queue_count; n++)
            ARRAY_EACH (draw, &list->queues[step->queues[n]])
                *next++ = *draw;
        passes[i].draw_count = (size_t)(next - passes[i].draws);
        if (step->target == GRAPH_WINDOW && runner->map_colors)
            passes[i].color_map = runner->color_map;
    }
    frame.passes = passes;
    frame.pass_count = plan->step_count;
    return gpu_submit(list->device, &frame, error);
}

void passes_free(pass_runner *runner, gpu *device)
{
    release_targets(runner, device);
    array_free(&runner->draws);
}
