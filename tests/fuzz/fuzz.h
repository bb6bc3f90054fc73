/* Fuzz targets. Each takes any text, and aborts if the product breaks a promise on it.
 *
 * `contrib/dev fuzz` runs them under libFuzzer. `make check` runs them on the files of inputs/, so
 * a find becomes a test by being saved there. */
#ifndef GW_FUZZ_H
#define GW_FUZZ_H
#include "graphwalker/graph.h"
#include "graphwalker/json.h"

typedef struct {
  const char *name; /* Also of its folder in inputs/ and its dictionary in words/. */
  /* `text` has a NUL after `size` bytes. `arena` is that of gw_json_use. Returns whether the input
   * was accepted and run, rather than refused. */
  bool (*run)(gw_arena *arena, const char *text, size_t size);
  bool takes_json;
} fuzz_target;

extern const fuzz_target fuzz_script, fuzz_generator, fuzz_label, fuzz_model, fuzz_calls, fuzz_http,
    fuzz_reply;
extern const fuzz_target *const fuzz_targets[]; /* Ends with NULL. */

bool fuzz_run(const fuzz_target *target, const void *bytes, size_t size);

#define PROMISE(condition, ...) ((condition) ? (void)0 : fuzz_abort(#condition, __VA_ARGS__))
_Noreturn void fuzz_abort(const char *condition, const char *format, ...) GW_PRINTF(2, 3);

bool is_utf8(const char *text);
/* Checks that there is a message, which is UTF-8 if `input` is. Always false. */
bool refused(const gw_error *err, const char *input);

/* Checks that the document's JSON reads back as the same document. */
void check_round_trip(gw_arena *arena, const gw_document *document);
/* Takes some steps with `generator`, or if that is NULL the models' own. Checks that they are
 * legal, and that a walk restored from the saved state goes on in the same way. */
bool check_walk(gw_arena *arena, const gw_graph *graph, const char *generator);
#endif
