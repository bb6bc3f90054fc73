#include "rest/step_printer.h"

#include <string.h>

#include "graphwalker/harmless.h"
#include "rest/values.h"

typedef struct {
  const char *bytes; /* NULL until it is needed. */
  size_t length;
} piece;

struct gw_step_printer {
  gw_arena *arena;
  gw_arena scratch; /* For the JSON of one piece. */
  const gw_graph *graph;
  gw_step_style style;
  piece *openings; /* By element: its line, up to where the changing members go. */
  piece *entries;  /* By element: how `unvisitedElements` lists it. */
  gw_text data;    /* The member `data`, for this model and version: */
  uint32_t data_model;
  uint64_t data_version;
};

gw_step_printer *gw_step_printer_new(gw_arena *arena, const gw_graph *graph, gw_step_style style) {
  gw_step_printer *printer = GW_NEW(arena, gw_step_printer, 1);
  *printer =
      (gw_step_printer){.arena = arena,
                        .graph = graph,
                        .style = style,
                        .openings = GW_NEW(arena, piece, graph->element_count),
                        .entries = GW_NEW(arena, piece, style.unvisited ? graph->element_count : 0),
                        .data = {.arena = arena},
                        .data_model = GW_NONE};
  return printer;
}

void gw_step_printer_free(gw_step_printer *printer) { gw_arena_free(&printer->scratch); }

static cJSON *text_or_empty(const char *text) { return gw_json_string(text ? text : ""); }

/* Java writes a map as an array of objects with one member each. */
static void add_pair(cJSON *array, const char *name, cJSON *value) {
  cJSON *pair = cJSON_CreateObject();
  gw_json_add(pair, name, value);
  cJSON_AddItemToArray(array, pair);
}

static cJSON *property_pairs(gw_arena *arena, const char *text) {
  gw_error unused; /* A document's properties are valid JSON. */
  cJSON *pairs = cJSON_CreateArray();
  cJSON *object = text ? gw_json_parse(arena, text, strlen(text), &unused) : NULL;
  while (object && object->child) {
    cJSON *member = cJSON_DetachItemViaPointer(object, object->child);
    add_pair(pairs, gw_copy_text(arena, member->string), member);
  }
  return pairs;
}

/* Java takes it for a file's name there, and drops the folder and the extension. */
static const char *model_name(gw_step_printer *printer, uint32_t model) {
  const char *name = printer->graph->models[model].written->name;
  if (!name || !printer->style.as_rest) return name;
  for (const char *c = name; *c; c++)
    if (*c == '/' || *c == '\\') name = c + 1;
  const char *dot = strrchr(name, '.');
  return dot ? gw_copy_span(&printer->scratch, name, (size_t)(dot - name)) : name;
}

static cJSON *opening_json(gw_step_printer *printer, const gw_graph_element *element) {
  const gw_element *written = element->written;
  cJSON *json = cJSON_CreateObject();
  gw_json_add(json, "currentElementName", text_or_empty(written->name));
  if (!printer->style.verbose) return json;
  gw_json_add(json, "currentElementID", gw_json_string(written->id));
  gw_json_add(json, "modelName", text_or_empty(model_name(printer, element->model)));
  gw_json_add(json, "properties", property_pairs(&printer->scratch, written->properties));
  cJSON *actions = cJSON_CreateArray();
  for (uint32_t i = 0; i < written->actions.count; i++) {
    const char *action = gw_trim(&printer->scratch, written->actions.items[i]);
    if (*action) add_pair(actions, "Action", gw_json_string(action));
  }
  if (actions->child) gw_json_add(json, "actions", actions);
  return json;
}

static cJSON *entry_json(gw_step_printer *printer, const gw_graph_element *element) {
  cJSON *json = cJSON_CreateObject();
  const char *name = element->written->name;
  if (!printer->style.as_rest || (name && *name))
    gw_json_add(json, "elementName", text_or_empty(name));
  if (printer->style.verbose) gw_json_add(json, "elementId", gw_json_string(element->written->id));
  return json;
}

static gw_arena *begin_json(gw_step_printer *printer) {
  gw_arena_reset(&printer->scratch);
  return gw_json_use(&printer->scratch);
}

static void end_json(gw_step_printer *printer, gw_arena *before, const cJSON *json, gw_text *out) {
  gw_add_harmless(out, gw_json_text(&printer->scratch, json));
  gw_json_use(before);
}

