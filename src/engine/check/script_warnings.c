#include "engine/check/script_warnings.h"

#include <string.h>

#include "engine/graph/explain.h"
#include "graphwalker/differences.h"
#include "graphwalker/validate.h"

/* Those of one model, each with its element, or with GW_NONE if it is the model's own. */
typedef struct {
  const gw_notes *notes;
  gw_arena *scratch;
  bool *reported;          /* By slot. */
  const char *global_data; /* Or NULL. */
  uint32_t model;
  gw_scripts scripts;
  gw_indexes owners;
} review;

static void warn(const review *r, uint32_t index, const char *message) {
  uint32_t owner = r->owners.items[index];
  if (owner == GW_NONE)
    gw_note_model(r->notes, GW_WARNING, r->model, "%s", message);
  else
    gw_note_element(r->notes, GW_WARNING, owner, "%s", message);
}
#define WARN(r, index, ...) warn(r, index, gw_format((r)->scratch, __VA_ARGS__))

static void add(review *r, uint32_t owner, const gw_script *script) {
  if (!script) return;
  GW_PUSH(r->scratch, &r->scripts, script);
  GW_PUSH(r->scratch, &r->owners, owner);
}

static void add_all(review *r, uint32_t owner, gw_scripts scripts) {
  for (uint32_t i = 0; i < scripts.count; i++) add(r, owner, scripts.items[i]);
}

bool gw_is_set_by_script(const gw_program *program, uint32_t slot) {
  const gw_slot_facts *facts = gw_slot_describe(program, slot);
  return facts->initialised || facts->is_parameter ||
         (facts->global_slot != GW_NONE && gw_is_set_by_script(program, facts->global_slot));
}

static void check_reads(const review *r, uint32_t index, gw_indexes reads) {
  const gw_program *program = r->notes->graph->program;
  GW_EACH (slot, reads) {
    if (r->reported[slot] || gw_is_set_by_script(program, slot) ||
        gw_is_fallback(program, reads, slot))
      continue;
    const gw_slot_facts *variable = gw_slot_describe(program, slot);
    r->reported[slot] = true;
    if (r->global_data && strstr(r->global_data, variable->name)) continue;
    WARN(r, index,
         "it reads %s%s, which no action sets%s; set it in the model's actions, unless the client "
         "will",
         variable->model == GW_NONE ? "global." : "", variable->name,
         variable->set_by_action ? " to a first value" : "");
  }
}

/* Any other script that needs an undefined function makes the model invalid. */
static void check_calls(const review *r, uint32_t index, const gw_script_facts *facts,
                        bool is_action) {
  const char *missing = facts->undefined_function;
  if (missing ? !is_action : !facts->client_function) return;
  WARN(r, index, "its %s calls %s(), which no script defines; %s%s",
       is_action ? "action" : "script", missing ? missing : facts->client_function,
       missing ? "define it, or the step will fail"
               : "it does nothing here, and is the client's to perform",
       facts->near_function ? gw_format(r->scratch, ". Did you mean %s()?", facts->near_function)
                            : "");
}

static void check_script(const review *r, uint32_t index) {
  const gw_script_facts *facts = gw_script_describe(r->scripts.items[index]);
  if (facts->assigns_in_guard)
    WARN(r, index, "its guard `%s` assigns, which is discarded; to compare, write ==",
         gw_excerpt(r->scratch, facts->source));
  if (facts->divides_integers)
    WARN(r, index,
         "`%s` may divide integers, which drops the fraction; to keep it, divide by a decimal such "
         "as 2.0",
         gw_excerpt(r->scratch, facts->source));
  if (facts->edited_copy)
    WARN(r, index,
         "`%s` changes `%s`, which in Rhai is a copy, and nothing reads that again; write to the "
         "variable itself, as in items[i].n, or set \"dialect\": \"javascript\"",
         gw_excerpt(r->scratch, facts->source), facts->edited_copy);
  check_calls(r, index, facts, facts->kind == GW_ACTION || facts->kind == GW_SETUP);
  if (r->owners.items[index] != GW_NONE) check_reads(r, index, facts->reads);
}

static void check_inferred_dialect(const review *r) {
  const char **differences = gw_dialect_differences(r->scripts, r->scratch);
  for (uint32_t i = 0; i < r->scripts.count; i++)
    if (differences[i])
      WARN(r, i,
           "`%s` is taken for JavaScript, so %s; set \"dialect\" to \"javascript\" to agree, or to "
           "\"rhai\" for that meaning",
           gw_excerpt(r->scratch, gw_script_describe(r->scripts.items[i])->source), differences[i]);
}

void gw_analyse_scripts(const gw_graph *graph, const gw_document *written, const char *global_data,
                        gw_arena *arena, gw_findings *findings) {
  const gw_notes notes = {graph, arena, findings};
  gw_arena scratch = {0};
  bool *reported = GW_NEW(&scratch, bool, gw_program_slot_count(graph->program));
  for (uint32_t m = 0; m < graph->model_count; m++) {
    const gw_graph_model *model = &graph->models[m];
    review r = {.notes = &notes,
                .global_data = global_data,
                .scratch = &scratch,
                .reported = reported,
                .model = m};
    add_all(&r, GW_NONE, model->setup);
    for (uint32_t i = model->first_vertex; i < model->end; i++) {
      add(&r, i, graph->elements[i].guard);
      add_all(&r, i, graph->elements[i].actions);
      add(&r, i, graph->elements[i].expect);
    }
    add_all(&r, GW_NONE, model->invariants);
    for (uint32_t i = 0; i < r.scripts.count; i++) check_script(&r, i);
    if (r.scripts.count && model->written->dialect == GW_JAVASCRIPT &&
        !written->models.items[m].has_dialect)
      check_inferred_dialect(&r);
  }
  gw_arena_free(&scratch);
}
