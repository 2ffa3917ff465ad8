#include "host/command.h"

#include <math.h>

float command_text_number(const char *text)
{
    const float value = strtof(text, NULL);
    return isfinite(value) ? value : 0;
}

float command_number(const command *line, size_t index)
{
    return command_text_number(command_word(line, index));
}

const char *command_join(const command *line, size_t first, arena *pool)
{
    writer out = {0};
    for (size_t i = first; i < line->count; i++)
        write_text(&out, "%s%s", i > first ? " " : "", line->words[i]);
    const char *joined = arena_string(pool, writer_text(&out), out.count);
    array_free(&out);
    return joined;
}

static bool ends_line(char character)
{
    return character == '\0' || character == '\n' || character == '\r';
}

static bool is_blank(char character)
{
    return (uint8_t)character <= ' ' && !ends_line(character);
}

static bool ends_command(const char *at)
{
    return ends_line(*at) || *at == ';' || (at[0] == '/' && at[1] == '/');
}

/* Both leave `at` after the word. A quote that is not closed ends with its line. */
static void read_quoted_word(const char **at, writer *word)
{
    for ((*at)++; !ends_line(**at); (*at)++) {
        if (**at == '"' && *++*at != '"')
            break;
        write_u8(word, (uint8_t)(*at)[0]);
    }
}

static void read_bare_word(const char **at, writer *word)
{
    for (; (uint8_t)(*at)[0] > ' ' && **at != ';' && **at != '"'; (*at)++) {
        const bool in_address = word->count && word->items[word->count - 1] == ':';
        if (ends_command(*at) && !in_address)
            break;
        write_u8(word, (uint8_t)(*at)[0]);
    }
}

command command_parse(const char **text, command_origin origin, arena *pool)
{
    ARRAY(const char *) words = {0};
    writer word = {0};
    const char *at = *text, *rest = at, *rest_end = at;
    for (;;) {
        while (is_blank(*at))
            at++;
        if (ends_command(at))
            break;
        if (words.count == 1)
            rest = at;
        word.count = 0;
        (*at == '"' ? read_quoted_word : read_bare_word)(&at, &word);
        if (words.count)
            rest_end = at;
        array_push(&words, arena_string(pool, writer_text(&word), word.count));
    }
    if (*at == '/')
        at += strcspn(at, "\r\n");
    *text = *at ? at + 1 : at;

    const command line = {
        .words = arena_copy(pool, words.items, words.count * sizeof *words.items),
        .count = words.count,
        .rest = arena_string(pool, rest, (size_t)(rest_end - rest)),
        .origin = origin,
    };
    array_free(&words);
    array_free(&word);
    return line;
}

void command_quote(writer *out, const char *text)
{
    write_u8(out, '"');
    for (; *text; text++) {
        if (*text == '"')
            write_u8(out, '"');
        write_u8(out, ends_line(*text) ? ' ' : (uint8_t)*text);
    }
    write_u8(out, '"');
}
