/* Compiles a document: numbers the elements, resolves ids, and compiles the scripts. */
#include "graphwalker/graph.h"

#include "engine/graph/explain.h"
#include "engine/graph/findings.h"
#include "engine/graph/groups.h"

enum { MODEL_IDS = 0 }; /* The scope of model ids in `ids`; a model's elements use its index + 1. */

typedef struct {
  gw_graph *graph;
  gw_arena *arena, *scratch;
  gw_notes notes;
} builder;

static bool is_given(const char *text) { return text && *text; }

static uint32_t find_id(const gw_graph *graph, uint32_t scope, const char *id) {
  uint32_t key = gw_table_find(&graph->ids, scope, id);
  return key == GW_NONE ? GW_NONE : graph->element_of_id[key];
}

uint32_t gw_graph_find_model(const gw_graph *graph, const char *id) {
  return find_id(graph, MODEL_IDS, id);
}

uint32_t gw_graph_find(const gw_graph *graph, uint32_t model, const char *id) {
  return find_id(graph, model + 1, id);
}

static uint32_t find_of_kind(const gw_graph *graph, uint32_t model, const char *id, gw_kind kind) {
  uint32_t found = gw_graph_find(graph, model, id);
  return found != GW_NONE && graph->elements[found].kind == kind ? found : GW_NONE;
}

static bool claim_id(gw_graph *graph, uint32_t scope, const char *id, uint32_t index) {
  uint32_t known = graph->ids.keys.count;
  if (gw_table_add(&graph->ids, scope, id) < known) return false;
  graph->element_of_id[known] = index;
  return true;
}

static void add_elements(builder *b, uint32_t model, gw_elements written, gw_kind kind) {
  gw_graph *graph = b->graph;
  for (uint32_t i = 0; i < written.count; i++) {
    uint32_t index = graph->element_count++;
    graph->elements[index] = (gw_graph_element){.written = &written.items[i],
                                                .kind = kind,
                                                .model = model,
                                                .source = GW_NONE,
                                                .target = GW_NONE,
                                                .shared_state = GW_NONE,
                                                .blocked = written.items[i].blocked};
    if (!claim_id(graph, model + 1, written.items[i].id, index))
      gw_note_element(&b->notes, GW_FATAL, index,
                      "the id '%s' is already used in this model; give each element its own",
                      written.items[i].id);
  }
}

static void add_model(builder *b, uint32_t index) {
  gw_graph *graph = b->graph;
  gw_graph_model *model = &graph->models[index];
  model->written = &graph->document->models.items[index];
  if (!claim_id(graph, MODEL_IDS, model->written->id, index))
    gw_note_model(&b->notes, GW_FATAL, index,
                  "the id '%s' is already used by an earlier model; give each model its own",
                  model->written->id);
  model->first_vertex = graph->element_count;
  add_elements(b, index, model->written->vertices, GW_VERTEX);
  model->first_edge = graph->element_count;
  add_elements(b, index, model->written->edges, GW_EDGE);
  model->end = graph->element_count;
  const char *start_id = model->written->start_element_id;
  model->start = is_given(start_id) ? gw_graph_find(graph, index, start_id) : GW_NONE;
}

static void resolve_path(builder *b, uint32_t index) {
  gw_graph_model *model = &b->graph->models[index];
  gw_strings ids = model->written->predefined_path;
  for (uint32_t i = 0; i < ids.count; i++) {
    uint32_t edge = find_of_kind(b->graph, index, ids.items[i], GW_EDGE);
    GW_PUSH(b->arena, &model->predefined_path, edge);
    if (edge == GW_NONE)
      gw_note_model(&b->notes, GW_ISSUE, index,
                    "the predefined path holds '%s', which is not the id of one of its edges",
                    ids.items[i]);
  }
}

static void resolve_ends(builder *b, uint32_t index) {
  gw_graph *graph = b->graph;
  gw_graph_element *edge = &graph->elements[index];
  const char *source_id = edge->written->source_id, *target_id = edge->written->target_id;
  if (target_id) edge->target = find_of_kind(graph, edge->model, target_id, GW_VERTEX);
  if (edge->target != GW_NONE)
    edge->blocked |= graph->elements[edge->target].blocked;
  else if (is_given(target_id))
    gw_note_element(&b->notes, GW_FATAL, index,
                    "its target '%s' is not the id of a vertex of this model", target_id);
  else
    gw_note_element(&b->notes, GW_FATAL, index, "it has no target vertex; give it one");

  if (!is_given(source_id)) return;
  edge->source = find_of_kind(graph, edge->model, source_id, GW_VERTEX);
  if (edge->source != GW_NONE) {
    edge->blocked |= graph->elements[edge->source].blocked;
    return;
  }
  /* Editors leave the id of a deleted start marker behind on the start edge. */
  bool starts = graph->models[edge->model].start == index;
  gw_note_element(
      &b->notes, starts ? GW_WARNING : GW_FATAL, index,
      "its source '%s' is not the id of a vertex of this model; a start edge needs none",
      source_id);
}

