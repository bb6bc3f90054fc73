/* Scripts with a single fault. A mutant is its original with a patch, which a run applies. */
#include "script/facts/program.h"

typedef struct {
  const gw_script *original;
  gw_arena *arena;
  gw_mutants found;
  uint32_t most;
} lister;

static void add(lister *l, gw_mutation mutation, gw_patch patch, const char *function,
                const char *description) {
  if (l->found.count == l->most) return;
  gw_script *script = gw_copy(l->arena, l->original, sizeof *script);
  script->patch = gw_copy(l->arena, &patch, sizeof patch);
  script->shortcut.count = 0;
  if (function) description = gw_format(l->arena, "%s in function '%s'", description, function);
  GW_PUSH(l->arena, &l->found, (gw_mutant){mutation, description, script});
}

/* A call of a built-in function, or of the client's, changes nothing. */
static bool may_change_data(const gw_chunk *chunk, gw_extent code) {
  const gw_instruction *first = &chunk->code[code.start];
  return code.start < code.end && (first->op != OP_SKIP_CALL || first->function->body);
}

static void add_site(lister *l, const gw_chunk *chunk, const char *function, gw_fault_site site) {
  const char *text = gw_format(l->arena, "%.*s", GW_QUOTE(chunk->source, site.text));
  if (site.compares) {
    uint32_t at = site.code.end - 1;
    for (int off = 1; off >= -1; off -= 2)
      add(l, GW_OFF_BY_ONE,
          (gw_patch){chunk, at, {.op = OP_COMPARE_OFF, .count = chunk->code[at].op, .bits = off}},
          function, gw_format(l->arena, "'%s' is '%s %c 1'", text, text, off > 0 ? '+' : '-'));
  } else if (gw_kind_is_action(l->original->facts.kind) && may_change_data(chunk, site.code)) {
    add(l, GW_STATEMENT_LEFT_OUT,
        (gw_patch){chunk, site.code.start, {.op = OP_JUMP, .operand = site.code.end}}, function,
        gw_format(l->arena, "'%s' is left out", text));
  }
}

gw_mutants gw_script_mutants(const gw_script *script, uint32_t most, gw_arena *arena) {
  lister l = {.original = script, .arena = arena, .most = most};
  if (script->facts.left_to_client) return l.found;
  gw_arena scratch = {0};
  gw_table seen = {.arena = &scratch};
  GW_LIST(gw_function) reached = {0};
  GW_PUSH(&scratch, &reached, (gw_function){.body = script->chunks});
  for (uint32_t i = 0; i < reached.count && l.found.count < most; i++) {
    const gw_chunk *chunk = reached.items[i].body;
    for (uint32_t k = 0; k < chunk->fault_site_count && l.found.count < most; k++)
      add_site(&l, chunk, reached.items[i].name, chunk->fault_sites[k]);
    for (const gw_call_summary *call = chunk->summary->calls; call; call = call->next)
      if (call->function->body && gw_table_add(&seen, 0, call->function->name) + 1 == reached.count)
        GW_PUSH(&scratch, &reached, *call->function);
  }
  gw_arena_free(&scratch);
  return l.found;
}
