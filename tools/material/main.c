/* quench-material: checks and explains .mtr files. */
#include "config.h"

#include <stdio.h>

#include "tools/material/explain.h"
#include "tools/material/files.h"

enum { EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: quench-material check PATH...\n"
    "       quench-material explain FILE NAME\n"
    "\n"
    "  check      reports the mistakes in .mtr files, or in folders of them\n"
    "  explain    prints a material's interaction groups and ambient stages; FILE may be a\n"
    "             folder, for a material whose tables are in other files\n"
    "  --help     prints this text\n"
    "  --version  prints the version\n"
    "\n"
    "The exit status is 1 after an error in the files, and 2 after one in the command.\n";

static void print_messages(const mtr_library *library, FILE *stream, bool with_warnings)
{
    writer text = {0};
    ARRAY_EACH (message, &library->messages)
        if (with_warnings || message->severity == MTR_ERROR)
            mtr_write_message(&text, message);
    fputs(writer_text(&text), stream);
    array_free(&text);
}

static int check(char *const *paths, size_t count)
{
    size_t unread;
    mtr_library *library = files_load(paths, count, &unread);
    const size_t errors = library->message_counts[MTR_ERROR];
    const size_t warnings = library->message_counts[MTR_WARNING];
    print_messages(library, stdout, true);
    if (errors + warnings > library->messages.count)
        printf("%zu more messages are not shown\n", errors + warnings - library->messages.count);
    printf("%zu materials, %zu tables, %zu errors, %zu warnings\n", library->material_count,
           library->table_count, errors + unread, warnings);
    mtr_library_destroy(library);
    return errors + unread ? EXIT_FAILURE : EXIT_SUCCESS;
}

static void report_missing(const mtr_library *library, const char *path, const char *name)
{
    mtr_guess guess = {.word = name, .length = strlen(name)};
    mtr_guess_consider_all(&guess, &library->materials);
    fprintf(stderr, "%s: error: no material is named '%s'", path, name);
    if (guess.best)
        fprintf(stderr, "; did you mean '%s'?", guess.best);
    fprintf(stderr, "\n");
}

static int explain(char *path, const char *name)
{
    size_t unread;
    mtr_library *library = files_load(&path, 1, &unread);
    const mtr_material *material = mtr_find(library, name);
    const bool sound = material && !(material->flags & MTR_BROKEN);
    if (sound)
        explain_material(material);
    else
        print_messages(library, stderr, false);
    if (!material && !unread)
        report_missing(library, path, name);
    mtr_library_destroy(library);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(char **words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0)
            return fputs(usage, stdout) < 0;
        if (strcmp(words[i], "--version") == 0)
            return puts("quench-material " PACKAGE_VERSION) < 0;
        if (*words[i] == '-') {
            fprintf(stderr, "quench-material: unknown option '%s'; try --help\n", words[i]);
            return EXIT_USAGE;
        }
    }
    if (count > 1 && strcmp(words[0], "check") == 0)
        return check(words + 1, count - 1);
    if (count == 3 && strcmp(words[0], "explain") == 0)
        return explain(words[1], words[2]);
    fputs(usage, stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    const int status = run(argv + 1, argc > 0 ? (size_t)argc - 1 : 0);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    perror("quench-material: cannot write the output");
    return EXIT_FAILURE;
}