typedef cJSON *element_json(gw_step_printer *printer, const gw_graph_element *element);

static piece piece_of(gw_step_printer *printer, piece *made, uint32_t element, element_json *make) {
  if (made[element].bytes) return made[element];
  gw_arena *before = begin_json(printer);
  gw_text text = {.arena = &printer->scratch};
  end_json(printer, before, make(printer, &printer->graph->elements[element]), &text);
  /* Copied to their exact size, the pieces take few cache lines. */
  return made[element] = (piece){gw_copy(printer->arena, text.bytes, text.length), text.length};
}

static void refresh_data(gw_step_printer *printer, const gw_data *data, uint32_t model) {
  if (model == printer->data_model && gw_data_version(data) == printer->data_version) return;
  printer->data_model = model;
  printer->data_version = gw_data_version(data);
  gw_arena *before = begin_json(printer), *scratch = &printer->scratch;
  gw_variables variables = gw_data_variables(data, model, scratch);
  cJSON *pairs = cJSON_CreateArray();
  for (const gw_variable *variable = variables.items; variables.count--; variable++) {
    if (printer->style.as_rest) {
      if (!variable->global)
        add_pair(pairs, variable->name, gw_json_string(gw_java_text(scratch, variable)));
      continue;
    }
    gw_text value = {.arena = scratch};
    gw_value_print_as(&value, variable->value, variable->dialect);
    add_pair(pairs,
             variable->global ? gw_format(scratch, "global.%s", variable->name) : variable->name,
             gw_json_string(gw_text_string(&value)));
  }
  gw_text_clear(&printer->data);
  gw_text_add(&printer->data, ",\"data\":");
  end_json(printer, before, pairs, &printer->data);
}

static void add_unvisited(gw_step_printer *printer, const gw_walk *walk,
                          const gw_graph_model *model, gw_text *out) {
  uint32_t total = 0, unvisited = 0;
  gw_text_add(out, ",\"unvisitedElements\":[");
  for (uint32_t element = model->first_vertex; element < model->end; element++) {
    if (!gw_walk_counts(walk, element)) continue;
    total++;
    if (gw_walk_covered(walk, element)) continue;
    if (unvisited++) gw_text_add_char(out, ',');
    piece entry = piece_of(printer, printer->entries, element, entry_json);
    gw_text_add_bytes(out, entry.bytes, entry.length);
  }
  gw_text_add(out, "],\"numberOfElements\":");
  gw_text_add_unsigned(out, total);
  gw_text_add(out, ",\"numberOfUnvisitedElements\":");
  gw_text_add_unsigned(out, unvisited);
}

static void add_member(gw_text *out, const char *opening, const char *json) {
  if (!json) return;
  gw_text_add(out, opening);
  gw_add_harmless(out, json);
}

/* `skipped` is how many bytes of the opening to leave out. */
static void add_step(gw_step_printer *printer, const gw_walk *walk, bool reset, size_t skipped,
                     gw_text *out) {
  gw_step step = gw_walk_position(walk);
  piece opening = piece_of(printer, printer->openings, step.element, opening_json);
  gw_text_add_bytes(out, opening.bytes + skipped,
                    opening.length - skipped - 1); /* All but its `}`. */
  add_member(out, ",\"arguments\":", step.arguments);
  add_member(out, ",\"expected\":", step.expected);
  add_member(out, ",\"alternatives\":", step.alternatives);
  if (step.fresh || reset) printer->data_model = GW_NONE; /* New data counts its versions anew. */
  if (printer->style.verbose) {
    refresh_data(printer, gw_walk_data(walk), step.model);
    gw_text_add_bytes(out, printer->data.bytes, printer->data.length);
  }
  if (printer->style.unvisited)
    add_unvisited(printer, walk, &printer->graph->models[step.model], out);
  if (reset || step.reset) gw_text_add(out, ",\"reset\":true");
}

void gw_print_step(gw_step_printer *printer, const gw_walk *walk, bool reset, gw_text *out) {
  add_step(printer, walk, reset, 0, out);
  gw_text_add_bytes(out, "}\n", 2);
}

void gw_print_step_members(gw_step_printer *printer, const gw_walk *walk, gw_text *out) {
  printer->data_model = GW_NONE;
  add_step(printer, walk, false, strlen("{"), out);
}
