#include "host/shell_private.h"

enum { MAX_ALIASES = 8192 };

static void remove_alias(shell *sh, shell_alias *alias)
{
    names_remove(&sh->aliases, alias->name);
    free(alias->name);
    free(alias->text);
    free(alias);
}

void shell_drop_aliases(shell *sh, command_origin origin)
{
    const size_t count = sh->aliases.count;
    name_entry *entries = names_sorted(&sh->aliases);
    for (size_t i = 0; i < count; i++) {
        shell_alias *alias = entries[i].item;
        if (alias->origin == origin)
            remove_alias(sh, alias);
    }
    free(entries);
}

static void show_alias(const shell *sh, const shell_alias *alias)
{
    log_info(sh->log, "%s: %s", alias->name, alias->text);
}

static void list_aliases(const shell *sh)
{
    name_entry *entries = names_sorted(&sh->aliases);
    for (size_t i = 0; i < sh->aliases.count; i++)
        show_alias(sh, entries[i].item);
    free(entries);
    log_info(sh->log, "%zu aliases", sh->aliases.count);
}

/* False if it was made by someone more trusted. */
static bool remove_for(shell *sh, shell_alias *alias, command_origin origin)
{
    if (origin > alias->origin) {
        log_warning(sh->log, "the game or server may not change the alias \"%s\"", alias->name);
        return false;
    }
    remove_alias(sh, alias);
    return true;
}

static void define_alias(shell *sh, const command *line)
{
    const char *name = line->words[1];
    shell_alias *alias = names_find(&sh->aliases, name);
    if (alias && !remove_for(sh, alias, line->origin))
        return;
    if (sh->aliases.count >= MAX_ALIASES) {
        log_warning(sh->log, "no room for the alias \"%s\"", name);
        return;
    }
    arena pool = {0};
    alias = mem_new(shell_alias, 1);
    *alias =
        (shell_alias){mem_string(name), mem_string(command_join(line, 2, &pool)), line->origin};
    names_add(&sh->aliases, alias->name, alias);
    arena_free(&pool);
}

static shell_alias *named_alias(const shell *sh, const command *line)
{
    shell_alias *alias = names_find(&sh->aliases, command_word(line, 1));
    if (!alias)
        log_info(sh->log, "There is no alias \"%s\"", command_word(line, 1));
    return alias;
}

static void run_alias(void *context, const command *line)
{
    shell *sh = context;
    if (line->count > 2) {
        define_alias(sh, line);
    } else if (line->count == 1) {
        list_aliases(sh);
    } else {
        const shell_alias *alias = named_alias(sh, line);
        if (alias)
            show_alias(sh, alias);
    }
}

static void run_unalias(void *context, const command *line)
{
    shell_alias *alias = named_alias(context, line);
    if (alias)
        remove_for(context, alias, line->origin);
}

static void run_unaliasall(void *context, const command *line)
{
    (void)line;
    for (int origin = 0; origin < ORIGIN_COUNT; origin++)
        shell_drop_aliases(context, origin);
}

void shell_add_alias_commands(shell *sh)
{
    static const command_spec commands[] = {
        {"alias", run_alias, "NAME COMMANDS: give a name to commands", ORIGIN_SERVER},
        {"unalias", run_unalias, "NAME: remove an alias", ORIGIN_SERVER},
        {"unaliasall", run_unaliasall, "remove every alias", ORIGIN_USER},
    };
    shell_register(sh, commands, COUNT_OF(commands), sh);
}
