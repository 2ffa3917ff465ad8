#include "formats/entities.h"

#include "base/bytes.h"
#include "base/maths.h"
#include "formats/tokens.h"

typedef struct parser {
    tokenizer in;
    arena *pool;
    char *strings; /* the unused part of one block that all keys and values share */
    ARRAY(q_key_value) pairs;
    ARRAY(q_map_entity) entities;
    q_error *error;
} parser;

static const char *keep(parser *p, token word)
{
    const char *text = memcpy(p->strings, word.text, word.length);
    p->strings += word.length + 1;
    return text;
}

static bool is_brace(token word)
{
    return token_is(word, "{") || token_is(word, "}");
}

static bool parse_pair(parser *p, token key)
{
    token value;
    const bool has_value = token_next(&p->in, &value);
    if (key.unclosed || value.unclosed)
        return error_set(p->error, "line %d: a quote is not closed", key.line);
    if (is_brace(key))
        return error_set(p->error, "line %d: an entity starts inside another", key.line);
    if (!has_value || is_brace(value))
        return error_set(p->error, "line %d: a key has no value", key.line);

    while (key.length && key.text[key.length - 1] == ' ')
        key.length--;
    const char *kept_key = keep(p, key);
    array_push(&p->pairs, (q_key_value){kept_key, keep(p, value)});
    return true;
}

static bool parse_entity(parser *p, token opening)
{
    if (!token_is(opening, "{"))
        return error_set(p->error, "line %d: an entity must start with {", opening.line);
    p->pairs.count = 0;
    for (token key; token_next(&p->in, &key);) {
        if (token_is(key, "}")) {
            const size_t count = p->pairs.count;
            const q_key_value *pairs = arena_copy(p->pool, p->pairs.items, count * sizeof *pairs);
            array_push(&p->entities, (q_map_entity){pairs, (uint32_t)count});
            return true;
        }
        if (!parse_pair(p, key))
            return false;
    }
    return error_set(p->error, "line %d: an entity is not closed", opening.line);
}

const q_map_entity *entities_parse(arena *pool, const char *name, q_bytes text, uint32_t *count,
                                   q_error *error)
{
    /* A terminator takes the place of the quote, space or brace that ended its token. */
    parser p = {.in = tokenizer_of((const char *)text.data, text.size, "{}"),
                .pool = pool,
                .strings = arena_new(pool, char, text.size + 1),
                .error = error};
    bool parsed = true;
    for (token opening; parsed && token_next(&p.in, &opening);)
        parsed = parse_entity(&p, opening);

    const q_map_entity *entities = NULL;
    *count = parsed ? (uint32_t)p.entities.count : 0;
    if (parsed)
        entities = arena_copy(pool, p.entities.items, *count * sizeof *entities);
    else
        error_format_prefix(error, "%s", name);
    array_free(&p.pairs);
    array_free(&p.entities);
    return entities;
}

q_vec3 entities_vector(const char *value)
{
    q_vec3 vector = {0};
    for (int axis = 0; value && axis < 3; axis++) {
        char *end;
        const float number = strtof(value + strspn(value, " ,"), &end);
        vector.v[axis] = isfinite(number) ? number : 0;
        value = end + strcspn(end, " \t,");
    }
    return vector;
}
