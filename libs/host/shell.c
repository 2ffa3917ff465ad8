#include "host/shell_private.h"

#include <ctype.h>
#include <strings.h>

#include "base/maths.h"

enum {
    MAX_NESTING = 64,               /* of aliases and configs */
    MAX_COMMANDS_A_FRAME = 100000,  /* more is taken for a loop with no `wait` */
    MAX_QUEUED_BYTES = 1024 * 1024, /* from a game or a server */
    MAX_UNKNOWN_LISTED = 64,        /* for one file */
};

static void run_echo(void *context, const command *line)
{
    const shell *sh = context;
    arena pool = {0};
    log_info(sh->log, "%s", command_join(line, 1, &pool));
    arena_free(&pool);
}

static void run_wait(void *context, const command *line)
{
    (void)line;
    shell_wait(context);
}

shell *shell_create(logger *log, cvar_table *cvars)
{
    static const command_spec commands[] = {
        {"echo", run_echo, "print the words that follow", ORIGIN_SERVER},
        {"wait", run_wait, "leave the commands that follow for the next frame", ORIGIN_SERVER},
    };
    shell *sh = mem_new(shell, 1);
    sh->log = log;
    sh->cvars = cvars;
    sh->current = &sh->queues[ORIGIN_USER];
    shell_register(sh, commands, COUNT_OF(commands), sh);
    shell_add_alias_commands(sh);
    shell_add_cvar_commands(sh);
    shell_add_list_commands(sh);
    return sh;
}

static void end_script(const shell *sh, script *done)
{
    writer list = {0};
    ARRAY_EACH (name, &done->unknown) {
        write_text(&list, " %s", *name);
        free(*name);
    }
    if (done->unknown.count)
        log_info(sh->log, "Unknown commands in %s:%s%s", done->file, writer_text(&list),
                 done->unknown.count == MAX_UNKNOWN_LISTED ? " ..." : "");
    array_free(&list);
    array_free(&done->unknown);
    free(done->file);
    free(done->text);
}

static void stop_scripts(const shell *sh, script_queue *queue)
{
    ARRAY_EACH (running, &queue->running)
        end_script(sh, running);
    array_free(&queue->running);
}

void shell_drop(shell *sh, command_origin origin)
{
    script_queue *queue = &sh->queues[origin];
    stop_scripts(sh, queue);
    array_free(&queue->waiting);
    array_free(&queue->piece);
    shell_drop_aliases(sh, origin);
}

void shell_destroy(shell *sh)
{
    if (!sh)
        return;
    for (int origin = 0; origin < ORIGIN_COUNT; origin++)
        shell_drop(sh, origin);
    for (size_t i = 0; i < sh->commands.capacity; i++)
        free(sh->commands.slots[i].item);
    names_free(&sh->commands);
    names_free(&sh->aliases);
    free(sh);
}

static void remove_command(shell *sh, shell_command *known)
{
    names_remove(&sh->commands, known->spec.name);
    free(known);
}

void shell_register(shell *sh, const command_spec *specs, size_t count, void *context)
{
    for (size_t i = 0; i < count; i++) {
        shell_command *known = names_find(&sh->commands, specs[i].name);
        if (known)
            remove_command(sh, known);
        known = mem_new(shell_command, 1);
        *known = (shell_command){specs[i], context};
        names_add(&sh->commands, known->spec.name, known);
    }
}

void shell_forget(shell *sh, const void *context)
{
    const size_t count = sh->commands.count;
    name_entry *entries = names_sorted(&sh->commands);
    for (size_t i = 0; i < count; i++) {
        shell_command *known = entries[i].item;
        if (known->context == context)
            remove_command(sh, known);
    }
    free(entries);
}

/* ---- Queues ---- */

static bool has_room(shell *sh, const char *text, command_origin origin)
{
    const script_queue *queue = &sh->queues[origin];
    if (origin == ORIGIN_USER ||
        queue->waiting.count + queue->piece.count + strlen(text) <= MAX_QUEUED_BYTES)
        return true;
    log_warning(sh->log, "too many commands are waiting; dropped some");
    return false;
}

void shell_add(shell *sh, const char *text, command_origin origin)
{
    if (has_room(sh, text, origin))
        write_text(&sh->queues[origin].waiting, "%s\n", text);
}

void shell_add_piece(shell *sh, const char *text, command_origin origin)
{
    if (!has_room(sh, text, origin))
        return;
    script_queue *queue = &sh->queues[origin];
    const char *last_newline = strrchr(text, '\n');
    if (last_newline) {
        write_text(&queue->waiting, "%s%.*s\n", writer_text(&queue->piece),
                   (int)(last_newline - text), text);
        queue->piece.count = 0;
        text = last_newline + 1;
    }
    write_text(&queue->piece, "%s", text);
}

static script *push_script(script_queue *queue, const char *text, command_origin origin)
{
    script *added = array_extend(&queue->running, 1);
    char *copy = mem_string(text);
    *added = (script){.text = copy, .next = copy, .origin = origin};
    return added;
}

