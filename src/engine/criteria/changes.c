#include "graphwalker/changes.h"

#include <string.h>

#include "engine/criteria/script_text.h"
#include "engine/graph/groups.h"
#include "engine/graph/start.h"

/* Functions that call changed ones, and so on. Real scripts have two or three such levels. */
enum { MOST_CALL_LEVELS = 32 };

typedef struct {
  gw_arena *arena;
  const gw_graph *now, *then;
  uint32_t *model_then;  /* By model of now: the same one then, or GW_NONE. */
  uint32_t *vertex_then; /* By element of now: the same vertex then, or GW_NONE. */
  gw_table names;        /* Of the variables and functions that have changed. */
} comparison;

static const char *or_empty(const char *text) { return text ? text : ""; }

/* An id that a reader has derived depends on the model's position, so the name comes first. */
static uint32_t *match_models(const comparison *c) {
  gw_table names = {.arena = c->arena};
  gw_indexes named = {0};
  for (uint32_t i = 0; i < c->then->model_count; i++) {
    uint32_t name = gw_table_add(&names, 0, or_empty(c->then->models[i].written->name));
    if (name >= named.count)
      GW_PUSH(c->arena, &named, i);
    else
      named.items[name] = GW_NONE;
  }
  uint32_t *model_then = GW_NEW(c->arena, uint32_t, c->now->model_count);
  for (uint32_t i = 0; i < c->now->model_count; i++) {
    const gw_model *model = c->now->models[i].written;
    uint32_t name = gw_table_find(&names, 0, or_empty(model->name));
    model_then[i] = name < named.count ? named.items[name] : GW_NONE;
    if (model_then[i] == GW_NONE) model_then[i] = gw_graph_find_model(c->then, model->id);
  }
  if (c->now->model_count == 1 && c->then->model_count == 1) model_then[0] = 0;
  return model_then;
}

typedef enum { BY_ID_AND_NAME, BY_NAME, BY_ID, MATCHINGS } matching;

static const char *vertex_key(gw_arena *arena, const gw_element *vertex, matching by) {
  return gw_format(arena, "%s\n%s", by == BY_NAME ? "" : or_empty(vertex->id),
                   by == BY_ID ? "" : or_empty(vertex->name));
}

/* Editors number their vertices anew, so an id alone is the last resort. */
static void match_vertices(const comparison *c, matching by, bool *is_matched) {
  gw_table keys = {.arena = c->arena};
  gw_pairs free_ones = {0};
  for (uint32_t i = 0; i < c->then->element_count; i++) {
    const gw_graph_element *it = &c->then->elements[i];
    if (it->kind != GW_VERTEX || is_matched[i]) continue;
    uint32_t key = gw_table_add(&keys, it->model, vertex_key(c->arena, it->written, by));
    GW_PUSH(c->arena, &free_ones, (gw_pair){key, i});
  }
  gw_groups by_key = gw_groups_of(c->arena, keys.keys.count, free_ones);
  uint32_t *used = GW_NEW(c->arena, uint32_t, keys.keys.count);
  for (uint32_t i = 0; i < c->now->element_count; i++) {
    const gw_graph_element *it = &c->now->elements[i];
    if (it->kind != GW_VERTEX || c->vertex_then[i] != GW_NONE) continue;
    uint32_t key =
        gw_table_find(&keys, c->model_then[it->model], vertex_key(c->arena, it->written, by));
    if (key == GW_NONE || used[key] == gw_group(&by_key, key).count) continue;
    c->vertex_then[i] = gw_group(&by_key, key).items[used[key]++];
    is_matched[c->vertex_then[i]] = true;
  }
}

static const char *plain_scripts(gw_arena *arena, gw_strings scripts) {
  gw_text text = {.arena = arena};
  for (uint32_t i = 0; i < scripts.count; i++) gw_add_plain_script(&text, scripts.items[i]);
  return gw_text_string(&text);
}

static const char *plain_script(gw_arena *arena, const char *script) {
  return plain_scripts(arena, (gw_strings){&script, 1, 0});
}

/* A hash of a group of names that does not depend on their order. */
static uint64_t hash_names(const gw_table *table, gw_indexes names) {
  uint64_t sum = 0;
  GW_EACH (name, names) sum += table->keys.items[name].hash;
  return sum;
}

/* All that may depend on a variable, a function or the dialect. */
static const char *scripts_of(gw_arena *arena, const gw_graph *graph, uint32_t index) {
  const gw_graph_element *element = &graph->elements[index];
  const gw_element *written = element->written;
  gw_strings invariants = graph->models[element->model].written->invariants;
  return gw_format(
      arena, "%s\n%s\n%s\n%s", plain_script(arena, written->guard),
      plain_scripts(arena, written->actions), plain_script(arena, written->expect),
      element->kind == GW_EDGE ? or_empty(written->parameters) : plain_scripts(arena, invariants));
}

/* Ends are given as vertices of the earlier version. */
static const char *meaning_of(const comparison *c, const gw_graph *graph, uint32_t index) {
  const gw_graph_element *it = &graph->elements[index];
  uint32_t ends[] = {it->kind == GW_EDGE ? it->source : index,
                     it->kind == GW_EDGE ? it->target : index};
  for (size_t i = 0; graph == c->now && i < GW_COUNT(ends); i++)
    if (ends[i] != GW_NONE)
      ends[i] = c->vertex_then[ends[i]] == GW_NONE ? GW_NONE - 1 : c->vertex_then[ends[i]];
  const char *scripts = scripts_of(c->arena, graph, index);
  bool has_scripts = scripts[strspn(scripts, "\n")];
  const gw_graph_model *model = &graph->models[it->model];
  return gw_format(c->arena, "%d %u %u %d %d %d %llu %llu %s\n%s", it->kind, ends[0], ends[1],
                   it->blocked, it->written->optional,
                   has_scripts ? (int)model->written->dialect : 0,
                   (unsigned long long)hash_names(&graph->requirements,
                                                  gw_group(&graph->requirements_of, index)),
                   (unsigned long long)hash_names(&graph->shared_states,
                                                  gw_group(&graph->shared_states_of, index)),
                   or_empty(it->written->name), scripts);
}

