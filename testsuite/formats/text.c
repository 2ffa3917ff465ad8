#include "base/bytes.h"
#include "base/maths.h"
#include "formats/entities.h"
#include "formats/tokens.h"
#include "testsuite/support/test.h"

/* Each token is spelt LINE:TEXT, with the quotes that it had. */
static void check_tokens(const char *text, const char *punctuation, const char *expected)
{
    writer found = {0};
    tokenizer in = tokenizer_of(text, strlen(text), punctuation);
    for (token word; token_next(&in, &word);)
        write_text(&found, "%d:%s%.*s%s ", word.line, word.quoted ? "\"" : "", (int)word.length,
                   word.text, word.quoted && !word.unclosed ? "\"" : "");
    CHECK_TEXT(writer_text(&found), expected);
    array_free(&found);
}

TEST(tokens_know_their_lines)
{
    check_tokens("", "", "");
    check_tokens("\xef\xbb\xbfone\r\n\ttwo // three\r\nfour", "", "1:one 2:two 3:four ");
    check_tokens("a /* b\n c */ d /*/ e", "", "1:a 2:d ");
    check_tokens("\"a\n// b\"c \"\" \"open", "", "1:\"a\n// b\" 2:c 2:\"\" 2:\"open ");
    check_tokens("http://host caf\xe9 \"a\\\"", "", "1:http://host 1:caf\xe9 1:\"a\\\" ");
}

TEST(punctuation_splits_words_outside_quotes)
{
    check_tokens("{a}\"{\"", "{}", "1:{ 1:a 1:} 1:\"{\" ");
    check_tokens("{fence (", "", "1:{fence 1:( ");
}

static const q_map_entity *parse(arena *pool, const char *text, uint32_t *count, q_error *error)
{
    return entities_parse(pool, "e.ent", (q_bytes){(const uint8_t *)text, strlen(text)}, count,
                          error);
}

TEST(odd_entities_parse)
{
    arena pool = {0};
    q_error error;
    uint32_t count;
    const q_map_entity *list = parse(
        &pool, "{\"\" \"x\"\n\"light  \" \"}\" \"}\" \"a {b}\\n\" bare word}{}", &count, &error);
    REQUIRE(list && count == 2 && list[0].pair_count == 4 && list[1].pair_count == 0);
    const char *expected[][2] = {{"", "x"}, {"light", "}"}, {"}", "a {b}\\n"}, {"bare", "word"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        CHECK_TEXT(list[0].pairs[i].key, expected[i][0]);
        CHECK_TEXT(list[0].pairs[i].value, expected[i][1]);
    }

    writer text = {0};
    write_text(&text, "{\"wad\" \"%100000s\"}%cjunk", "last.wad", 0);
    list = entities_parse(&pool, "e.ent", writer_bytes(&text), &count, &error);
    REQUIRE(list && count == 1);
    CHECK_EQUAL(strlen(list[0].pairs[0].value), 100000);
    array_free(&text);
    arena_free(&pool);
}

TEST(entity_errors_name_the_line)
{
    const char *faults[][2] = {
        {"{}\n\"a\"", "e.ent: line 2: an entity must start with {"},
        {"\n{\n\"a\" \"b\"\n", "e.ent: line 2: an entity is not closed"},
        {"{\n\n\"a\" }", "e.ent: line 3: a key has no value"},
        {"{\n\"a\" \"b\n}", "e.ent: line 2: a quote is not closed"},
        {"{\n{ a b }", "e.ent: line 2: an entity starts inside another"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        arena pool = {0};
        q_error error = {0};
        uint32_t count;
        CHECK(!parse(&pool, faults[i][0], &count, &error));
        CHECK_TEXT(error.text, faults[i][1]);
        arena_free(&pool);
    }
}

TEST(vectors_are_padded_with_zeros)
{
    CHECK(v3_equal(entities_vector("  1.5 -2  3 4"), v3(1.5f, -2, 3)));
    CHECK(v3_equal(entities_vector("1, 2,3"), v3(1, 2, 3)));
    CHECK(v3_equal(entities_vector("7"), v3(7, 0, 0)));
    CHECK(v3_equal(entities_vector("nan x 2"), v3(0, 0, 2)));
    CHECK(v3_is_zero(entities_vector("")) && v3_is_zero(entities_vector(NULL)));
}
