#include "host/host.h"

#include "host/configs.h"

enum { HIDDEN_RATE = 20 }; /* frames a second while there is nothing to draw on */

typedef struct whole_host {
    host parts; /* first, so that the two pointers convert */
    config *config;
    const cvar *max_fps;
    frame_clock pace;
    bool has_quit;
} whole_host;

static void on_developer(void *context, const cvar *variable)
{
    log_set_developer(context, variable->value != 0);
}

static void run_quit(void *context, const command *line)
{
    (void)line;
    whole_host *whole = context;
    whole->has_quit = true;
    shell_halt(whole->parts.shell);
}

static void add_cvars_and_commands(whole_host *whole)
{
    static const command_spec commands[] = {{"quit", run_quit, "end the program", ORIGIN_USER}};
    const host *h = &whole->parts;
    shell_register(h->shell, commands, COUNT_OF(commands), whole);
    on_developer(
        h->log,
        cvar_register(h->cvars, &(cvar_spec){"developer", "0", "print more about what goes on",
                                             .changed = on_developer, .context = h->log}));
    whole->max_fps = cvar_register(
        h->cvars, &(cvar_spec){"host_maxfps", "250", "the most frames a second; 0 for no limit",
                               .saved = true});
}

host *host_create(int argc, const char *const *argv, FILE *stream, q_error *error)
{
    whole_host *whole = mem_new(whole_host, 1);
    host *h = &whole->parts;
    if (argc > 1)
        h->arguments = (arguments){argv + 1, (size_t)argc - 1};
    h->offscreen = arguments_has(h->arguments, "-offscreen");
    h->log = log_create(stream);
    h->cvars = cvar_table_create();
    config_apply_sets(h->cvars, h->arguments);
    h->shell = shell_create(h->log, h->cvars);
    h->keys = keys_create(h->shell, h->log);
    h->input = input_create();
    whole->config = config_create(h);
    add_cvars_and_commands(whole);

    if (!(h->files = files_create(h->arguments, h->log, error)) ||
        !(h->assets = assets_create(h->files, h->log, error))) {
        host_destroy(h);
        return NULL;
    }
    h->video =
        video_create(&(video_spec){h->log, h->cvars, h->shell, h->files, h->assets, h->offscreen});
    return h;
}

void host_destroy(host *h)
{
    if (!h)
        return;
    log_listen(h->log, NULL, NULL);
    video_destroy(h->video);
    assets_destroy(h->assets);
    files_destroy(h->files);
    config_destroy(((whole_host *)h)->config);
    input_destroy(h->input);
    keys_destroy(h->keys);
    shell_destroy(h->shell);
    cvar_table_destroy(h->cvars);
    log_destroy(h->log);
    free(h);
}

void host_queue_startup(host *h)
{
    config_queue_startup(((whole_host *)h)->config);
}

bool host_is_running(const host *h)
{
    return !((const whole_host *)h)->has_quit && !video_has_failed(h->video);
}

host_frame host_next_frame(host *h, bool unlimited)
{
    whole_host *whole = (whole_host *)h;
    double rate = unlimited ? 0 : whole->max_fps->value;
    if (video_is_hidden(h->video))
        rate = HIDDEN_RATE;
    host_frame now = {.seconds = clock_next_frame(&whole->pace, rate)};
    now.input = input_poll(h->input);
    if (now.input.toggle_fullscreen)
        video_toggle_fullscreen(h->video);
    whole->has_quit |= now.input.quit;
    return now;
}

int host_finish(host *h)
{
    if (video_has_failed(h->video))
        return EXIT_FAILURE;
    if (!h->offscreen)
        config_save(((whole_host *)h)->config);
    return EXIT_SUCCESS;
}
