/* Runs each fuzz target on its stored inputs: the seeds, and what fuzzing has found. */
#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "support/test.h"

/* A seed that is refused would leave the code behind that refusal unfuzzed. */
TEST(every_seed_is_accepted_and_no_input_breaks_a_promise) {
  for (const fuzz_target *const *target = fuzz_targets; *target; target++) {
    const char *pattern = gw_format(test_arena, "tests/fuzz/inputs/%s/*", (*target)->name);
    glob_t files;
    REQUIRE_THAT(!glob(test_source_path(pattern), 0, NULL, &files), "nothing matches %s", pattern);
    for (size_t i = 0; i < files.gl_pathc; i++) {
      const char *path = files.gl_pathv[i];
      puts(path); /* A broken promise aborts. */
      size_t size;
      const char *text = test_read_file(path, &size);
      CHECK_THAT(fuzz_run(*target, text, size) || strstr(path, "/found-"), "%s is refused", path);
    }
    globfree(&files);
  }
}
