#include "host/shell_private.h"

static void assign(const shell *sh, cvar *variable, const char *text, command_origin origin)
{
    if (!cvar_set_from(variable, text, origin))
        log_warning(sh->log, "the game or server may not set \"%s\"", variable->spec.name);
}

void shell_use_cvar(shell *sh, cvar *variable, const command *line)
{
    const cvar_spec *spec = &variable->spec;
    if (line->count > 1)
        assign(sh, variable, line->words[1], line->origin);
    else if (variable->registered)
        log_info(sh->log, "\"%s\" is \"%s\" (default \"%s\")%s%s", spec->name, variable->text,
                 spec->default_value, *spec->help ? ": " : "", spec->help);
    else
        log_info(sh->log, "\"%s\" is \"%s\"", spec->name, variable->text);
}

/* Shows the command's help if the line is too short. */
static bool has_words(const shell *sh, const command *line, size_t count)
{
    if (line->count < count) {
        const shell_command *known = names_find(&sh->commands, line->words[0]);
        log_info(sh->log, "%s %s", known->spec.name, known->spec.help);
    }
    return line->count >= count;
}

static cvar *named_cvar(const shell *sh, const command *line, size_t word_count)
{
    if (!has_words(sh, line, word_count))
        return NULL;
    cvar *variable = cvar_find(sh->cvars, line->words[1]);
    if (!variable)
        log_info(sh->log, "There is no cvar \"%s\"", line->words[1]);
    return variable;
}

/* Only the user makes new cvars. */
static cvar *set_cvar(const shell *sh, const command *line)
{
    if (line->origin == ORIGIN_USER && line->count > 2)
        cvar_obtain(sh->cvars, line->words[1]);
    cvar *variable = named_cvar(sh, line, 3);
    if (variable)
        assign(sh, variable, line->words[2], line->origin);
    return variable;
}

static void run_set(void *context, const command *line)
{
    set_cvar(context, line);
}

static void run_seta(void *context, const command *line)
{
    cvar *variable = set_cvar(context, line);
    if (variable)
        cvar_mark_saved(variable);
}

static void run_toggle(void *context, const command *line)
{
    cvar *variable = named_cvar(context, line, 2);
    if (variable)
        cvar_set(variable, variable->value != 0 ? "0" : "1");
}

static bool has_value(const cvar *variable, const char *text)
{
    char *end;
    const float number = strtof(text, &end);
    return *text && !*end ? number == variable->value : strcmp(text, variable->text) == 0;
}

static void run_cycle(void *context, const command *line)
{
    cvar *variable = named_cvar(context, line, 3);
    if (!variable)
        return;
    size_t now = 2;
    while (now < line->count && !has_value(variable, line->words[now]))
        now++;
    cvar_set(variable, line->words[now + 1 < line->count ? now + 1 : 2]);
}

static void run_inc(void *context, const command *line)
{
    cvar *variable = named_cvar(context, line, 2);
    if (variable)
        cvar_set_number(variable,
                        variable->value + (line->count > 2 ? command_number(line, 2) : 1));
}

static void run_reset(void *context, const command *line)
{
    cvar *variable = named_cvar(context, line, 2);
    if (variable)
        cvar_set(variable, variable->spec.default_value);
}

void shell_add_cvar_commands(shell *sh)
{
    static const command_spec commands[] = {
        {"set", run_set, "NAME VALUE: set a cvar, making it if need be", ORIGIN_SERVER},
        {"seta", run_seta, "NAME VALUE: set a cvar, and keep it in the config", ORIGIN_USER},
        {"toggle", run_toggle, "NAME: switch a cvar between 0 and 1", ORIGIN_USER},
        {"cycle", run_cycle, "NAME VALUE...: step a cvar through values", ORIGIN_USER},
        {"inc", run_inc, "NAME [AMOUNT]: add to a cvar", ORIGIN_USER},
        {"reset", run_reset, "NAME: give a cvar its default value", ORIGIN_USER},
    };
    shell_register(sh, commands, COUNT_OF(commands), sh);
}