static void connect(builder *b) {
  gw_graph *graph = b->graph;
  gw_pairs outgoing = {0}, incoming = {0}, sharing = {0};
  for (uint32_t i = 0; i < graph->element_count; i++) {
    gw_graph_element *element = &graph->elements[i];
    if (element->kind == GW_EDGE) {
      resolve_ends(b, i);
      if (element->target == GW_NONE) continue;
      GW_PUSH(b->scratch, &incoming, (gw_pair){element->target, i});
      if (element->source != GW_NONE) GW_PUSH(b->scratch, &outgoing, (gw_pair){element->source, i});
    } else if (element->written->shared_states.count) {
      const char *state = gw_trim(b->arena, element->written->shared_states.items[0]);
      if (!*state) continue;
      element->shared_state = gw_table_add(&graph->shared_states, 0, state);
      GW_PUSH(b->scratch, &sharing, (gw_pair){element->shared_state, i});
    }
  }
  graph->out_edges = gw_groups_of(b->arena, graph->element_count, outgoing);
  graph->in_edges = gw_groups_of(b->arena, graph->element_count, incoming);
  graph->shared_vertices = gw_groups_of(b->arena, graph->shared_states.keys.count, sharing);
}

static void collect_requirements(builder *b) {
  gw_graph *graph = b->graph;
  gw_pairs pairs = {0};
  gw_indexes last_holder = {0};
  for (uint32_t i = 0; i < graph->element_count; i++) {
    gw_strings written = graph->elements[i].written->requirements;
    for (uint32_t k = 0; k < written.count; k++) {
      const char *name = gw_trim(b->arena, written.items[k]);
      if (!*name) continue;
      uint32_t requirement = gw_table_add(&graph->requirements, 0, name);
      if (requirement >= last_holder.count) GW_PUSH(b->scratch, &last_holder, GW_NONE);
      if (last_holder.items[requirement] == i) continue;
      last_holder.items[requirement] = i;
      GW_PUSH(b->scratch, &pairs, (gw_pair){i, requirement});
    }
  }
  graph->requirements_of = gw_groups_of(b->arena, graph->element_count, pairs);
}

/* NULL for a blank or faulty script. `element` is GW_NONE for a model's own action. */
static const gw_script *compile(builder *b, uint32_t model, uint32_t element, gw_script_kind kind,
                                const char *written) {
  const char *source = written ? gw_trim(b->arena, written) : "";
  if (!*source) return NULL;
  gw_error err;
  const gw_script *script = gw_program_add(b->graph->program, model, kind, source, &err);
  if (script) return script;
  const char *cause = gw_format(b->scratch, "%s `%s`: %s", kind == GW_GUARD ? "guard" : "action",
                                gw_excerpt(b->scratch, source), err.message);
  if (element == GW_NONE)
    gw_note_model(&b->notes, GW_FATAL, model, "%s", cause);
  else
    gw_note_element(&b->notes, GW_FATAL, element, "%s", cause);
  return NULL;
}

static gw_scripts compile_actions(builder *b, uint32_t model, uint32_t element,
                                  gw_strings written) {
  if (!written.count) return (gw_scripts){0};
  gw_scripts scripts = {GW_NEW(b->arena, const gw_script *, written.count), 0, 0};
  gw_script_kind kind = element == GW_NONE ? GW_SETUP : GW_ACTION;
  for (uint32_t i = 0; i < written.count; i++) {
    const gw_script *script = compile(b, model, element, kind, written.items[i]);
    if (script) scripts.items[scripts.count++] = script;
  }
  return scripts;
}

static void compile_scripts(builder *b) {
  gw_graph *graph = b->graph;
  graph->program = gw_program_new(b->arena, graph->model_count);
  for (uint32_t m = 0; m < graph->model_count; m++)
    graph->models[m].setup = compile_actions(b, m, GW_NONE, graph->models[m].written->actions);
  for (uint32_t i = 0; i < graph->element_count; i++) {
    gw_graph_element *element = &graph->elements[i];
    element->guard = compile(b, element->model, i, GW_GUARD, element->written->guard);
    element->actions = compile_actions(b, element->model, i, element->written->actions);
  }
  gw_program_link(graph->program);
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_script *guard = graph->elements[i].guard;
    const char *missing = guard ? gw_script_describe(guard)->undefined_function : NULL;
    if (missing)
      gw_note_element(&b->notes, GW_FATAL, i,
                      "its guard calls %s(), which no script defines; test a variable instead, and "
                      "let the client set it",
                      missing);
  }
}

const gw_graph *gw_graph_new(gw_arena *arena, const gw_document *document) {
  gw_graph *graph = GW_NEW(arena, gw_graph, 1);
  gw_arena scratch = {0};
  builder b = {graph, arena, &scratch, {graph, arena, &graph->findings}};
  size_t size = 0;
  for (uint32_t m = 0; m < document->models.count; m++)
    size +=
        (size_t)document->models.items[m].vertices.count + document->models.items[m].edges.count;
  graph->document = document;
  graph->model_count = document->models.count;
  graph->models = GW_NEW(arena, gw_graph_model, graph->model_count);
  graph->elements = gw_alloc(arena, size * sizeof *graph->elements);
  graph->element_of_id = GW_NEW(arena, uint32_t, size + graph->model_count);
  graph->ids.arena = graph->shared_states.arena = graph->requirements.arena = arena;
  gw_table_reserve(&graph->ids, size + graph->model_count);

  if (!graph->model_count)
    GW_PUSH(arena, &graph->findings, (gw_finding){GW_FATAL, "`models` is empty; add a model"});
  for (uint32_t m = 0; m < graph->model_count; m++) {
    add_model(&b, m);
    resolve_path(&b, m);
  }
  connect(&b);
  collect_requirements(&b);
  compile_scripts(&b);

  graph->runnable = true;
  for (uint32_t i = 0; i < graph->findings.count; i++)
    graph->runnable &= graph->findings.items[i].severity != GW_FATAL;
  gw_arena_free(&scratch);
  return graph;
}