/* The script to take the next command from, or NULL. */
static script *innermost_script(const shell *sh, script_queue *queue)
{
    for (; queue->running.count; queue->running.count--) {
        script *last = &queue->running.items[queue->running.count - 1];
        last->next += strspn(last->next, " \t\r\n;");
        if (*last->next)
            return last;
        end_script(sh, last);
    }
    return NULL;
}

/* NULL if it would nest too deep. */
static script *nest_script(shell *sh, const char *text, command_origin origin)
{
    /* Finished scripts go first, so that an alias can end by calling itself for ever. */
    sh->ran_away = innermost_script(sh, sh->current) && sh->current->running.count >= MAX_NESTING;
    return sh->ran_away ? NULL : push_script(sh->current, text, origin);
}

void shell_insert(shell *sh, const char *text, command_origin origin)
{
    nest_script(sh, text, origin);
}

void shell_insert_file(shell *sh, const char *name, const char *text, command_origin origin,
                       bool keep_unknown)
{
    script *added = nest_script(sh, text, origin);
    if (added) {
        added->file = mem_string(name);
        added->keep_unknown = keep_unknown;
    }
}

void shell_wait(shell *sh)
{
    sh->is_waiting = true;
}

void shell_hold(shell *sh, bool held)
{
    sh->queues[ORIGIN_USER].is_held = held;
}

void shell_halt(shell *sh)
{
    sh->is_halted = true;
}

/* ---- Running ---- */

static bool is_setting(const command *line)
{
    const char first = line->words[0][0];
    return line->count == 2 && line->origin == ORIGIN_USER &&
           (isalpha((unsigned char)first) || first == '_');
}

static void note_unknown(script *source, const char *name)
{
    ARRAY_EACH (listed, &source->unknown)
        if (strcasecmp(*listed, name) == 0)
            return;
    if (source->unknown.count < MAX_UNKNOWN_LISTED)
        array_push(&source->unknown, mem_string(name));
}

/* `source` may be NULL. */
static void dispatch(shell *sh, const command *line, script *source)
{
    const char *name = line->words[0];
    const shell_command *known = names_find(&sh->commands, name);
    const shell_alias *alias = names_find(&sh->aliases, name);
    cvar *variable = cvar_find(sh->cvars, name);

    if (known && line->origin <= known->spec.open_to) {
        known->spec.run(known->context, line);
    } else if (known) {
        log_warning(sh->log, "the game or server may not run \"%s\"", name);
    } else if (variable && (variable->registered || !alias)) {
        shell_use_cvar(sh, variable, line);
    } else if (alias) {
        shell_insert(sh, alias->text, MAX(alias->origin, line->origin));
    } else if (source && source->keep_unknown && is_setting(line)) {
        variable = cvar_obtain(sh->cvars, name);
        cvar_mark_saved(variable);
        cvar_set(variable, line->words[1]);
    } else if (source && source->file) {
        note_unknown(source, name);
    } else {
        /* Some games ask in every frame for what only other engines have. */
        (line->origin == ORIGIN_USER ? log_info : log_debug)(sh->log, "Unknown command \"%s\"",
                                                             name);
    }
}

void shell_execute(shell *sh, const char *const *words, size_t count, command_origin origin)
{
    arena pool = {0};
    command line = {.words = words, .count = count, .origin = origin};
    line.rest = command_join(&line, 1, &pool);
    if (count)
        dispatch(sh, &line, NULL);
    arena_free(&pool);
}

static script *next_script(const shell *sh, script_queue *queue, command_origin origin)
{
    if (queue->is_held)
        return NULL;
    if (!innermost_script(sh, queue) && queue->waiting.count) {
        push_script(queue, writer_text(&queue->waiting), origin);
        queue->waiting.count = 0;
    }
    return innermost_script(sh, queue);
}

void shell_run_origin(shell *sh, command_origin origin)
{
    script_queue *queue = &sh->queues[origin];
    sh->current = queue;
    sh->is_waiting = false;
    script *source;
    for (int done = 0;
         !sh->is_waiting && !sh->is_halted && (source = next_script(sh, queue, origin)); done++) {
        arena pool = {0};
        const command line = command_parse(&source->next, source->origin, &pool);
        if (line.count)
            dispatch(sh, &line, source);
        if (sh->ran_away || done == MAX_COMMANDS_A_FRAME) {
            log_warning(sh->log, "\"%s\" is in a loop with no end; stopped the script",
                        command_word(&line, 0));
            stop_scripts(sh, queue);
            sh->ran_away = false;
            sh->is_waiting = true;
        }
        arena_free(&pool);
    }
    sh->current = &sh->queues[ORIGIN_USER];
}

void shell_run(shell *sh)
{
    for (int origin = 0; origin < ORIGIN_COUNT; origin++)
        shell_run_origin(sh, origin);
}
