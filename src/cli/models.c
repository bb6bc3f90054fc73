#include "cli/models.h"

#include <string.h>

#include "cli/console.h"
#include "graphwalker/graph.h"
#include "graphwalker/inference.h"
#include "graphwalker/model_json.h"
#include "service/model_file.h"

const gw_option gw_model_and_generator_option = {
    "model", "m", {"FILE", "GENERATOR"}, "A model and how to walk it. May be repeated."};
const gw_option gw_gw_option = {"gw", "g", {"FILE"}, "A JSON file with its own generators."};
const gw_option gw_model_option = {"model", "m", {"FILE"}, "A model file. May be repeated."};
const gw_option gw_input_option = {"input", "i", {"FILE"}, "A model file. May be repeated."};
const gw_option gw_generator_of_option = {
    "generator-of", "", {"MODEL", "GENERATOR"}, "For one model. May be repeated."};
const gw_option gw_start_of_option = {
    "start-of", "", {"MODEL", "NAME"}, "One model's start element. May be repeated."};
const gw_option gw_dialect_option = {
    "dialect", "", {"DIALECT"}, "For a file whose scripts could be javascript or rhai."};
const gw_option gw_since_option = {
    "since", "", {"FILE"}, "The earlier version, for changed_coverage. May be repeated."};
const gw_option gw_blocked_option = {
    "blocked", "b", {"true|false"}, "Leave out blocked elements. Default: true."};

static gw_document *load_file(gw_arena *arena, const char *path, gw_strings *warnings,
                              gw_error *err) {
  gw_strings unsaid = {0};
  gw_document *document =
      gw_model_file_read(arena, fopen(path, "rb"), path, warnings ? warnings : &unsaid, err);
  for (uint32_t i = 0; i < unsaid.count; i++) gw_print_note("warning: %s", unsaid.items[i]);
  return document;
}

static void set_generator(gw_arena *arena, gw_document *file, const char *generator) {
  for (uint32_t i = 0; i < file->models.count; i++) {
    gw_model *model = &file->models.items[i];
    if (!i || !model->generator || !*gw_trim(arena, model->generator)) model->generator = generator;
  }
}

/* A file that began as a copy of another still has that one's model ids, which is no mistake. */
static void join(gw_arena *arena, gw_document *all, const gw_document *file, uint32_t number,
                 gw_table *ids) {
  uint32_t earlier_ids = ids->keys.count;
  for (uint32_t i = 0; i < file->models.count; i++) {
    gw_model model = file->models.items[i];
    while (gw_table_add(ids, 0, model.id) < earlier_ids)
      model.id = gw_format(arena, "%s-%u", model.id, (unsigned)number);
    GW_PUSH(arena, &all->models, model);
  }
  if (!all->name) all->name = file->name;
  if (all->has_seed) return;
  all->seed = file->seed;
  all->has_seed = file->has_seed;
}

static bool names_file(const gw_option *option) {
  return !option || option == &gw_model_and_generator_option || option == &gw_gw_option ||
         option == &gw_model_option || option == &gw_input_option;
}

gw_strings gw_model_files(const gw_invocation *call) {
  gw_strings paths = {0};
  for (uint32_t i = 0; i < call->arguments.count; i++)
    if (names_file(call->arguments.items[i].option))
      GW_PUSH(call->arena, &paths, call->arguments.items[i].values[0]);
  return paths;
}

static bool is_called(const char *id, const char *name, const char *wanted) {
  return strcmp(id, wanted) == 0 || (name && strcmp(name, wanted) == 0);
}

static bool set_start(gw_model *model, const char *name, gw_error *err) {
  const gw_elements lists[] = {model->vertices, model->edges};
  uint32_t found = 0;
  for (size_t k = 0; k < GW_COUNT(lists); k++) {
    for (uint32_t i = 0; i < lists[k].count; i++) {
      if (!is_called(lists[k].items[i].id, lists[k].items[i].name, name)) continue;
      model->start_element_id = lists[k].items[i].id;
      found++;
    }
  }
  return found == 1 || gw_fail(err, GW_INVALID_INPUT,
                               "--start-of: %s element of that model is called '%s'; give one's id",
                               found ? "more than one" : "no", name);
}

