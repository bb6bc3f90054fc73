/* From the text of a script to bytecode. */
#ifndef GW_COMPILER_H
#define GW_COMPILER_H
#include "script/compile/scope.h"
#include "script/compile/syntax.h"

typedef struct {
  gw_scope *scope;
  uint32_t model; /* GW_NONE makes plain names global. */
  gw_script_kind kind;
  gw_dialect dialect;
  const gw_table *fields; /* That are variables of their own; may be NULL. */
  gw_arena *code, *constants;
  gw_arena *scratch; /* Of the syntax tree. */

  /* The results. */
  gw_syntax syntax;
  gw_chunk *chunks; /* Of the top level, then of each function. */
} gw_compilation;

/* Borrows `text`, and declares its functions in the scope unless it fails. */
bool gw_script_compile(gw_compilation *job, const char *text, gw_error *err);

/* For gw_script_compile. Only a guard's top level, and a function, give a value. */
gw_chunk gw_routine_compile(const gw_compilation *job, gw_script_source *source,
                            const gw_routine *routine);
#endif
