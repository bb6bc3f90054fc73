/* Compiles a document: numbers the elements, resolves ids, and compiles the scripts. */
#include "graphwalker/graph.h"

#include "engine/graph/findings.h"
#include "engine/graph/groups.h"
#include "engine/graph/scripts.h"

enum { MODEL_IDS = 0 }; /* The scope of model ids in `ids`; a model's elements use its index + 1. */

/* Each walk lists the peers of each set of several shared states, at four bytes apiece. */
enum { MAX_SHARED_PEERS = 4 * 1024 * 1024 };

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
                                                .next_result = GW_NONE,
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
                    "the predefined path holds '%s', which is not the id of one of its edges%s",
                    ids.items[i], gw_note_suggest_id(&b->notes, index, ids.items[i]));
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
                    "its target '%s' is not the id of a vertex of this model%s", target_id,
                    gw_note_suggest_id(&b->notes, edge->model, target_id));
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
  const char *suggestion = gw_note_suggest_id(&b->notes, edge->model, source_id);
  gw_note_element(&b->notes, starts ? GW_WARNING : GW_FATAL, index,
                  "its source '%s' is not the id of a vertex of this model%s", source_id,
                  *suggestion ? suggestion : "; a start edge needs none");
}

static void connect(builder *b) {
  gw_graph *graph = b->graph;
  gw_pairs outgoing = {0}, incoming = {0};
  for (uint32_t i = 0; i < graph->element_count; i++) {
    gw_graph_element *element = &graph->elements[i];
    if (element->kind != GW_EDGE) continue;
    resolve_ends(b, i);
    if (element->target == GW_NONE) continue;
    GW_PUSH(b->scratch, &incoming, (gw_pair){element->target, i});
    if (element->source != GW_NONE) GW_PUSH(b->scratch, &outgoing, (gw_pair){element->source, i});
  }
  graph->out_edges = gw_groups_of(b->arena, graph->element_count, outgoing);
  graph->in_edges = gw_groups_of(b->arena, graph->element_count, incoming);
}

/* Numbers the distinct names, trimmed, in `table`, and lists by element those that it has, each
 * once. */
static gw_pairs collect_names(builder *b, gw_table *table,
                              gw_strings (*names_of)(const gw_element *)) {
  gw_pairs pairs = {0};
  gw_indexes last_holder = {0};
  for (uint32_t i = 0; i < b->graph->element_count; i++) {
    gw_strings written = names_of(b->graph->elements[i].written);
    for (uint32_t k = 0; k < written.count; k++) {
      const char *name = gw_trim(b->arena, written.items[k]);
      if (!*name) continue;
      uint32_t number = gw_table_add(table, 0, name);
      if (number >= last_holder.count) GW_PUSH(b->scratch, &last_holder, GW_NONE);
      if (last_holder.items[number] == i) continue;
      last_holder.items[number] = i;
      GW_PUSH(b->scratch, &pairs, (gw_pair){i, number});
    }
  }
  return pairs;
}

static gw_strings requirements_of(const gw_element *element) { return element->requirements; }
static gw_strings shared_states_of(const gw_element *element) { return element->shared_states; }

/* Gives each vertex its `shared_state`. */
static void number_shared_sets(builder *b) {
  gw_graph *graph = b->graph;
  gw_table sets = {.arena = b->scratch};
  uint64_t peers = 0;
  for (uint32_t i = 0; i < graph->element_count; i++) {
    gw_indexes states = gw_group(&graph->shared_states_of, i);
    if (states.count == 1) graph->elements[i].shared_state = states.items[0];
    if (states.count < 2) continue;
    gw_text key = {.arena = b->scratch};
    GW_EACH (state, states) gw_text_add_format(&key, "%u ", state);
    uint32_t known = sets.keys.count, set = gw_table_add(&sets, 0, key.bytes);
    graph->elements[i].shared_state = graph->shared_states.keys.count + set;
    if (set < known || peers > MAX_SHARED_PEERS) continue;
    GW_EACH (state, states) peers += gw_group(&graph->shared_vertices, state).count;
    if (peers > MAX_SHARED_PEERS)
      gw_note_element(&b->notes, GW_FATAL, i,
                      "vertices with several shared states can jump to over %d others in all; "
                      "share fewer states",
                      MAX_SHARED_PEERS);
  }
  graph->shared_set_count = graph->shared_states.keys.count + sets.keys.count;
}

static void collect_shared_states(builder *b) {
  gw_graph *graph = b->graph;
  gw_pairs pairs = collect_names(b, &graph->shared_states, shared_states_of);
  graph->shared_states_of = gw_groups_of(b->arena, graph->element_count, pairs);
  for (uint32_t i = 0; i < pairs.count; i++)
    pairs.items[i] = (gw_pair){pairs.items[i].item, pairs.items[i].group};
  graph->shared_vertices = gw_groups_of(b->arena, graph->shared_states.keys.count, pairs);
  number_shared_sets(b);
}

const gw_graph *gw_graph_new(gw_arena *arena, const gw_document *document) {
  return gw_graph_with_tests(arena, document, (gw_strings){0});
}

const gw_graph *gw_graph_with_tests(gw_arena *arena, const gw_document *document,
                                    gw_strings tests) {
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
  collect_shared_states(&b);
  graph->requirements_of = gw_groups_of(arena, graph->element_count,
                                        collect_names(&b, &graph->requirements, requirements_of));
  gw_compile_scripts(graph, tests, NULL, arena);

  graph->runnable = true;
  for (uint32_t i = 0; i < graph->findings.count; i++)
    graph->runnable &= graph->findings.items[i].severity != GW_FATAL;
  gw_arena_free(&scratch);
  return graph;
}
