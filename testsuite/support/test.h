/* CUnit cases that register themselves, and the main function of every test program.
 *
 * Arguments select the cases whose "file/name" contains one of them. The exit status is 77, which
 * automake reads as "skipped", if every case was. */
#ifndef TESTSUITE_TEST_H
#define TESTSUITE_TEST_H

#include <CUnit/CUnit.h>
#include <stdbool.h>
#include <stdlib.h>

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        test_register(__FILE__, #name, name);                                                      \
    }                                                                                              \
    static void name(void)

/* The message is printf's. Gives the condition back. */
#define CHECK_THAT(condition, ...) test_check(condition, __FILE__, __LINE__, __VA_ARGS__)
#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)
#define CHECK_EQUAL(actual, expected) CHECK_NEAR(actual, expected, 0)
#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    test_near((double)(actual), (double)(expected), tolerance, #actual, __FILE__, __LINE__)
#define CHECK_TEXT(actual, expected) test_text(actual, expected, true, __FILE__, __LINE__)
#define CHECK_CONTAINS(actual, part) test_text(actual, part, false, __FILE__, __LINE__)
/* Ends the case if it fails. */
#define REQUIRE_THAT(condition, ...)                                                               \
    ((condition) ? (void)CHECK(true) : (CHECK_THAT(false, __VA_ARGS__), test_abandon()))
#define REQUIRE(condition) REQUIRE_THAT(condition, "%s", #condition)

void test_register(const char *file, const char *name, void (*run)(void));
bool test_check(bool passed, const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool test_near(double actual, double expected, double tolerance, const char *what, const char *file,
               int line);
bool test_text(const char *actual, const char *expected, bool whole, const char *file, int line);
_Noreturn void test_abandon(void);
/* Ends the case, and says why it did not run. */
_Noreturn void test_skip(const char *reason);

/* Runs after each case from now on, however the case ends. Its checks count towards the case. */
void test_after_each(void (*tidy)(void));

/* The path of a file under QUENCH_TEST_DATA, until the next call; skips the case if that is not
 * set. */
const char *test_data(const char *relative);

#endif
