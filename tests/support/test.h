/* CUnit, with tests that register themselves and checks that show what they got.
 * A test program runs all its tests, or those whose names contain its argument. */
#ifndef GW_TEST_H
#define GW_TEST_H
#include <CUnit/CUnit.h>

#include "graphwalker/error.h"

#define TEST(name)                                                                               \
  static void name(void);                                                                        \
  __attribute__((constructor)) static void register_##name(void) { test_register(#name, name); } \
  static void name(void)

/* The message, in printf's format, is made only if the check fails. */
#define CHECK_THAT(condition, ...) \
  ((condition) ? test_pass() : test_fail(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)
#define CHECK_NUMBER(actual, expected) \
  test_numbers(__FILE__, __LINE__, #actual, (int64_t)(actual), (int64_t)(expected))
#define CHECK_TEXT(actual, expected) test_texts(__FILE__, __LINE__, actual, expected, false)
#define CHECK_CONTAINS(actual, part) test_texts(__FILE__, __LINE__, actual, part, true)
/* These end the test when they fail. */
#define REQUIRE_THAT(condition, ...) \
  ((condition) ? test_pass() : (test_fail(__FILE__, __LINE__, __VA_ARGS__), test_stop()))
#define REQUIRE(condition) REQUIRE_THAT(condition, "%s", #condition)

/* Freed after each test, and the arena of gw_json_use when each begins. */
extern gw_arena *const test_arena;

const char *test_source_path(const char *relative); /* In the source tree. */
const char *test_build_path(const char *relative);  /* In the build tree. */
const char *test_scratch_path(const char *name); /* In a folder that is emptied after the test. */
/* In the folder of models that is not part of the project; without it, skips the test. */
const char *test_shared_path(const char *relative);
const char *test_read_file(const char *path, size_t *size); /* `size` may be NULL. */
void test_write_file(const char *path, const char *bytes, size_t size);
unsigned count_of(const char *text, const char *part);
/* `usual`, or `thorough` when GW_TEST_LONG is set in the environment. */
unsigned test_rounds(unsigned usual, unsigned thorough);
_Noreturn void test_skip(const char *why);

void test_register(const char *name, void (*run)(void));
void test_pass(void);
void test_fail(const char *file, int line, const char *format, ...) GW_PRINTF(3, 4);
_Noreturn void test_stop(void);
void test_numbers(const char *file, int line, const char *what, int64_t actual, int64_t expected);
void test_texts(const char *file, int line, const char *actual, const char *expected, bool part);
#endif
