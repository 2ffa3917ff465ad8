/* Files that were written for other games. */
#include <stdio.h>

#include "testsuite/material/loading.h"

/* Their true mistakes. Any other file must have no error. */
static const struct {
    const char *file, *cause;
    size_t errors;
} faulty[] = {
    /* They use tables that their games declare elsewhere. */
    {"bfg-vr/vr.mtr", "unknown table", 14},
    {"darkradiant/null_byte_at_the_end.mtr", "unknown table", 1},
    /* `deform turbulent T a (b) -c` has two expressions, not three. */
    {"darkradiant/exporttest.mtr", "expected an expression", 1},
    /* The same, and two indices that are out of range on purpose. */
    {"darkradiant/parsertest.mtr", "expected", 3},
};

static void read_corpus_file(writer *text, const char *name)
{
    char *relative = mem_printf("corpus/mtr/%s", name);
    FILE *file = fopen(test_data(relative), "rb");
    free(relative);
    REQUIRE_THAT(file, "cannot open %s", name);
    text->count = 0;
    for (int c; (c = getc(file)) != EOF;)
        write_u8(text, (uint32_t)c);
    fclose(file);
}

static void check_errors(const mtr_library *library, const char *name)
{
    size_t expected = 0;
    for (size_t i = 0; i < COUNT_OF(faulty); i++) {
        if (strcmp(faulty[i].file, name) != 0)
            continue;
        expected = faulty[i].errors;
        ARRAY_EACH (message, &library->messages)
            if (message->severity == MTR_ERROR)
                CHECK_CONTAINS(message->text, faulty[i].cause);
    }
    CHECK_THAT(library->message_counts[MTR_ERROR] == expected, "%s: %s", name, loaded_messages());
}

TEST(real_files_give_their_counts)
{
    FILE *counts = fopen(test_data("corpus/mtr/counts.tsv"), "r");
    REQUIRE(counts);
    writer text = {0};
    size_t rows = 0;
    for (char line[1024]; fgets(line, sizeof line, counts);) {
        if (!rows++)
            continue;
        char *rest = line;
        const char *name = strsep(&rest, "\t");
        REQUIRE(rest);
        const size_t materials = strtoul(rest, &rest, 10), tables = strtoul(rest, NULL, 10);
        read_corpus_file(&text, name);
        const mtr_library *library = load_bytes(text.items, text.count);
        CHECK_THAT(library->material_count == materials && library->table_count == tables,
                   "%s has %zu materials and %zu tables", name, library->material_count,
                   library->table_count);
        check_errors(library, name);
    }
    CHECK(rows > 1);
    array_free(&text);
    fclose(counts);
}
