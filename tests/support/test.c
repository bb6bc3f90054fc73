#include "support/test.h"

#include <CUnit/Basic.h>
#include <ftw.h>
#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "graphwalker/json.h"

typedef struct {
  const char *name;
  void (*run)(void);
} test_case;

static gw_arena lasting, per_test;
gw_arena *const test_arena = &per_test;
static GW_LIST(test_case) cases;
static jmp_buf end_of_test;
static char *scratch_folder;
static unsigned skipped;

void test_register(const char *name, void (*run)(void)) {
  GW_PUSH(&lasting, &cases, (test_case){name, run});
}

void test_pass(void) { CU_PASS("check"); }

void test_fail(const char *file, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = gw_vformat(test_arena, format, arguments);
  va_end(arguments);
  CU_assertImplementation(CU_FALSE, (unsigned)line, message, file, "", CU_FALSE);
}

void test_stop(void) { longjmp(end_of_test, 1); }

void test_skip(const char *why) {
  printf("skipped %s: %s\n", CU_get_current_test()->pName, why);
  skipped++;
  test_stop();
}

void test_numbers(const char *file, int line, const char *what, int64_t actual, int64_t expected) {
  if (actual == expected)
    test_pass();
  else
    test_fail(file, line, "%s is %" PRId64 ", not %" PRId64, what, actual, expected);
}

void test_texts(const char *file, int line, const char *actual, const char *expected, bool part) {
  if (actual && (part ? strstr(actual, expected) != NULL : !strcmp(actual, expected)))
    test_pass();
  else
    test_fail(file, line, "got \"%s\", expected %s\"%s\"", actual ? actual : "(null)",
              part ? "it to contain " : "", expected);
}

const char *test_source_path(const char *relative) {
  return gw_format(test_arena, "%s/%s", SOURCE_FOLDER, relative);
}

const char *test_build_path(const char *relative) {
  return gw_format(test_arena, "%s/%s", BUILD_FOLDER, relative);
}

const char *test_shared_path(const char *relative) {
  const char *path = test_source_path(gw_format(test_arena, "../shared/%s", relative));
  if (access(path, R_OK)) test_skip(gw_format(test_arena, "../shared/%s is absent", relative));
  return path;
}

const char *test_scratch_path(const char *name) {
  if (!scratch_folder) {
    scratch_folder = gw_format(test_arena, "%s/scratch-XXXXXX", BUILD_FOLDER);
    REQUIRE(mkdtemp(scratch_folder));
  }
  return gw_format(test_arena, "%s/%s", scratch_folder, name);
}

const char *test_read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  REQUIRE_THAT(file, "cannot read %s", path);
  gw_text text = {.arena = test_arena};
  char chunk[BUFSIZ];
  for (size_t got; (got = fread(chunk, 1, sizeof chunk, file));)
    gw_text_add_bytes(&text, chunk, got);
  fclose(file);
  if (size) *size = text.length;
  return gw_text_string(&text);
}

void test_write_file(const char *path, const char *bytes, size_t size) {
  FILE *file = fopen(path, "wb");
  REQUIRE_THAT(file, "cannot write %s", path);
  size_t written = fwrite(bytes, 1, size, file);
  REQUIRE(fclose(file) == 0 && written == size);
}

unsigned test_rounds(unsigned usual, unsigned thorough) {
  return getenv("GW_TEST_LONG") ? thorough : usual;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
  (void)status, (void)type, (void)place;
  return remove(path);
}

static void run_current_case(void) {
  gw_json_use(test_arena);
  if (!setjmp(end_of_test))
    for (uint32_t i = 0; i < cases.count; i++)
      if (!strcmp(cases.items[i].name, CU_get_current_test()->pName)) cases.items[i].run();
  if (scratch_folder) nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  scratch_folder = NULL;
  gw_arena_free(test_arena);
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  if (CU_initialize_registry() != CUE_SUCCESS) return EXIT_FAILURE;
  CU_pSuite suite = CU_add_suite(argv[0], NULL, NULL);
  for (uint32_t i = 0; i < cases.count; i++)
    if (argc < 2 || strstr(cases.items[i].name, argv[1]))
      CU_add_test(suite, cases.items[i].name, run_current_case);
  CU_basic_run_tests();
  unsigned run = CU_get_number_of_tests_run(), failed = CU_get_number_of_tests_failed();
  CU_cleanup_registry();
  printf("%u passed, %u failed, %u skipped\n", run - failed - skipped, failed, skipped);
  return failed || !run ? EXIT_FAILURE : EXIT_SUCCESS;
}

unsigned count_of(const char *text, const char *part) {
  unsigned count = 0;
  for (size_t length = strlen(part); *text; text++)
    count += *text == *part && strncmp(text, part, length) == 0;
  return count;
}
