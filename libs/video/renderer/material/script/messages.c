/* Errors and warnings. */
#include <stdarg.h>
#include <stdio.h>

#include "renderer/material/script/parser.h"

enum {
    MAX_TEXT = 1024,
    MAX_GUESSES = 1 << 18, /* or many errors among many tables would take minutes */
};

static bool keeps_more(const parser *in, mtr_severity severity)
{
    return !in->failed && in->library->message_counts[severity] < MTR_MAX_MESSAGES;
}

void parser_report(parser *in, mtr_severity severity, const lexeme *at, const char *format, ...)
{
    if (keeps_more(in, severity)) {
        char text[MAX_TEXT];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        for (char *c = text; *c; c++)
            if ((unsigned char)*c < ' ')
                *c = '?';
        const note added = {
            .message = {.severity = severity,
                        .path = in->files[in->file].path,
                        .text = arena_string(&in->library->pool, text, strlen(text))},
            .file = in->file,
            .order = in->notes.count,
            .at = lexeme_start(at),
        };
        array_push(&in->notes, added);
    }
    in->library->message_counts[severity] += !in->failed;
}

void parser_fail_expecting(parser *in, const char *wanted)
{
    const lexeme *found = &in->next;
    if (found->kind == LEXEME_UNCLOSED)
        parser_fail(in, found, "%s",
                    *found->text == '"' ? "this quote is not closed on its line"
                                        : "this comment is not closed");
    else if (found->kind == LEXEME_END)
        parser_fail(in, found, "expected %s, but the declaration ends", wanted);
    else if (found->kind == LEXEME_WORD && *found->text == '/')
        parser_fail(in, found, "expected %s, not '%.*s'; division needs a space after '/'", wanted,
                    LEXEME_TEXT(*found));
    else
        parser_fail(in, found, "expected %s, not '%.*s'", wanted, LEXEME_TEXT(*found));
}

void parser_report_unknown(parser *in, mtr_severity severity, const lexeme *word, const char *noun,
                           const vocabulary *words, const mtr_index *names)
{
    mtr_guess guess = {.word = word->text, .length = word->length};
    if (keeps_more(in, severity)) {
        for (size_t i = 0; words && i < words->count; i++)
            if (!(words->words[i].support & FOREIGN))
                mtr_guess_consider(&guess, words->words[i].name);
        if (names && names->count * in->library->message_counts[severity] < MAX_GUESSES)
            mtr_guess_consider_all(&guess, names);
    }
    if (guess.best)
        parser_report(in, severity, word, "unknown %s '%.*s'; did you mean '%s'?", noun,
                      LEXEME_TEXT(*word), guess.best);
    else
        parser_report(in, severity, word, "unknown %s '%.*s'", noun, LEXEME_TEXT(*word));
    if (severity == MTR_ERROR)
        parser_stop(in);
}

static int compare_notes(const void *first, const void *second)
{
    const note *a = first, *b = second;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    if (a->at != b->at)
        return a->at < b->at ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool continues_character(char c)
{
    return ((unsigned char)c & 0xc0) == 0x80;
}

void parser_place_notes(parser *in)
{
    if (in->notes.count)
        qsort(in->notes.items, in->notes.count, sizeof(note), compare_notes);
    for (size_t i = 0; i < in->notes.count;) {
        const size_t file = in->notes.items[i].file;
        lexer text = in->files[file].whole;
        uint32_t line = 1, column = 1;
        for (; i < in->notes.count && in->notes.items[i].file == file; i++) {
            note *placed = &in->notes.items[i];
            while (text.at < placed->at) {
                const char c = *text.at++;
                const bool ends_line =
                    c == '\n' || (c == '\r' && (text.at == text.end || *text.at != '\n'));
                line += ends_line;
                column = ends_line ? 1 : column + !continues_character(c);
            }
            placed->message.line = line;
            placed->message.column = column;
            array_push(&in->library->messages, placed->message);
        }
    }
}

void mtr_write_message(writer *out, const mtr_message *message)
{
    write_text(out, "%s:%u:%u: %s: %s\n", message->path, message->line, message->column,
               message->severity == MTR_ERROR ? "error" : "warning", message->text);
}
