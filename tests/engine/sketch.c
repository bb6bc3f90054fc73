#include "sketch.h"

#include <stdlib.h>
#include <string.h>

#include "engine/graph/groups.h"
#include "graphwalker/items.h"
#include "graphwalker/model_json.h"

/* Cuts `*text` at the first `separator`, and returns what came before; or all of it. */
static char *before(char **text, const char *separator) {
  char *start = *text, *found = strstr(start, separator);
  *text = found ? found + strlen(separator) : start + strlen(start);
  if (found) *found = '\0';
  return start;
}

static cJSON *add_named(cJSON *list, const char *name) {
  cJSON *object = cJSON_CreateObject();
  cJSON_AddStringToObject(object, "id", name);
  cJSON_AddStringToObject(object, "name", name);
  cJSON_AddItemToArray(list, object);
  return object;
}

static cJSON *list_of(cJSON *object, const char *key) {
  cJSON *list = cJSON_GetObjectItem(object, key);
  return list ? list : cJSON_AddArrayToObject(object, key);
}

static cJSON *element_of(cJSON *model, const char *name) {
  cJSON *list = list_of(model, name[0] == 'v' ? "vertices" : "edges");
  for (cJSON *element = list->child; element; element = element->next)
    if (!strcmp(cJSON_GetObjectItem(element, "id")->valuestring, name)) return element;
  return add_named(list, name);
}

static void read_edge(cJSON *model, char *line) {
  const char *source = before(&line, " -> "), *target = before(&line, " : ");
  char *label = before(&line, " / ");
  const char *name = before(&label, " [");
  cJSON *edge = element_of(model, name);
  if (*source == '*') {
    cJSON_AddStringToObject(model, "startElementId", name);
  } else {
    element_of(model, source);
    cJSON_AddStringToObject(edge, "sourceVertexId", source);
  }
  element_of(model, target);
  cJSON_AddStringToObject(edge, "targetVertexId", target);
  if (*label) {
    label[strlen(label) - 1] = '\0';
    cJSON_AddStringToObject(edge, "guard", label);
  }
  if (*line) cJSON_AddItemToArray(list_of(edge, "actions"), cJSON_CreateString(line));
}

static void read_line(cJSON *model, char *line) {
  if (strstr(line, " -> ")) {
    read_edge(model, line);
    return;
  }
  const char *subject = before(&line, " ");
  if (!strcmp(subject, "INIT")) {
    cJSON_AddItemToArray(list_of(model, "actions"), cJSON_CreateString(line));
    return;
  }
  const char *key = before(&line, " ");
  cJSON_AddRawToObject(strcmp(subject, "model") ? element_of(model, subject) : model, key, line);
}

const gw_graph *graph_of_json(const char *text) {
  gw_error err;
  const gw_document *document = gw_document_from_json_text(test_arena, text, strlen(text), &err);
  REQUIRE_THAT(document, "%s", err.message);
  return gw_graph_new(test_arena, document);
}

const gw_graph *sketch(const char *lines) {
  cJSON *document = cJSON_CreateObject(), *models = list_of(document, "models"), *model = NULL;
  for (char *rest = gw_format(test_arena, "%s", lines); *rest;) {
    char *line = before(&rest, "\n");
    if (!strncmp(line, "MODEL ", strlen("MODEL "))) {
      model = add_named(models, line + strlen("MODEL "));
      continue;
    }
    if (!model) model = add_named(models, "Main");
    read_line(model, line);
  }
  return graph_of_json(cJSON_PrintUnformatted(document));
}

static const char *name_of(const gw_graph *graph, uint32_t element) {
  return graph->elements[element].written->name;
}

uint32_t element_named(const gw_graph *graph, const char *name) {
  uint32_t i = 0;
  while (i < graph->element_count && strcmp(name_of(graph, i), name) != 0) i++;
  REQUIRE_THAT(i < graph->element_count, "nothing is named %s", name);
  return i;
}

gw_indexes elements_named(const gw_graph *graph, const char *names) {
  gw_indexes elements = {0};
  for (char *rest = gw_format(test_arena, "%s", names); *rest;)
    GW_PUSH(test_arena, &elements, element_named(graph, before(&rest, " ")));
  return elements;
}

static void add_word(gw_text *text, const char *prefix, const char *word, const char *suffix) {
  gw_text_add_format(text, "%s%s%s%s", text->length ? " " : "", prefix, word, suffix);
}

