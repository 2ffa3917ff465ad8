/* The tokens of a .mtr file. Unlike in Quake's own syntax, numbers and operators need no spaces
 * around them, and a word may hold slashes. */
#ifndef RENDERER_MATERIAL_SCRIPT_LEXER_H
#define RENDERER_MATERIAL_SCRIPT_LEXER_H

#include "quench/types.h"

typedef enum lexeme_kind {
    LEXEME_END,
    LEXEME_WORD,
    LEXEME_STRING,
    LEXEME_NUMBER, /* with no sign */
    LEXEME_SYMBOL,
    LEXEME_UNCLOSED, /* a string that its line ends, or a comment that the text ends */
} lexeme_kind;

/* Points into the text, and is not terminated. */
typedef struct lexeme {
    const char *text; /* without its quotes */
    uint32_t length;
    lexeme_kind kind;
    bool starts_line;
} lexeme;

/* Copy one to look ahead. */
typedef struct lexer {
    const char *at, *end;
} lexer;

lexeme lexer_next(lexer *in);
/* Widens the last lexeme that was read to all of the name that it starts: `textures/+0a-b`. */
void lexer_widen(lexer *in, lexeme *name);

/* In any case. */
bool lexeme_is(const lexeme *word, const char *text);
bool lexeme_starts_name(const lexeme *word);
/* Not finite if it is out of range. */
float lexeme_number(const lexeme *number);

static inline bool lexeme_is_symbol(const lexeme *word, char symbol)
{
    return word->kind == LEXEME_SYMBOL && word->length == 1 && *word->text == symbol;
}

/* With its quote. */
static inline const char *lexeme_start(const lexeme *word)
{
    return word->text - (word->kind == LEXEME_STRING);
}

#endif
