#include "engine/graph/scripts.h"

#include <stdlib.h>
#include <string.h>

#include "engine/graph/domains.h"
#include "engine/graph/findings.h"
#include "engine/graph/groups.h"
#include "engine/graph/show.h"

/* Where a script stands. `element` is GW_NONE for one of the model itself. */
typedef struct {
  uint32_t model, element;
} owner;

typedef struct {
  gw_graph *graph;
  gw_arena *arena, *scratch;
  gw_notes notes;
  gw_table signature_keys;            /* By model. */
  GW_LIST(gw_signature *) signatures; /* By key; NULL for a faulty one. */
  uint32_t *declared_by;              /* By slot: the first edge that has it as a parameter. */
  uint32_t *bound_in;                 /* By slot: the latest element to be checked that has it. */
  bool *reported;                     /* By slot. */
} compiler;

static void note(compiler *c, owner at, const char *message) {
  if (at.element == GW_NONE)
    gw_note_model(&c->notes, GW_FATAL, at.model, "%s", message);
  else
    gw_note_element(&c->notes, GW_FATAL, at.element, "%s", message);
}

/* NULL for a blank or faulty script. */
static const gw_script *compile(compiler *c, owner at, gw_script_kind kind, const char *what,
                                const char *written) {
  const char *source = written ? gw_trim(c->arena, written) : "";
  if (!*source) return NULL;
  gw_error err;
  const gw_script *script = gw_program_add(c->graph->program, at.model, kind, source, &err);
  if (!script)
    note(c, at,
         gw_format(c->scratch, "%s `%s`: %s", what, gw_excerpt(c->scratch, source), err.message));
  return script;
}

static gw_scripts compile_all(compiler *c, owner at, gw_script_kind kind, const char *what,
                              gw_strings written) {
  if (!written.count) return (gw_scripts){0};
  gw_scripts scripts = {GW_NEW(c->arena, const gw_script *, written.count), 0, 0};
  for (uint32_t i = 0; i < written.count; i++) {
    const gw_script *script = compile(c, at, kind, what, written.items[i]);
    if (script) scripts.items[scripts.count++] = script;
  }
  return scripts;
}

static bool may_be_collection(const gw_graph_parameter *parameter) {
  for (uint32_t i = 0; i < parameter->values.count; i++)
    if (parameter->values.items[i].type >= GW_ARRAY) return true;
  return parameter->written.domain == GW_SCRIPTED_DOMAIN;
}

static gw_signature *new_signature(compiler *c, owner at, const char *text) {
  gw_parameters written;
  gw_error err;
  if (!gw_parameters_parse(c->arena, text, &written, &err)) {
    note(c, at, err.message);
    return NULL;
  }
  if (!written.count) return NULL;
  gw_signature *signature = GW_NEW(c->arena, gw_signature, 1);
  *signature = (gw_signature){.items = GW_NEW(c->arena, gw_graph_parameter, written.count),
                              .count = written.count,
                              .dialect = c->graph->models[at.model].written->dialect};
  for (uint32_t i = 0; i < written.count; i++) {
    gw_graph_parameter *parameter = &signature->items[i];
    const char *name = written.items[i].name;
    if (!gw_parameter_prepare(c->arena, written.items[i], signature->dialect, parameter, &err))
      note(c, at, gw_format(c->scratch, "parameter '%s': %s", name, err.message));
    parameter->slot = gw_program_add_parameter(c->graph->program, at.model, name);
    if (may_be_collection(parameter))
      gw_program_allow_collections(c->graph->program, parameter->slot);
    if (parameter->written.domain != GW_SCRIPTED_DOMAIN) continue;
    parameter->list =
        compile(c, at, GW_EXPRESSION, gw_format(c->scratch, "parameter '%s', list", name),
                parameter->written.script);
    signature->has_lists = true;
  }
  return signature;
}