/* Each as "name=value", in the scope of the earlier version's model. */
static gw_table first_values(const comparison *c, const gw_graph *graph, gw_strings *names) {
  gw_table values = {.arena = c->arena};
  gw_error ignored; /* Each variable of the other version has then changed. */
  gw_data *data = graph->runnable ? gw_fresh_data(graph, NULL, &ignored) : NULL;
  for (uint32_t model = 0; data && model < graph->model_count; model++) {
    gw_variables variables = gw_data_variables(data, model, c->arena);
    for (uint32_t i = 0; i < variables.count; i++) {
      gw_variable it = variables.items[i];
      if (it.global && model) continue;
      gw_text text = {.arena = c->arena};
      gw_text_add_format(&text, "%s=", it.name);
      gw_value_print_json(&text, it.value);
      uint32_t scope = it.global ? GW_NONE - 1 : graph == c->now ? c->model_then[model] : model;
      if (gw_table_add(&values, scope, text.bytes) == names->count)
        GW_PUSH(c->arena, names, gw_copy_text(c->arena, it.name));
    }
  }
  gw_data_free(data);
  return values;
}

static void find_changed_variables(comparison *c) {
  gw_strings names[2] = {{0}};
  gw_table values[] = {first_values(c, c->now, &names[0]), first_values(c, c->then, &names[1])};
  for (int side = 0; side < 2; side++)
    for (uint32_t i = 0; i < names[side].count && i < values[side].keys.count; i++) {
      gw_table_key key = values[side].keys.items[i];
      if (key.scope != GW_NONE && gw_table_find(&values[!side], key.scope, key.text) == GW_NONE)
        gw_table_add(&c->names, 0, names[side].items[i]);
    }
}

static gw_strings all_actions(gw_arena *arena, const gw_graph *graph) {
  gw_strings all = {0};
  for (uint32_t i = 0; i < graph->model_count + graph->element_count; i++) {
    gw_strings own = i < graph->model_count
                         ? graph->models[i].written->actions
                         : graph->elements[i - graph->model_count].written->actions;
    for (uint32_t k = 0; k < own.count; k++)
      GW_PUSH(arena, &all, plain_script(arena, own.items[k]));
  }
  return all;
}

/* A function counts as changed if anything in the script that defines it has. */
static void find_changed_functions(comparison *c) {
  gw_strings earlier = all_actions(c->arena, c->then), actions = all_actions(c->arena, c->now);
  gw_table known = {.arena = c->arena};
  for (uint32_t i = 0; i < earlier.count; i++) gw_table_add(&known, 0, earlier.items[i]);
  bool found = true;
  for (int level = 0; found && level < MOST_CALL_LEVELS; level++) {
    found = false;
    for (uint32_t i = 0; i < actions.count; i++)
      if (gw_table_find(&known, 0, actions.items[i]) == GW_NONE ||
          gw_script_mentions(actions.items[i], &c->names, c->arena))
        found |= gw_add_defined_functions(actions.items[i], &c->names);
  }
}

static bool is_new_start(const comparison *c, uint32_t element) {
  uint32_t model = c->now->elements[element].model, earlier = c->model_then[model];
  if (c->now->models[model].start != element || earlier == GW_NONE) return false;
  uint32_t start = c->then->models[earlier].start;
  return start == GW_NONE ||
         strcmp(meaning_of(c, c->now, element), meaning_of(c, c->then, start)) != 0;
}

static gw_indexes list_changed(gw_arena *arena, const comparison *c) {
  gw_table meanings = {.arena = c->arena};
  gw_indexes unmatched = {0}, changed = {0}; /* The first is by meaning. */
  for (uint32_t i = 0; i < c->then->element_count; i++) {
    uint32_t meaning = gw_table_add(&meanings, 0, meaning_of(c, c->then, i));
    if (meaning >= unmatched.count) GW_PUSH(c->arena, &unmatched, 0);
    unmatched.items[meaning]++;
  }
  for (uint32_t i = 0; i < c->now->element_count; i++) {
    uint32_t meaning = gw_table_find(&meanings, 0, meaning_of(c, c->now, i));
    bool was_there = meaning < unmatched.count && unmatched.items[meaning];
    if (was_there) unmatched.items[meaning]--;
    if (!was_there || is_new_start(c, i) ||
        gw_script_mentions(scripts_of(c->arena, c->now, i), &c->names, c->arena))
      GW_PUSH(arena, &changed, i);
  }
  return changed;
}

gw_indexes gw_changed_elements(gw_arena *arena, const gw_graph *graph, const gw_document *since) {
  gw_arena scratch = {0};
  comparison c = {&scratch, graph, gw_graph_new(&scratch, since), .names = {.arena = &scratch}};
  c.model_then = match_models(&c);
  c.vertex_then = gw_no_indexes(&scratch, graph->element_count);
  bool *is_matched = GW_NEW(&scratch, bool, c.then->element_count);
  for (matching by = 0; by < MATCHINGS; by++) match_vertices(&c, by, is_matched);
  find_changed_variables(&c);
  find_changed_functions(&c);
  gw_indexes changed = list_changed(arena, &c);
  gw_arena_free(&scratch);
  return changed;
}
