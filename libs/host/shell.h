/* Runs the console language: commands, aliases, cvars by name, and queues of waiting text.
 *
 * Text keeps its origin through alias, exec and wait. Each origin has a queue of its own, so a
 * server's `wait` never holds up the user. */
#ifndef HOST_SHELL_H
#define HOST_SHELL_H

#include "host/command.h"
#include "host/cvar.h"
#include "host/log.h"
#include "host/names.h"

typedef struct shell shell;

/* The line lasts for the call. */
typedef void command_handler(void *context, const command *line);

typedef struct command_spec {
    const char *name; /* this and the help must outlive the shell */
    command_handler *run;
    const char *help;
    command_origin open_to; /* the least trusted origin that may run it */
} command_spec;

/* Has the commands alias, unalias, echo, wait and cmdlist, and those that work on cvars. */
shell *shell_create(logger *log, cvar_table *cvars);
void shell_destroy(shell *sh);

/* Copies the specs; each handler gets `context`. A later command replaces one of the same name. */
void shell_register(shell *sh, const command_spec *specs, size_t count, void *context);
/* Drops the commands that have this context, for an owner that goes before the shell. */
void shell_forget(shell *sh, const void *context);
/* Of all commands, aliases and cvars, in alphabetical order; they last until the shell next runs.
 */
name_list shell_names(const shell *sh, arena *pool);

/* Queues whole commands; no last newline is needed. */
void shell_add(shell *sh, const char *text, command_origin origin);
/* Queues text that may come in pieces, as stuffed text does: a line waits for its newline. */
void shell_add_piece(shell *sh, const char *text, command_origin origin);
/* Drops what an origin has queued, and its aliases: for a disconnection. */
void shell_drop(shell *sh, command_origin origin);

/* Runs what is queued, until it ends or waits. Call it once a frame, and not from a handler. */
void shell_run(shell *sh);
/* The same for one origin: for stuffed text that must act before the next message is read. */
void shell_run_origin(shell *sh, command_origin origin);
/* Runs one command at once. Its words stay as they are, whatever they hold. */
void shell_execute(shell *sh, const char *const *words, size_t count, command_origin origin);

/* ---- For handlers ---- */

/* Puts a script before the rest of the running queue. */
void shell_insert(shell *sh, const char *text, command_origin origin);
/* The same for a file, whose unknown commands are listed in one line when it ends. With
 * `keep_unknown`, an unknown name with one value makes a saved cvar instead. */
void shell_insert_file(shell *sh, const char *name, const char *text, command_origin origin,
                       bool keep_unknown);
/* Leaves the rest of the running queue for the next frame. */
void shell_wait(shell *sh);
/* Leaves the user's queue unrun for as long as it is held. */
void shell_hold(shell *sh, bool held);
/* Leaves the rest of all queues unrun, for good. */
void shell_halt(shell *sh);

#endif