/* `paths` has each model's file. */
static bool change_model(gw_document *all, gw_strings paths, const gw_argument *change,
                         gw_error *err) {
  for (uint32_t i = 0; i < paths.count; i++) {
    gw_model *model = &all->models.items[i];
    if (!is_called(model->id, model->name, change->values[0]) &&
        strcmp(paths.items[i], change->values[0]) != 0)
      continue;
    if (change->option == &gw_start_of_option) return set_start(model, change->values[1], err);
    model->generator = change->values[1];
    return true;
  }
  return gw_fail(err, GW_INVALID_INPUT, "--%s: no model has the name, id or file '%s'",
                 change->option->name, change->values[0]);
}

gw_document *gw_models_load(const gw_invocation *call, gw_strings *warnings, gw_error *err) {
  if (gw_option_given(call, &gw_model_and_generator_option) &&
      gw_option_given(call, &gw_gw_option)) {
    gw_error_set(err, GW_INVALID_INPUT, "give either --model or --gw, not both");
    return NULL;
  }
  gw_model usual;
  if (!gw_model_set_dialect(&usual, gw_option_value(call, &gw_dialect_option), err)) return NULL;
  gw_document *all = GW_NEW(call->arena, gw_document, 1);
  gw_strings paths = {0};
  gw_table ids = {.arena = call->arena};
  uint32_t files = 0;
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const gw_argument *argument = &call->arguments.items[i];
    if (!names_file(argument->option)) continue;
    gw_document *file = load_file(call->arena, argument->values[0], warnings, err);
    if (!file) return NULL;
    if (argument->option == &gw_model_and_generator_option)
      set_generator(call->arena, file, argument->values[1]);
    if (usual.has_dialect) gw_infer_dialects(file, usual.dialect);
    join(call->arena, all, file, ++files, &ids);
    while (paths.count < all->models.count) GW_PUSH(call->arena, &paths, argument->values[0]);
  }
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const gw_argument *change = &call->arguments.items[i];
    if ((change->option == &gw_generator_of_option || change->option == &gw_start_of_option) &&
        !change_model(all, paths, change, err))
      return NULL;
  }
  if (!files) gw_error_set(err, GW_INVALID_INPUT, "name a model file; --help shows how");
  return files ? all : NULL;
}

bool gw_earlier_models_load(const gw_invocation *call, const gw_document **since, gw_error *err) {
  gw_invocation earlier = *call;
  earlier.arguments.count = earlier.arguments.capacity = 0;
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    gw_argument argument = call->arguments.items[i];
    if (argument.option == &gw_since_option)
      argument.option = NULL;
    else if (argument.option != &gw_dialect_option)
      continue;
    GW_PUSH(call->arena, &earlier.arguments, argument);
  }
  *since = NULL;
  return !gw_option_given(call, &gw_since_option) ||
         (*since = gw_models_load(&earlier, &(gw_strings){0}, err));
}

static gw_elements unblocked(gw_arena *arena, const gw_graph *graph, uint32_t first, uint32_t end) {
  gw_elements kept = {0};
  for (const gw_graph_element *e = graph->elements + first; first < end; first++, e++)
    if (!e->blocked) GW_PUSH(arena, &kept, *e->written);
  return kept;
}

static bool any_blocked(gw_elements elements) {
  for (uint32_t i = 0; i < elements.count; i++)
    if (elements.items[i].blocked) return true;
  return false;
}

void gw_models_remove_blocked(gw_arena *arena, gw_document *document) {
  const gw_graph *graph = NULL; /* It knows which edges go with a blocked vertex. */
  for (uint32_t i = 0; i < document->models.count; i++) {
    gw_model *model = &document->models.items[i];
    if (!any_blocked(model->vertices) && !any_blocked(model->edges)) continue;
    if (!graph) graph = gw_graph_new(arena, document);
    const gw_graph_model *compiled = &graph->models[i];
    model->vertices = unblocked(arena, graph, compiled->first_vertex, compiled->first_edge);
    model->edges = unblocked(arena, graph, compiled->first_edge, compiled->end);
  }
}

gw_document *gw_models_load_unblocked(const gw_invocation *call, gw_strings *warnings,
                                      gw_error *err) {
  bool remove = true;
  if (!gw_option_truth(call, &gw_blocked_option, &remove, err)) return NULL;
  gw_document *document = gw_models_load(call, warnings, err);
  if (document && remove) gw_models_remove_blocked(call->arena, document);
  return document;
}