static int in_order(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A text that is the same for the same parameters, in whatever order they were written. */
static const char *signature_key(gw_arena *arena, const char *text) {
  gw_error ignored;
  const cJSON *json = gw_json_parse(arena, text, strlen(text), &ignored);
  if (!cJSON_IsObject(json) || !json->child) return text;
  gw_strings members = {0};
  for (const cJSON *member = json->child; member; member = member->next)
    GW_PUSH(arena, &members,
            gw_format(arena, "%s:%s,", member->string, gw_json_text(arena, member)));
  qsort((void *)members.items, members.count, sizeof *members.items, in_order);
  gw_text key = {.arena = arena};
  for (uint32_t i = 0; i < members.count; i++) gw_text_add(&key, members.items[i]);
  return key.bytes;
}

/* The number of an edge's signature; GW_NONE if it has no parameters. */
static uint32_t compile_signature(compiler *c, owner at) {
  gw_graph_element *edge = &c->graph->elements[at.element];
  const char *text = edge->written->parameters;
  if (!text) return GW_NONE;
  uint32_t number = gw_table_add(&c->signature_keys, at.model, signature_key(c->scratch, text));
  if (number >= c->signatures.count) {
    gw_signature *signature = new_signature(c, at, text);
    GW_PUSH(c->scratch, &c->signatures, signature);
  }
  edge->signature = c->signatures.items[number];
  return number;
}

/* Puts an edge into the ring of the earlier ones with the same source, name and signature. */
static void join_results(compiler *c, uint32_t index, uint32_t signature, gw_table *actions,
                         gw_indexes *latest) {
  gw_graph_element *elements = c->graph->elements, *edge = &elements[index];
  const char *name = edge->written->name;
  if (!edge->expect || edge->source == GW_NONE || !name || !*name) return;
  uint32_t action =
      gw_table_add(actions, edge->source, gw_format(c->scratch, "%u %s", signature, name));
  if (action >= latest->count) {
    GW_PUSH(c->scratch, latest, index);
    return;
  }
  gw_graph_element *before = &elements[latest->items[action]];
  edge->next_result = before->next_result == GW_NONE ? latest->items[action] : before->next_result;
  before->next_result = latest->items[action] = index;
}

static void compile_elements(compiler *c) {
  gw_table actions = {.arena = c->scratch};
  gw_indexes latest = {0};
  for (uint32_t i = 0; i < c->graph->element_count; i++) {
    gw_graph_element *element = &c->graph->elements[i];
    owner at = {element->model, i};
    uint32_t signature = compile_signature(c, at);
    element->guard = compile(c, at, GW_GUARD, "guard", element->written->guard);
    /* An empty list closes an edge, and only an edge with a guard is taken to be ever closed. */
    if (!element->guard && element->signature && element->signature->has_lists)
      element->guard = compile(c, at, GW_GUARD, "guard", "true");
    element->actions = compile_all(c, at, GW_ACTION, "action", element->written->actions);
    element->expect = compile(c, at, GW_EXPECTATION, "expect", element->written->expect);
    join_results(c, i, signature, &actions, &latest);
  }
}

static void add_list_reads(compiler *c, gw_signature *signature) {
  for (uint32_t i = 0; i < signature->count; i++) {
    if (!signature->items[i].list) continue;
    gw_indexes reads = gw_script_describe(signature->items[i].list)->reads;
    gw_program_add_inputs(c->graph->program, signature->items[i].slot, reads);
    GW_EACH (slot, reads) GW_PUSH(c->arena, &signature->list_reads, slot);
  }
}

static void note_parameter(compiler *c, uint32_t slot, const char *problem) {
  if (c->reported[slot]) return;
  c->reported[slot] = true;
  gw_note_element(&c->notes, GW_FATAL, c->declared_by[slot], "its parameter '%s' %s",
                  gw_slot_describe(c->graph->program, slot)->name, problem);
}

static const char *place_of(compiler *c, owner at) {
  return at.element == GW_NONE
             ? "the model itself"
             : gw_format(c->scratch, "'%s'", gw_element_label(c->graph, at.element));
}

/* A parameter belongs to the guard, the actions and the `expect` of its edges, which only read it.
 */
static void check_names(compiler *c, owner at, const gw_script *script, bool has_arguments) {
  if (!script || !c->signatures.count) return;
  const gw_script_facts *facts = gw_script_describe(script);
  GW_EACH (slot, facts->writes)
    if (c->declared_by[slot] != GW_NONE)
      note_parameter(
          c, slot,
          gw_format(c->scratch, "hides a variable that `%s` of %s sets; rename one of the two",
                    gw_excerpt(c->scratch, facts->source), place_of(c, at)));
  GW_EACH (slot, facts->reads)
    if (c->declared_by[slot] != GW_NONE && !(has_arguments && c->bound_in[slot] == at.element)) {
      note_parameter(
          c, slot,
          gw_format(c->scratch,
                    "has a value only in that edge's guard, actions and expect, but `%s` of %s "
                    "reads that name; keep the argument in a variable of another name",
                    gw_excerpt(c->scratch, facts->source), place_of(c, at)));
    }
}

/* For a script that must give a value. */
static void check_calls(compiler *c, owner at, const gw_script *script, const char *what) {
  const char *missing = script ? gw_script_describe(script)->undefined_function : NULL;
  if (missing)
    note(c, at,
         gw_format(c->scratch,
                   "its %s calls %s(), which no script defines; test a variable instead, and let "
                   "the client set it",
                   what, missing));
}

static void check_parameters(compiler *c, owner at, const gw_signature *signature) {
  const gw_program *program = c->graph->program;
  for (uint32_t i = 0; i < signature->count; i++) {
    const gw_graph_parameter *parameter = &signature->items[i];
    c->bound_in[parameter->slot] = at.element;
    check_calls(c, at, parameter->list, "parameter's list");
    check_names(c, at, parameter->list, false);
    uint32_t global = gw_slot_describe(program, parameter->slot)->global_slot;
    if (gw_slot_describe(program, global)->initialised)
      note_parameter(c, parameter->slot,
                     "hides the global variable of that name; rename one of the two");
  }
}

static void check_element(compiler *c, uint32_t index) {
  const gw_graph_element *element = &c->graph->elements[index];
  owner at = {element->model, index};
  if (element->signature) check_parameters(c, at, element->signature);
  check_calls(c, at, element->guard, "guard");
  check_calls(c, at, element->expect, "expect");
  check_names(c, at, element->guard, true);
  check_names(c, at, element->expect, true);
  for (uint32_t i = 0; i < element->actions.count; i++)
    check_names(c, at, element->actions.items[i], true);
}

static void check_scripts(compiler *c) {
  const gw_graph *graph = c->graph;
  uint32_t slot_count = gw_program_slot_count(graph->program);
  c->declared_by = gw_no_indexes(c->scratch, slot_count);
  c->bound_in = gw_no_indexes(c->scratch, slot_count);
  c->reported = GW_NEW(c->scratch, bool, slot_count);
  for (uint32_t edge = graph->element_count; c->signatures.count && edge--;) {
    const gw_signature *signature = graph->elements[edge].signature;
    for (uint32_t i = 0; signature && i < signature->count; i++)
      c->declared_by[signature->items[i].slot] = edge;
  }
  for (uint32_t m = 0; m < graph->model_count; m++) {
    const gw_graph_model *model = &graph->models[m];
    owner at = {m, GW_NONE};
    for (uint32_t i = 0; i < model->setup.count; i++)
      check_names(c, at, model->setup.items[i], false);
    for (uint32_t i = 0; i < model->invariants.count; i++) {
      check_calls(c, at, model->invariants.items[i], "invariant");
      check_names(c, at, model->invariants.items[i], false);
    }
  }
  for (uint32_t i = 0; i < graph->element_count; i++) check_element(c, i);
}

static void compile_test(compiler *c, const char *source) {
  for (uint32_t model = 0; model < c->graph->model_count; model++) {
    gw_error err;
    const gw_script *script = gw_program_add(c->graph->program, model, GW_GUARD, source, &err);
    GW_PUSH(c->arena, &c->graph->tests,
            (gw_graph_test){source, script, script ? NULL : gw_copy_text(c->arena, err.message)});
  }
}

void gw_compile_scripts(gw_graph *graph, gw_strings tests, const gw_table *fields,
                        gw_arena *arena) {
  gw_arena scratch = {0};
  compiler c = {.graph = graph,
                .arena = arena,
                .scratch = &scratch,
                .notes = {graph, arena, &graph->findings},
                .signature_keys = {.arena = &scratch}};
  graph->program = gw_program_new(arena, graph->model_count);
  gw_program_split(graph->program, fields);
  for (uint32_t m = 0; m < graph->model_count; m++) {
    gw_graph_model *model = &graph->models[m];
    owner at = {m, GW_NONE};
    gw_program_set_dialect(graph->program, m, model->written->dialect);
    model->setup = compile_all(&c, at, GW_SETUP, "action", model->written->actions);
    model->invariants = compile_all(&c, at, GW_GUARD, "invariant", model->written->invariants);
  }
  compile_elements(&c);
  for (uint32_t i = 0; i < tests.count; i++) compile_test(&c, tests.items[i]);
  gw_program_link(graph->program);
  for (uint32_t i = 0; i < c.signatures.count; i++)
    if (c.signatures.items[i]) add_list_reads(&c, c.signatures.items[i]);
  check_scripts(&c);
  gw_arena_free(&scratch);
}
