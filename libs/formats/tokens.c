#include "formats/tokens.h"

#include <string.h>

static bool looking_at(const tokenizer *in, const char *text)
{
    const size_t length = strlen(text);
    return (size_t)(in->end - in->at) >= length && memcmp(in->at, text, length) == 0;
}

static void advance(tokenizer *in)
{
    in->line += *in->at++ == '\n';
}

/* Goes to just past the next `closer`; false, at the end, if there is none. */
static inline bool skip_past(tokenizer *in, const char *closer)
{
    while (in->at < in->end && !looking_at(in, closer))
        advance(in);
    if (in->at == in->end)
        return false;
    for (; *closer; closer++)
        advance(in);
    return true;
}

static bool is_space(char c)
{
    return (unsigned char)c <= ' ';
}

tokenizer tokenizer_of(const char *text, size_t length, const char *punctuation)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (!length)
        text = "";
    tokenizer in = {text, text + strnlen(text, length), punctuation, 1};
    if (looking_at(&in, byte_order_mark))
        in.at += strlen(byte_order_mark);
    return in;
}

bool token_skip_space(tokenizer *in)
{
    while (in->at < in->end) {
        if (is_space(*in->at)) {
            advance(in);
        } else if (looking_at(in, "//")) {
            skip_past(in, "\n");
        } else if (looking_at(in, "/*")) {
            in->at += 2;
            skip_past(in, "*/");
        } else {
            return true;
        }
    }
    return false;
}

bool token_next(tokenizer *in, token *next)
{
    const bool found = token_skip_space(in);
    *next = (token){.text = in->at, .line = in->line};
    if (!found)
        return false;

    const char first = *in->at++;
    if (first == '"') {
        next->text = in->at;
        next->quoted = true;
        next->unclosed = !skip_past(in, "\"");
        next->length = (size_t)(in->at - next->text) - !next->unclosed;
        return true;
    }
    if (!strchr(in->punctuation, first))
        while (in->at < in->end && !is_space(*in->at) && !strchr(in->punctuation, *in->at))
            in->at++;
    next->length = (size_t)(in->at - next->text);
    return true;
}

bool token_is(token word, const char *text)
{
    return !word.quoted && word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}
