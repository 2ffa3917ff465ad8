/* Reading symbols, numbers, names and keywords. */
#include "renderer/material/script/parser.h"

#include <math.h>

void parser_start(parser *in, lexer text)
{
    in->lexer = text;
    in->failed = false;
    parser_take(in);
}

void parser_stop(parser *in)
{
    in->failed = true;
    in->lexer.at = in->lexer.end;
    parser_take(in);
}

lexeme parser_take(parser *in)
{
    const lexeme taken = in->next;
    in->next = lexer_next(&in->lexer);
    return taken;
}

bool parser_accept(parser *in, char symbol)
{
    if (!lexeme_is_symbol(&in->next, symbol))
        return false;
    parser_take(in);
    return true;
}

void parser_expect(parser *in, char symbol)
{
    if (!parser_accept(in, symbol))
        parser_fail_expecting(in, (const char[]){'\'', symbol, '\'', '\0'});
}

bool parser_in_block(parser *in, const lexeme *open)
{
    if (in->next.kind == LEXEME_END)
        parser_fail(in, open, "this '{' is not closed");
    return !in->failed && !parser_accept(in, '}');
}

bool parser_nest(parser *in)
{
    if (in->nesting == MTR_MAX_NESTING) {
        parser_fail(in, &in->next, "nested more than %d deep", MTR_MAX_NESTING);
        return false;
    }
    in->nesting++;
    return true;
}

bool parser_at_number(const parser *in)
{
    return in->next.kind == LEXEME_NUMBER || lexeme_is_symbol(&in->next, '-');
}

float parser_number(parser *in)
{
    const bool negative = parser_accept(in, '-');
    if (in->next.kind != LEXEME_NUMBER) {
        parser_fail_expecting(in, negative ? "a number after '-'" : "a number");
        return 0;
    }
    const lexeme number = parser_take(in);
    const float value = lexeme_number(&number);
    if (isfinite(value))
        return negative ? -value : value;
    parser_fail(in, &number, "this number is too large or too long");
    return 0;
}

float parser_optional_number(parser *in, float otherwise)
{
    return !in->next.starts_line && parser_at_number(in) ? parser_number(in) : otherwise;
}

int parser_integer(parser *in, int low, int high)
{
    const lexeme start = in->next;
    const float value = parser_number(in);
    if (value >= (float)low && value <= (float)high && value == truncf(value))
        return (int)value;
    parser_fail(in, &start, "expected a whole number from %d to %d, not %g", low, high, value);
    return low;
}

lexeme parser_name(parser *in, const char *wanted)
{
    if (lexeme_starts_name(&in->next))
        lexer_widen(&in->lexer, &in->next);
    else
        parser_fail_expecting(in, wanted);
    if (in->next.length > MTR_MAX_NAME)
        parser_fail(in, &in->next, "a name may have at most %d characters", MTR_MAX_NAME);
    return parser_take(in);
}

void parser_spell(const lexeme *name, char spelled[MTR_MAX_NAME + 1])
{
    memcpy(spelled, name->text, name->length);
    spelled[name->length] = '\0';
    mtr_normalize_name(spelled);
}

const keyword *vocabulary_find(const vocabulary *words, const lexeme *word)
{
    if (!word->length)
        return NULL;
    const char initial = mtr_lower(*word->text);
    for (const keyword *row = words->words; row < words->words + words->count; row++)
        if (mtr_lower(*row->name) == initial && lexeme_is(word, row->name))
            return row;
    return NULL;
}

static void drop_line(parser *in)
{
    while (in->next.kind != LEXEME_END && !in->next.starts_line &&
           !lexeme_is_symbol(&in->next, '{') && !lexeme_is_symbol(&in->next, '}'))
        parser_take(in);
}

static void drop_vector(parser *in)
{
    const bool bracketed = parser_accept(in, '(');
    do
        parser_number(in);
    while (bracketed && !in->failed && !parser_accept(in, ')'));
}

static void drop_argument(parser *in, char letter)
{
    switch (letter) {
    case 'e':
        parser_drop_expressions(in, 1);
        break;
    case 'i':
        parser_image(in);
        break;
    case 'n':
        parser_number(in);
        break;
    case 'w':
        parser_name(in, "a name");
        break;
    case 't':
        if (in->next.kind == LEXEME_STRING)
            parser_take(in);
        else
            parser_name(in, "text in quotes");
        break;
    case 'v':
        drop_vector(in);
        break;
    case '?':
        parser_optional_number(in, 0);
        break;
    case 'l':
        drop_line(in);
        break;
    default:
        parser_expect(in, letter);
    }
}

static void fail_unknown(parser *in, const vocabulary *words)
{
    const lexeme word = in->next;
    if ((word.kind != LEXEME_WORD && word.kind != LEXEME_STRING) || *word.text == '/') {
        char *wanted = mem_printf("a %s", words->noun);
        parser_fail_expecting(in, wanted);
        free(wanted);
    } else if (words == &global_keywords && vocabulary_find(&stage_keywords, &word)) {
        parser_fail(in, &word, "'%.*s' belongs inside a stage's braces", LEXEME_TEXT(word));
    } else if (words == &stage_keywords && vocabulary_find(&global_keywords, &word)) {
        parser_fail(in, &word, "'%.*s' belongs outside the stage's braces", LEXEME_TEXT(word));
    } else {
        parser_report_unknown(in, MTR_ERROR, &word, words->noun, words, NULL);
    }
}

void parser_heed_support(parser *in, const keyword *row, const lexeme *at)
{
    if (row->support != SUPPORTED)
        parser_report(in, MTR_WARNING, at, "'%s' %s, %s", row->name,
                      row->support & FOREIGN ? "belongs to another engine"
                                             : "is not drawn by Quench",
                      row->support & LOSES_STAGE ? "so its stage is left out" : "and is ignored");
    if (row->support & LOSES_STAGE)
        in->stage.stage.flags |= MTR_SKIPPED;
}

int parser_keyword(parser *in, const vocabulary *words)
{
    const keyword *row = vocabulary_find(words, &in->next);
    if (!row) {
        fail_unknown(in, words);
        return 0;
    }
    parser_heed_support(in, row, &in->next);
    in->keyword = parser_take(in);
    if (row->read)
        row->read(in, row->value);
    for (const char *letter = row->dropped; letter && *letter; letter++)
        drop_argument(in, *letter);
    return row->value;
}
