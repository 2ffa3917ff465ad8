/* One line of the console language, split into words.
 *
 * A command ends at a newline, or at a semicolon outside quotes. "//" starts a comment. Quotes
 * make one word, within which two quotes stand for one. */
#ifndef HOST_COMMAND_H
#define HOST_COMMAND_H

#include "base/arena.h"
#include "base/bytes.h"
#include "host/origin.h"

typedef struct command {
    const char *const *words; /* the name first */
    size_t count;
    const char *rest; /* all after the name, as it was written */
    command_origin origin;
} command;

/* "" past the last. */
static inline const char *command_word(const command *line, size_t index)
{
    return index < line->count ? line->words[index] : "";
}

/* The number that a text or a word starts with, or 0; always finite. */
float command_text_number(const char *text);
float command_number(const command *line, size_t index);
/* The words from `first` on, with a space between each two. */
const char *command_join(const command *line, size_t first, arena *pool);

/* Splits off the first command, which may have no words, and moves `text` past it. */
command command_parse(const char **text, command_origin origin, arena *pool);
/* Writes any text as one quoted word. Line breaks become spaces. */
void command_quote(writer *out, const char *text);

#endif
