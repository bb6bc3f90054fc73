/* Runs the passes over one script, and declares its functions. */
#include "script/compile/compiler.h"

#include <string.h>

#include "script/compile/fields.h"

static bool says_the_same(const char *a_text, gw_extent a, const char *b_text, gw_extent b) {
  return a.end - a.start == b.end - b.start &&
         !memcmp(a_text + a.start, b_text + b.start, a.end - a.start);
}

/* Calls are bound before anything runs, so a name can have only one meaning in a model. A script
 * from the client may hide the model's function, for its own calls. */
static void check_declarations(gw_compilation *job, gw_script_source *source) {
  gw_table seen = {.arena = job->scratch};
  for (uint32_t i = 0; i < job->syntax.functions.count; i++) {
    const gw_routine *routine = &job->syntax.functions.items[i];
    const gw_function *known =
        gw_scope_function(job->scope, job->model, job->dialect, routine->name);
    bool differs =
        known->body && !job->scope->parent &&
        !says_the_same(known->body->source, known->declaration, source->text, routine->span);
    if (differs || gw_table_add(&seen, 0, routine->name) != i)
      gw_source_fail(source, routine->span.start,
                     "the model already has a function '%s'; give this one another name",
                     routine->name);
  }
}

static void declare_functions(gw_compilation *job) {
  for (uint32_t i = 0; i < job->syntax.functions.count; i++) {
    const gw_routine *routine = &job->syntax.functions.items[i];
    gw_function *function = gw_scope_function(job->scope, job->model, job->dialect, routine->name);
    function->body = &job->chunks[1 + i];
    function->declaration = routine->span;
  }
}

static void split_fields(const gw_compilation *job) {
  gw_split_tree(job->scratch, job->syntax.main.body, job->fields, job->model);
  for (uint32_t i = 0; i < job->syntax.functions.count; i++)
    gw_split_tree(job->scratch, job->syntax.functions.items[i].body, job->fields, job->model);
}

static void run_passes(gw_compilation *job, gw_script_source *source) {
  job->syntax = gw_syntax_parse(source, job->kind);
  if (job->fields) split_fields(job);
  check_declarations(job, source);
  job->chunks = GW_NEW(job->code, gw_chunk, 1 + (size_t)job->syntax.functions.count);
  job->chunks[0] = gw_routine_compile(job, source, &job->syntax.main);
  for (uint32_t i = 0; i < job->syntax.functions.count; i++)
    job->chunks[1 + i] = gw_routine_compile(job, source, &job->syntax.functions.items[i]);
  declare_functions(job);
}

bool gw_script_compile(gw_compilation *job, const char *text, gw_error *err) {
  gw_script_source source;
  source.text = text;
  source.dialect = job->dialect;
  source.scratch = job->scratch;
  source.err = err;
  if (setjmp(source.on_error)) return false;
  run_passes(job, &source);
  return true;
}