const char *names_of(const gw_graph *graph, gw_indexes elements) {
  gw_text text = {.arena = test_arena};
  GW_EACH (element, elements) add_word(&text, "", name_of(graph, element), "");
  return gw_text_string(&text);
}

run *start_in(unsigned slot, const gw_graph *graph, const char *generator,
              gw_walk_options options) {
  static run runs[2];
  run *r = &runs[slot];
  gw_walk_free(r->walk);
  options.generators = gw_generators_of(test_arena, graph->document, generator);
  *r = (run){.graph = graph, .options = options};
  r->walk = gw_walk_new(graph, &options, &r->err);
  return r;
}

const char *steps(run *r, unsigned most) {
  REQUIRE_THAT(r->walk, "%s", r->err.message);
  gw_text text = {.arena = test_arena};
  for (unsigned i = 0; i < most && gw_walk_has_next(r->walk); i++) {
    if (!gw_walk_next(r->walk, 0, &r->err)) {
      add_word(&text, "!", gw_reason_name(gw_walk_verdict(r->walk)->reason), "");
      break;
    }
    gw_step step = gw_walk_step(r->walk);
    add_word(&text, step.reset ? "^" : "", name_of(r->graph, step.element),
             step.stalled ? "?" : "");
    if (step.arguments) gw_text_add(&text, step.arguments);
    if (step.alternatives) gw_text_add_format(&text, "~%s", step.alternatives);
    if (step.expected) gw_text_add_format(&text, "=%s", step.expected);
  }
  return gw_text_string(&text);
}

void save_and_restore(run *r) {
  for (gw_walk_part part = 0; part < GW_PART_COUNT; part++) {
    gw_text out = {.arena = test_arena};
    if (gw_walk_save(r->walk, part, &out))
      r->parts[part] = (gw_reader){(const unsigned char *)out.bytes, out.length, false};
  }
  gw_item_visits items = gw_walk_take_new_items(r->walk);
  for (uint32_t i = 0; i < items.count; i++) GW_PUSH(test_arena, &r->items, items.items[i].item);
  gw_visit *visits = GW_NEW(test_arena, gw_visit, r->graph->element_count);
  for (uint32_t i = 0; i < r->graph->element_count; i++) visits[i] = gw_walk_visit(r->walk, i);
  gw_walk_free(r->walk);
  r->walk = gw_walk_new(r->graph, &r->options, &r->err);
  for (uint32_t i = 0; r->walk && i < r->items.count; i++)
    gw_walk_restore_item(r->walk, r->items.items[i]);
  REQUIRE_THAT(r->walk && gw_walk_restore(r->walk, r->parts, visits, &r->err), "%s",
               r->err.message);
}

void set_data(run *r, const char *script) {
  gw_data_input input = {.model = gw_walk_step(r->walk).model, .script = script};
  gw_data_effect effect;
  REQUIRE_THAT(gw_walk_set_data(r->walk, &input, test_arena, &effect, &r->err), "%s",
               r->err.message);
}

const char *data_of(const run *r, uint32_t model) {
  gw_text text = {.arena = test_arena};
  gw_data_print(gw_walk_data(r->walk), model, &text);
  return gw_text_string(&text);
}

const char *unreached(const run *r) {
  const gw_verdict *verdict = gw_walk_verdict(r->walk);
  gw_text text = {.arena = test_arena};
  for (const gw_unreached *u = verdict->unreached; u != verdict->unreached + verdict->count; u++)
    add_word(&text, name_of(r->graph, u->element), ":", gw_cause_name(u->cause));
  return gw_text_string(&text);
}

const char *walk_of(const gw_graph *graph, const char *generator, uint64_t seed) {
  return steps(start(graph, generator, (gw_walk_options){.seed = seed, .offline = true}), 100000);
}

unsigned length_of(const char *walk) { return *walk ? 1 + count_of(walk, " ") : 0; }

const char *last_of(const char *walk) {
  const char *space = strrchr(walk, ' ');
  return space ? space + 1 : walk;
}

const char *edges_of(const char *walk) {
  gw_text text = {.arena = test_arena};
  for (char *rest = gw_format(test_arena, "%s", walk); *rest;) {
    const char *name = before(&rest, " ");
    if (name[0] != 'v') add_word(&text, "", name, "");
  }
  return gw_text_string(&text);
}
