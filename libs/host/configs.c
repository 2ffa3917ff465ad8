#include "host/configs.h"

#define STARTUP_FILE "quake.rc"
#define CONFIG_FILE "config.cfg"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAX_SCRIPT_SIZE = 4 * 1024 * 1024 };

struct config {
    const host *host;
    bool may_save, has_stuffed;
};

/* ---- The command line ---- */

static const char *option_word(arguments group, size_t index)
{
    return index < group.count ? group.words[index] : NULL;
}

void config_apply_sets(cvar_table *cvars, arguments line)
{
    for (arguments group; arguments_next(&line, &group);)
        if (strcasecmp(group.words[0], "+set") == 0 && group.count > 2)
            cvar_set(cvar_obtain(cvars, group.words[1]), group.words[2]);
}

static void apply_video_flags(cvar_table *cvars, arguments line)
{
    static const struct {
        const char *flag, *cvar_name;
        const char *value; /* NULL: the word after the flag */
    } flags[] = {
        {"-width", "vid_width", NULL},
        {"-height", "vid_height", NULL},
        {"-window", "vid_fullscreen", "0"},
        {"-fullscreen", "vid_fullscreen", "1"},
    };
    for (arguments group; arguments_next(&line, &group);)
        for (size_t i = 0; i < COUNT_OF(flags); i++) {
            const char *value = flags[i].value ? flags[i].value : option_word(group, 1);
            if (value && strcmp(group.words[0], flags[i].flag) == 0)
                cvar_set_unsaved(cvar_obtain(cvars, flags[i].cvar_name), value);
        }
}

/* The word with the "+" is console text, so "+map start" may be one argument. The rest are values.
 */
static void write_command(writer *out, arguments group)
{
    write_text(out, "%s", group.words[0] + 1);
    for (size_t i = 1; i < group.count; i++) {
        write_text(out, " ");
        command_quote(out, group.words[i]);
    }
    write_text(out, "\n");
}

static void run_stuffcmds(void *context, const command *line)
{
    (void)line;
    config *settings = context;
    if (settings->has_stuffed)
        return;
    settings->has_stuffed = true;

    const host *h = settings->host;
    apply_video_flags(h->cvars, h->arguments);
    config_apply_sets(h->cvars, h->arguments);
    writer script = {0};
    for (arguments rest = h->arguments, group; arguments_next(&rest, &group);)
        if (group.words[0][0] == '+')
            write_command(&script, group);
    shell_insert(h->shell, writer_text(&script), ORIGIN_USER);
    array_free(&script);
}

/* ---- Files ---- */

static bool insert_file(const host *h, const char *name, command_origin origin, bool keep_unknown)
{
    game_file file;
    q_error error;
    bool readable = files_read(h->files, name, &file, &error);
    const char *text = (const char *)file.bytes.data;
    if (readable &&
        (file.bytes.size > MAX_SCRIPT_SIZE || strlen(text) < file.bytes.size - !!file.bytes.size))
        readable =
            error_set(&error, "%s: not a script: too large, or not ASCII or UTF-8 text", name);
    if (readable) {
        const size_t mark = strlen(BYTE_ORDER_MARK);
        log_debug(h->log, "Running %s", name);
        shell_insert_file(h->shell, name,
                          text + (strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0), origin,
                          keep_unknown);
    } else {
        log_warning(h->log, "%s", error.text);
    }
    files_release(&file);
    return readable;
}

static void run_exec(void *context, const command *line)
{
    config *settings = context;
    const host *h = settings->host;
    if (line->count < 2) {
        log_info(h->log, "exec FILE: run the commands in a file");
        return;
    }
    const char *name = line->words[1];
    const bool is_config = line->origin == ORIGIN_USER && strcasecmp(name, CONFIG_FILE) == 0;
    const bool is_optional = is_config || strcasecmp(name, "autoexec.cfg") == 0;
    const bool fine = (is_optional && !files_exists(h->files, name)) ||
                      insert_file(h, name, line->origin, is_config);
    if (is_config)
        settings->may_save = fine;
    /* A server's loop over a large file that is no script must not stall the frame. */
    if (!fine && line->origin != ORIGIN_USER)
        shell_wait(h->shell);
}

void config_queue_startup(config *settings)
{
    const host *h = settings->host;
    apply_video_flags(h->cvars, h->arguments);
    shell_add(h->shell,
              files_exists(h->files, STARTUP_FILE) ? "exec " STARTUP_FILE
                                                   : "exec default.cfg; exec " CONFIG_FILE
                                                     "; exec autoexec.cfg",
              ORIGIN_USER);
    shell_add(h->shell, "stuffcmds", ORIGIN_USER);
}

static void write_cvars(const cvar_table *cvars, writer *out)
{
    cvar **list = cvar_list(cvars);
    for (cvar **at = list; *at; at++)
        if ((*at)->spec.saved) {
            write_text(out, "seta ");
            command_quote(out, (*at)->spec.name);
            write_text(out, " ");
            command_quote(out, (*at)->saved_text);
            write_text(out, "\n");
        }
    free(list);
}

void config_save(const config *settings)
{
    const host *h = settings->host;
    if (!settings->may_save)
        return;
    writer out = {0};
    write_text(&out, "// Written when Quench quits. Put commands of your own in autoexec.cfg.\n");
    keys_write(h->keys, &out);
    write_cvars(h->cvars, &out);
    q_error error;
    if (!files_write(h->files, CONFIG_FILE, writer_bytes(&out), &error))
        log_warning(h->log, "%s", error.text);
    array_free(&out);
}

config *config_create(const host *h)
{
    static const command_spec commands[] = {
        {"exec", run_exec, "FILE: run the commands in a file", ORIGIN_SERVER},
        {"stuffcmds", run_stuffcmds, "run the command line's +commands, once", ORIGIN_USER},
    };
    config *settings = mem_new(config, 1);
    settings->host = h;
    shell_register(h->shell, commands, COUNT_OF(commands), settings);
    return settings;
}

void config_destroy(config *settings)
{
    if (settings)
        shell_forget(settings->host->shell, settings);
    free(settings);
}
