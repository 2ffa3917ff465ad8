/* quench-material, as a user runs it. */
#include "config.h"

#include <stdio.h>
#include <sys/wait.h>

#include "base/bytes.h"
#include "testsuite/support/test.h"

static char output[4096];

/* Runs in a scratch folder of a few files, and gives the exit status. */
static int run_tool(const char *arguments)
{
    char *script = mem_printf(
        "d=$(mktemp -d) && trap 'rm -r \"$d\"' EXIT && cd \"$d\" && mkdir -p mod/sub && "
        "echo 'wall { diffusemap a specularmap b bumpmap c bumpmap d diffusemap e mikktspace"
        " { if time blend add map scale(f, 1, 2, 3, 4) } { program g } }' >mod/a.mtr && "
        "echo 'lamp { { map h rgb pulse[time] } }' >mod/b.mtr && "
        "echo 'table pulse { { 0, 1 } }' >mod/sub/C.MTR && echo '}' >mod/notes.txt && "
        "quench-material %s 2>&1",
        arguments);
    FILE *pipe = popen(script, "r");
    free(script);
    REQUIRE(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    const int status = pclose(pipe);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

TEST(check_reads_a_folder_and_passes_with_warnings)
{
    CHECK_EQUAL(run_tool("check mod"), 0);
    CHECK_TEXT(output, "mod/a.mtr:1:68: warning: 'mikktspace' belongs to another engine, and is "
                       "ignored\n"
                       "mod/a.mtr:1:128: warning: 'program' is not drawn by Quench, so its stage "
                       "is left out\n"
                       "2 materials, 1 tables, 0 errors, 2 warnings\n");
}

TEST(check_fails_on_an_error_or_a_missing_file)
{
    CHECK_EQUAL(run_tool("check mod/b.mtr"), 1);
    CHECK_TEXT(output, "mod/b.mtr:1:20: error: unknown table 'pulse'\n"
                       "1 materials, 0 tables, 1 errors, 0 warnings\n");
    CHECK_EQUAL(run_tool("check mod/b.mtr mod/sub"), 0);
    CHECK_EQUAL(run_tool("check mod/notes.txt"), 1);
    CHECK_EQUAL(run_tool("check absent mod/sub"), 1);
    CHECK_TEXT(output, "absent: error: No such file or directory\n"
                       "0 materials, 1 tables, 1 errors, 0 warnings\n");
}

TEST(explain_prints_groups_and_ambient_stages)
{
    CHECK_EQUAL(run_tool("explain mod/a.mtr WALL"), 0);
    CHECK_TEXT(output, "material: wall\ncoverage: opaque\nsort: 0\n"
                       "groups: [DSB][BD]\n"
                       "ambient stages: 2\n"
                       "  1: blend gl_one, gl_one  map scale(f, 1, 2, 3, 4)  (conditional)\n"
                       "  2: left out\n");
    CHECK_EQUAL(run_tool("explain mod lamp"), 0);
    CHECK_CONTAINS(output, "groups: none\n");
}

TEST(explain_says_why_it_cannot)
{
    CHECK_EQUAL(run_tool("explain mod wal"), 1);
    CHECK_TEXT(output, "mod: error: no material is named 'wal'; did you mean 'wall'?\n");
    CHECK_EQUAL(run_tool("explain mod/b.mtr lamp"), 1);
    CHECK_CONTAINS(output, "unknown table 'pulse'");
}

TEST(the_command_line_is_checked)
{
    CHECK_EQUAL(run_tool("--version"), 0);
    CHECK_TEXT(output, "quench-material " PACKAGE_VERSION "\n");
    CHECK_EQUAL(run_tool("--help"), 0);
    CHECK_CONTAINS(output, "Usage:");
    static const char *const wrong[] = {"", "check", "explain mod", "draw mod", "check -x mod"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        CHECK_EQUAL(run_tool(wrong[i]), 2);
}
