/* Which dialect a script is written in, by its tokens. */
#include <string.h>

#include "script/compile/lexer.h"

static bool is_one_of(const gw_lexer *lexer, const char *const *words) {
  gw_extent span = lexer->token.span;
  for (; *words; words++)
    if (strlen(*words) == span.end - span.start &&
        !memcmp(*words, lexer->source->text + span.start, span.end - span.start))
      return true;
  return false;
}

static void scan(gw_script_source *source, volatile unsigned *found) {
  for (gw_lexer lexer = gw_lexer_start(source); lexer.token.kind != T_END;
       gw_lexer_advance(&lexer)) {
    if (is_one_of(&lexer, (const char *[]){"#{", "fn", "..", "..=", NULL}))
      *found |= GW_RHAI_SPELLING;
    if (is_one_of(&lexer, (const char *[]){"Math", "===", "=>", "function", "var", "new", "length",
                                           "?", NULL}))
      *found |= GW_JAVASCRIPT_SPELLING;
  }
}

unsigned gw_script_spellings(const char *source) {
  gw_arena scratch = {0};
  gw_error err;
  gw_script_source script = {.text = source, .scratch = &scratch, .err = &err};
  volatile unsigned found = 0;
  if (!setjmp(script.on_error)) scan(&script, &found);
  gw_arena_free(&scratch);
  return found;
}
