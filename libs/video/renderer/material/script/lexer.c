#include "renderer/material/script/lexer.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "renderer/material/script/names.h"

enum { MAX_NUMBER_LENGTH = 127 };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_space(char c)
{
    return (unsigned char)c <= ' ';
}

static inline bool is_in_word(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= '.' && c <= ':') || (c >= 'A' && c <= 'Z') || c == '_' ||
           c == '\\' || (unsigned char)c > '\x7f';
}

static bool is_in_name(char c)
{
    return !is_space(c) && !strchr("{}()[],\"", c);
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

/* NUL past the end. */
static char peek(const lexer *in, ptrdiff_t ahead)
{
    return in->end - in->at > ahead ? in->at[ahead] : '\0';
}

static bool at_pair(const lexer *in, char first, char second)
{
    return peek(in, 0) == first && peek(in, 1) == second;
}

/* Stops at a comment that has no end. Tells whether it passed the end of a line. */
static bool skip_space(lexer *in)
{
    bool new_line = false;
    while (in->at < in->end) {
        if (is_space(*in->at)) {
            new_line |= is_line_end(*in->at++);
        } else if (at_pair(in, '/', '/')) {
            while (in->at < in->end && !is_line_end(*in->at))
                in->at++;
        } else if (at_pair(in, '/', '*')) {
            const char *close = memmem(in->at + 2, (size_t)(in->end - in->at) - 2, "*/", 2);
            if (!close)
                break;
            while (in->at < close + 2)
                new_line |= is_line_end(*in->at++);
        } else {
            break;
        }
    }
    return new_line;
}

static inline void skip_run(lexer *in, bool (*belongs)(char))
{
    lexer run = *in;
    while (run.at < run.end && belongs(*run.at) && !at_pair(&run, '/', '/'))
        run.at++;
    *in = run;
}

static void skip_number(lexer *in)
{
    if (*in->at == '0' && mtr_lower(peek(in, 1)) == 'x' && isxdigit((unsigned char)peek(in, 2))) {
        for (in->at += 2; isxdigit((unsigned char)peek(in, 0));)
            in->at++;
        return;
    }
    skip_run(in, is_digit);
    in->at += peek(in, 0) == '.';
    skip_run(in, is_digit);
    const int exponent = peek(in, 1) == '-' || peek(in, 1) == '+' ? 2 : 1;
    if (mtr_lower(peek(in, 0)) == 'e' && is_digit(peek(in, exponent))) {
        in->at += exponent;
        skip_run(in, is_digit);
    }
}

static lexeme_kind skip_string(lexer *in)
{
    for (in->at++; in->at < in->end && !is_line_end(*in->at);)
        if (*in->at++ == '"')
            return LEXEME_STRING;
    return LEXEME_UNCLOSED;
}

static lexeme_kind skip_lexeme(lexer *in)
{
    if (in->at == in->end)
        return LEXEME_END;
    const char first = *in->at, second = peek(in, 1);
    if (first == '"')
        return skip_string(in);
    if (first == '/' && second == '*') {
        in->at = in->end;
        return LEXEME_UNCLOSED;
    }
    if (is_digit(first) || (first == '.' && is_digit(second))) {
        skip_number(in);
        return LEXEME_NUMBER;
    }
    if (is_in_word(first) && (first != '/' || is_in_word(second))) {
        skip_run(in, is_in_word);
        return LEXEME_WORD;
    }
    const bool pair =
        second == '=' ? strchr("<>=!", first) != NULL : first == second && strchr("&|", first);
    in->at += 1 + pair;
    return LEXEME_SYMBOL;
}

lexeme lexer_next(lexer *in)
{
    const bool starts_line = skip_space(in);
    const char *start = in->at;
    const lexeme_kind kind = skip_lexeme(in);
    const bool quoted = kind == LEXEME_STRING;
    return (lexeme){start + quoted, (uint32_t)(in->at - start) - 2 * quoted, kind, starts_line};
}

void lexer_widen(lexer *in, lexeme *name)
{
    if (name->kind == LEXEME_STRING)
        return;
    skip_run(in, is_in_name);
    name->length = (uint32_t)(in->at - name->text);
    name->kind = LEXEME_WORD;
}

bool lexeme_is(const lexeme *word, const char *text)
{
    for (uint32_t i = 0; i < word->length; i++)
        if (mtr_lower(word->text[i]) != mtr_lower(text[i]))
            return false;
    return !text[word->length];
}

bool lexeme_starts_name(const lexeme *word)
{
    return word->length && word->kind != LEXEME_UNCLOSED &&
           (word->kind != LEXEME_SYMBOL || is_in_name(*word->text));
}

float lexeme_number(const lexeme *number)
{
    char text[MAX_NUMBER_LENGTH + 1];
    if (number->length > MAX_NUMBER_LENGTH)
        return NAN;
    memcpy(text, number->text, number->length);
    text[number->length] = '\0';
    if (*text != '0' || strspn(text, "01234567") < number->length)
        return strtof(text, NULL);
    float octal = 0;
    for (const char *digit = text; *digit; digit++)
        octal = octal * 8 + (float)(*digit - '0');
    return octal;
}
