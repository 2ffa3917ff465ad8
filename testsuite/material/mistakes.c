/* Messages, recovery and limits. */
#include "base/maths.h"
#include "testsuite/material/loading.h"

#define GOOD "\ngood\n{\n{ blend diffusemap map fine }\n}\n"

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"m {\n  difusemap a\n}",
     "2:3: error: unknown keyword 'difusemap'; did you mean 'diffusemap'?"},
    {"\xef\xbb\xbfm { zzz }", "1:5: error: unknown keyword 'zzz'"},
    {"m {\r\n\r\n\t{ mpa a }\r\n}", "3:4: error: unknown stage keyword 'mpa'; did you mean 'map'?"},
    {"m { description \"\xc3\xa9\" 5 }", "1:21: error: expected a keyword, not '5'"},
    {"m { /* a\nb */ rgb 1 }", "2:6: error: 'rgb' belongs inside a stage's braces"},
    {"m { { twoSided } }", "1:7: error: 'twoSided' belongs outside the stage's braces"},
    {"m { { blend ad } }", "1:13: error: unknown blend mode 'ad'; did you mean 'add'?"},
    {"m { { blend gl_one gl_one } }", "1:20: error: expected ',', not 'gl_one'"},
    {"m { { blend gl_one, gl_dst_color } }",
     "1:21: error: unknown destination factor 'gl_dst_color'"},
    {"m { { map } }", "1:11: error: expected an image, not '}'"},
    {"m { bumpmap hieghtmap(a, 1) }",
     "1:13: error: unknown image program 'hieghtmap'; did you mean 'heightmap'?"},
    {"m { bumpmap heightmap(a) }", "1:24: error: expected ',', not ')'"},
    {"m { { rgb time/2 } }", "1:11: error: 'time/2' is one word; division needs spaces around '/'"},
    {"m { { rgb (time)/2 } }",
     "1:17: error: expected a stage keyword, not '/2'; division needs a space after '/'"},
    {"m { { rgb -time } }", "1:12: error: expected a number after '-', not 'time'"},
    {"m { { rgb (1 + 2 } }", "1:18: error: expected ')', not '}'"},
    {"m { { rgb 1 + } }", "1:15: error: expected an expression, not '}'"},
    {"m { { rgb tmie } }", "1:11: error: unknown term 'tmie'; did you mean 'time'?"},
    {"m { { rgb sinTabel[0] } }",
     "1:11: error: unknown table 'sinTabel'; did you mean 'sintable'?"},
    {"m { { rgb sinTable } }", "1:20: error: expected '[' after a table's name, not '}'"},
    {"m { { rgb 1e99 } }", "1:11: error: this number is too large or too long"},
    {"m { { rgb normalZ } }", "1:11: error: 'normalZ' is known only in vertexColors"},
    {"m { vertexColors time }", "1:18: error: 'time' is not known in vertexColors"},
    {"m { { min 1 } }", "1:7: error: 'min' must come after 'blend parallaxmap'"},
    {"m { { vertexParm 4 1 } }", "1:18: error: expected a whole number from 0 to 3, not 4"},
    {"m { sort decl }", "1:10: error: unknown sort order 'decl'; did you mean 'decal'?"},
    {"m { polygonOffset\n2 }", "2:1: error: expected a keyword, not '2'"},
    {"m { description \"a }", "1:17: error: this quote is not closed on its line"},
    {"m\n{\ndiffusemap a", "2:1: error: this '{' is not closed"},
    {"m {\n{ map a\ncolored\n{ map b }\n}",
     "2:1: error: this stage is not closed before the next '{'"},
    {"m { } }", "1:7: error: expected a material or a table, not '}'"},
    {"{ { map a } }", "1:1: error: expected a material or a table, not '{'"},
    {"m\ndiffusemap a\n{ map b }\n}", "1:1: error: expected '{' after the name 'm'"},
    {"table t { { 1, 2, } }", "1:19: error: expected a number, not '}'"},
    {"table t { { 1 2 } }", "1:15: error: expected ',' or '}', not '2'"},
    {"table t { snapp { 1 } }", "1:11: error: unknown table option 'snapp'; did you mean 'snap'?"},
    {"table t { { 1, 2 }", "1:9: error: this '{' is not closed"},
    {"m { mikktspace }", "1:5: warning: 'mikktspace' belongs to another engine, and is ignored"},
    {"m { deform eyeball }", "1:12: warning: 'eyeBall' is not drawn by Quench, and is ignored"},
    {"m { { program a } }",
     "1:7: warning: 'program' is not drawn by Quench, so its stage is left out"},
    {"m { rmaomap combineRgba(a, b, _white) }",
     "1:13: warning: 'combineRgba' belongs to another engine, so its stage is left out"},
    {"m { { rgb 1 } }", "1:5: warning: this stage has no map, and shows _default"},
    {"m { bumpmap _flta }", "1:13: warning: unknown special image '_flta'; did you mean '_flat'?"},
};

static bool good_is_whole(const mtr_library *library)
{
    const mtr_material *good = mtr_find(library, "good");
    return good && !(good->flags & MTR_BROKEN) && good->group_count == 1;
}

