#include "host/shell_private.h"

typedef bool list_filter(const char *name, const char *help, const char *wanted);

static bool starts_with(const char *name, const char *help, const char *wanted)
{
    (void)help;
    return strncasecmp(name, wanted, strlen(wanted)) == 0;
}

static bool mentions(const char *name, const char *help, const char *wanted)
{
    return strcasestr(name, wanted) || strcasestr(help, wanted);
}

static size_t list_commands(const shell *sh, list_filter *matches, const char *wanted)
{
    size_t shown = 0;
    name_entry *entries = names_sorted(&sh->commands);
    for (size_t i = 0; i < sh->commands.count; i++) {
        const command_spec *spec = &((const shell_command *)entries[i].item)->spec;
        const char *help = spec->help ? spec->help : "";
        if (matches(spec->name, help, wanted)) {
            log_info(sh->log, "  %-20s %s", spec->name, help);
            shown++;
        }
    }
    free(entries);
    return shown;
}

static size_t list_cvars(const shell *sh, list_filter *matches, const char *wanted)
{
    size_t shown = 0;
    cvar **list = cvar_list(sh->cvars);
    for (cvar **at = list; *at; at++) {
        const cvar_spec *spec = &(*at)->spec;
        if (matches(spec->name, spec->help, wanted)) {
            log_info(sh->log, "%c %-20s \"%s\" %s", spec->saved ? '*' : ' ', spec->name,
                     (*at)->text, spec->help);
            shown++;
        }
    }
    free(list);
    return shown;
}

static void run_cmdlist(void *context, const command *line)
{
    const shell *sh = context;
    log_info(sh->log, "%zu commands", list_commands(sh, starts_with, command_word(line, 1)));
}

static void run_cvarlist(void *context, const command *line)
{
    const shell *sh = context;
    log_info(sh->log, "%zu cvars; * marks those that are saved",
             list_cvars(sh, starts_with, command_word(line, 1)));
}

static void run_apropos(void *context, const command *line)
{
    const shell *sh = context;
    const size_t commands = list_commands(sh, mentions, command_word(line, 1));
    log_info(sh->log, "%zu found", commands + list_cvars(sh, mentions, command_word(line, 1)));
}

static void add_name(name_table *all, const char *name)
{
    if (name && !names_find(all, name))
        names_add(all, name, all);
}

name_list shell_names(const shell *sh, arena *pool)
{
    name_table all = {0};
    for (size_t i = 0; i < sh->commands.capacity; i++)
        add_name(&all, sh->commands.slots[i].name);
    for (size_t i = 0; i < sh->aliases.capacity; i++)
        add_name(&all, sh->aliases.slots[i].name);
    cvar **cvars = cvar_list(sh->cvars);
    for (cvar **at = cvars; *at; at++)
        add_name(&all, (*at)->spec.name);
    free(cvars);
    const name_list list = names_list(&all, pool);
    names_free(&all);
    return list;
}

void shell_add_list_commands(shell *sh)
{
    static const command_spec commands[] = {
        {"cmdlist", run_cmdlist, "[PREFIX]: list commands", ORIGIN_USER},
        {"cvarlist", run_cvarlist, "[PREFIX]: list cvars", ORIGIN_USER},
        {"apropos", run_apropos, "TEXT: search commands, cvars and their help", ORIGIN_USER},
    };
    shell_register(sh, commands, COUNT_OF(commands), sh);
}
