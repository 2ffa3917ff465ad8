#include "testsuite/support/test.h"

#include <CUnit/Basic.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_CASES = 1024, EXIT_SKIPPED = 77 };

static struct {
    char name[160];
    void (*run)(void);
} cases[MAX_CASES];
static unsigned case_count, skipped;
static jmp_buf case_end;
static void (*after_each)(void);

void test_register(const char *file, const char *name, void (*run)(void))
{
    if (case_count == MAX_CASES)
        abort();
    const char *stem = strrchr(file, '/') + 1;
    snprintf(cases[case_count].name, sizeof cases->name, "%.*s/%s", (int)strcspn(stem, "."), stem,
             name);
    cases[case_count++].run = run;
}

bool test_check(bool passed, const char *file, int line, const char *format, ...)
{
    char message[1024] = "";
    if (!passed) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
    }
    return CU_assertImplementation(passed, (unsigned)line, message, file, "", CU_FALSE);
}

bool test_near(double actual, double expected, double tolerance, const char *what, const char *file,
               int line)
{
    return test_check(fabs(actual - expected) <= tolerance, file, line,
                      "%s is %.9g, not %.9g within %g", what, actual, expected, tolerance);
}

bool test_text(const char *actual, const char *expected, bool whole, const char *file, int line)
{
    const bool passed =
        actual && (whole ? strcmp(actual, expected) == 0 : strstr(actual, expected) != NULL);
    return test_check(passed, file, line, "expected \"%s\" %s \"%s\"", expected,
                      whole ? "but got" : "in", actual ? actual : "(null)");
}

void test_abandon(void)
{
    longjmp(case_end, 1);
}

void test_skip(const char *reason)
{
    printf("skipped (%s) ... ", reason);
    skipped++;
    test_abandon();
}

void test_after_each(void (*tidy)(void))
{
    after_each = tidy;
}

const char *test_data(const char *relative)
{
    static char path[PATH_MAX];
    const char *folder = getenv("QUENCH_TEST_DATA");
    if (!folder || !*folder)
        test_skip("QUENCH_TEST_DATA is not set");
    snprintf(path, sizeof path, "%s/%s", folder, relative);
    return path;
}

static void run_current_case(void)
{
    for (unsigned i = 0; i < case_count; i++)
        if (strcmp(cases[i].name, CU_get_current_test()->pName) == 0) {
            void (*volatile run)(void) = cases[i].run;
            if (setjmp(case_end) == 0)
                run();
            if (after_each)
                after_each();
            return;
        }
}

static bool selected(const char *name, int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (strstr(name, argv[i]))
            return true;
    return argc == 1;
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    if (CU_initialize_registry() != CUE_SUCCESS)
        return EXIT_FAILURE;
    CU_pSuite suite = CU_add_suite(argv[0], NULL, NULL);
    for (unsigned i = 0; i < case_count; i++)
        if (selected(cases[i].name, argc, argv))
            CU_add_test(suite, cases[i].name, run_current_case);
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_basic_run_tests();

    const unsigned failed = CU_get_number_of_tests_failed();
    const unsigned passed = CU_get_number_of_tests_run() - failed - skipped;
    CU_cleanup_registry();
    printf("cases: %u passed, %u failed, %u skipped\n", passed, failed, skipped);
    if (failed || (!passed && !skipped))
        return EXIT_FAILURE;
    return passed ? EXIT_SUCCESS : EXIT_SKIPPED;
}