TEST(each_mistake_gets_one_message_and_spoils_nothing_else)
{
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        char *text = mem_printf("%s" GOOD, mistakes[i].text);
        char *expected = mem_printf("t.mtr:%s\n", mistakes[i].message);
        CHECK_THAT(good_is_whole(load_text(text)), "spoiled by %s", mistakes[i].text);
        CHECK_TEXT(loaded_messages(), expected);
        free(text);
        free(expected);
    }
}

TEST(a_broken_material_shows_the_default_image)
{
    const mtr_material *m = mtr_find(load_text("m { twoSided bumpmap a { red time * ! } }"), "m");
    REQUIRE(m && m->flags == MTR_BROKEN && m->ambient.count == 1);
    CHECK(m->ambient.items->image->kind == MTR_IMAGE_DEFAULT);
    CHECK(!m->group_count && !m->program.operation_count && m->sides == MTR_FRONT_SIDED);
}

TEST(text_that_cannot_be_read_is_named)
{
    CHECK(good_is_whole(load_text(GOOD "/* open")));
    CHECK_TEXT(loaded_messages(), "t.mtr:6:1: error: this comment is not closed\n");
    load_bytes("\xff\xfem\0{\0}\0", 8);
    CHECK_TEXT(loaded_messages(), "t.mtr:1:1: error: this file is in UTF-16; save it as UTF-8\n");
    CHECK_EQUAL(load_bytes("m {}\0n {}", 9)->material_count, 1);
    CHECK_CONTAINS(loaded_messages(), "t.mtr:1:5: warning: a NUL byte");
}

typedef struct repetition {
    const char *start, *before, *middle, *after, *end;
} repetition;

static const mtr_library *load_repeated(repetition parts, size_t count)
{
    writer text = {0};
    write_text(&text, "%s", parts.start);
    for (size_t i = 0; i < count; i++)
        write_bytes(&text, parts.before, strlen(parts.before));
    write_text(&text, "%s", parts.middle);
    for (size_t i = 0; i < count; i++)
        write_bytes(&text, parts.after, strlen(parts.after));
    write_text(&text, "%s" GOOD, parts.end);
    const mtr_library *library = load_bytes(text.items, text.count);
    array_free(&text);
    return library;
}

TEST(limits_are_exact)
{
    static const struct {
        repetition parts;
        size_t most;
        const char *message;
    } limits[] = {
        {{"m {", "bumpmap a ", "", "", "}"}, MTR_MAX_STAGES, "at most 256 stages"},
        {{"m {{ map a red ", "(", "1", ")", "}}"}, MTR_MAX_NESTING - 1, "more than 64 deep"},
        {{"m { bumpmap ", "makeAlpha(", "a", ")", "}"}, MTR_MAX_NESTING - 1, "more than 64 deep"},
        {{"", "a", "", "", " {}"}, MTR_MAX_NAME, "at most 255 characters"},
        {{"table t {{", "1,", "1", "", "}}"}, MTR_MAX_TABLE_VALUES - 1, "at most 65536 values"},
        {{"m {{ map a red time", "+time", "", "", "}}"},
         MTR_MAX_REGISTERS - MTR_FIXED_REGISTERS,
         "constants and operations"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        load_repeated(limits[i].parts, limits[i].most);
        CHECK_TEXT(loaded_messages(), "");
        const mtr_library *library = load_repeated(limits[i].parts, limits[i].most + 1);
        CHECK_CONTAINS(loaded_messages(), limits[i].message);
        CHECK(library->messages.count == 1 && good_is_whole(library));
    }
}

TEST(floods_are_cut_short)
{
    const mtr_library *library =
        load_repeated((repetition){"", "m{}", "", "", ""}, MTR_MAX_DECLARATIONS);
    CHECK_EQUAL(library->material_count, MTR_MAX_DECLARATIONS);
    CHECK_EQUAL(library->message_counts[MTR_WARNING], MTR_MAX_DECLARATIONS - 1);
    CHECK_EQUAL(library->messages.count, MTR_MAX_MESSAGES + 1);
    CHECK_CONTAINS(loaded_messages(), "error: there may be at most 200000 materials and tables");

    char *large = mem_new(char, MTR_MAX_FILE_SIZE + 1);
    load_bytes(large, MTR_MAX_FILE_SIZE + 1);
    free(large);
    CHECK_TEXT(loaded_messages(), "t.mtr:1:1: error: a file may have at most 16 MiB\n");
}

TEST(damage_inside_one_material_leaves_the_next_whole)
{
    static const char original[] =
        "m {\n sort decal deform turbulent sinTable 1 2 3\n bumpmap add(a, heightmap(b, 2))\n"
        " { if (parm4 > 0) blend gl_one, gl_one map \"c\" rotate max(time, 1) }\n"
        " decalInfo 1 2 (1 2 3 4) (5 6 7 8)\n { blend parallaxmap map d min -1 }\n}\n" GOOD;
    static const char noise[] = "{}()[],\"-+ \n0a\xff";
    rng random = {3};
    for (int round = 0; round < 3000; round++) {
        char text[sizeof original];
        memcpy(text, original, sizeof text);
        for (int i = 0; i <= round % 3; i++) {
            const size_t at = 3 + rng_next(&random) % (sizeof original - sizeof GOOD - 3);
            text[at] = noise[rng_next(&random) % (sizeof noise - 1)];
        }
        REQUIRE_THAT(good_is_whole(load_text(text)), "spoiled by %s", text);
        load_bytes(text, rng_next(&random) % sizeof text);
    }
}
