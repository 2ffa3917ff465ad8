/* What the shell's own files share. */
#ifndef HOST_SHELL_PRIVATE_H
#define HOST_SHELL_PRIVATE_H

#include "host/names.h"
#include "host/shell.h"

typedef struct shell_command {
    command_spec spec;
    void *context;
} shell_command;

typedef struct shell_alias {
    char *name, *text;
    command_origin origin; /* of its maker: it never runs with more trust than that */
} shell_alias;

typedef struct script {
    char *text;
    const char *next; /* the part that has not run yet */
    command_origin origin;
    char *file; /* NULL unless the text is a file's */
    bool keep_unknown;
    ARRAY(char *) unknown; /* the file's unknown commands, to be listed when it ends */
} script;

typedef struct script_queue {
    ARRAY(script) running; /* the innermost last */
    writer waiting;        /* whole lines, which run when `running` is empty */
    writer piece;          /* a line that lacks its newline */
    bool is_held;
} script_queue;

struct shell {
    logger *log;
    cvar_table *cvars;
    name_table commands, aliases;
    script_queue queues[ORIGIN_COUNT];
    script_queue *current;
    bool is_waiting, is_halted, ran_away;
};

/* shell_aliases.c */
void shell_add_alias_commands(shell *sh);
void shell_drop_aliases(shell *sh, command_origin origin);

/* shell_cvars.c */
void shell_add_cvar_commands(shell *sh);
/* Shows or sets the cvar that a line's first word names. */
void shell_use_cvar(shell *sh, cvar *variable, const command *line);

/* shell_lists.c */
void shell_add_list_commands(shell *sh);

#endif
