/* Quake's text syntax: words, "quoted text" with no escapes, and comments as C has them. */
#ifndef FORMATS_TOKENS_H
#define FORMATS_TOKENS_H

#include "quench/types.h"

/* Points into the text being read, and is not terminated. */
typedef struct token {
    const char *text; /* without its quotes */
    size_t length;
    int line; /* where it starts, from 1 */
    bool quoted;
    bool unclosed; /* the text ended before the closing quote */
} token;

/* Copy one to look ahead. */
typedef struct tokenizer {
    const char *at, *end;
    const char *punctuation;
    int line;
} tokenizer;

/* Reads up to `length` characters or a NUL, after any byte-order mark. Outside quotes, each
 * character of `punctuation` is a token by itself. Both strings are borrowed. */
tokenizer tokenizer_of(const char *text, size_t length, const char *punctuation);
/* False, with an empty token, at the end. */
bool token_next(tokenizer *in, token *next);
/* Passes white space and comments; false if nothing else is left. */
bool token_skip_space(tokenizer *in);
/* Whether a token is this text, unquoted. */
bool token_is(token word, const char *text);

#endif
