/* The command line: -flags with their values, and +commands with their words. */
#ifndef HOST_ARGUMENTS_H
#define HOST_ARGUMENTS_H

#include "quench/types.h"

/* Borrows main's argv, without the program's name. */
typedef struct arguments {
    const char *const *words;
    size_t count;
} arguments;

/* Takes the first flag or command from `rest`, with the words that belong to it; false at the end.
 * A negative number starts no flag, nor does the name or value after +set. */
bool arguments_next(arguments *rest, arguments *group);

/* A flag is written with its dash. */
bool arguments_has(arguments line, const char *flag);
/* The word after the flag's last use, or NULL. */
const char *arguments_value(arguments line, const char *flag);

#endif
