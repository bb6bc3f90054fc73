#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script/run/unicode.h"

const fuzz_target *const fuzz_targets[] = {&fuzz_script, &fuzz_generator, &fuzz_label, &fuzz_model,
                                           &fuzz_calls,  &fuzz_http,      &fuzz_reply, NULL};

bool fuzz_run(const fuzz_target *target, const void *bytes, size_t size) {
  gw_arena arena = {0}, *before = gw_json_use(&arena);
  bool accepted = target->run(&arena, gw_copy_span(&arena, bytes, size), size);
  gw_json_use(before);
  gw_arena_free(&arena);
  return accepted;
}

void fuzz_abort(const char *condition, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "broken promise: %s\n", condition);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  abort();
}

bool is_utf8(const char *text) { return gw_unicode_valid(text, strlen(text)) == strlen(text); }

bool refused(const gw_error *err, const char *input) {
  PROMISE(*err->message && err->code != GW_INTERNAL, "%s", err->message);
  PROMISE(is_utf8(err->message) || !is_utf8(input), "%s", err->message);
  return false;
}
