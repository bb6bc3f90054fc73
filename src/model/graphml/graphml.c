/* From a drawing to a model: shapes become vertices, lines between them edges, and the line from
 * Start the start element. */
#include "graphwalker/graphml.h"

#include <inttypes.h>
#include <libxml/xmlstring.h>
#include <string.h>

#include "graphwalker/model_json.h"
#include "model/graphml/drawing.h"
#include "model/graphml/label.h"
#include "model/model_id.h"

enum { LONGEST_QUOTE = 200, MOST_WARNINGS = 100 };

/* A key's default is repeated on every element, so a small file could make a huge model. */
enum { MOST_BYTES_OF_DEFAULTS = 64 << 20, BYTES_PER_PROPERTY = 16 };

typedef struct {
  const gw_figure *figure;
  const char *vertex_id; /* NULL unless it became a vertex. */
} node;

typedef struct {
  gw_arena *arena, *scratch;
  gw_arena json; /* Of one element's properties. */
  gw_drawing drawing;
  gw_model *model;
  gw_table node_ids;
  GW_LIST(node) nodes; /* By `node_ids`. */
  const gw_figure *start;
  const gw_figure **named_by; /* For each property name, the last figure that has it. */
  gw_strings *warnings;
  uint32_t left_out;
  gw_error *err;
} builder;

static const char *place_of(const builder *b, const gw_figure *figure) {
  gw_text place = {.arena = b->scratch};
  gw_text_add_format(&place, "line %d, %s", figure->line,
                     figure->kind == GW_EDGE ? "edge" : "node");
  if (figure->id) gw_text_add_format(&place, " '%s'", figure->id);
  if (figure->label && *figure->label) {
    gw_text_add(&place, ", label ");
    size_t length = gw_utf8_prefix(figure->label, LONGEST_QUOTE);
    gw_json_print(&place, gw_json_string(gw_copy_span(b->scratch, figure->label, length)));
  }
  return place.bytes;
}

static bool fail_in(const builder *b, const gw_figure *figure) {
  return gw_fail_at(b->err, GW_INVALID_MODEL, "%s", place_of(b, figure));
}

static bool refuse(const builder *b, const gw_figure *figure, const char *cause) {
  gw_error_set(b->err, GW_INVALID_MODEL, "%s", cause);
  return fail_in(b, figure);
}

static bool leave_out(builder *b, const gw_figure *figure, const char *cause) {
  if (++b->left_out <= MOST_WARNINGS)
    GW_PUSH(b->arena, b->warnings,
            gw_format(b->arena, "%s: left out, as %s", place_of(b, figure), cause));
  return true;
}

static void add_properties(builder *b, const gw_figure *figure, gw_properties all, cJSON *json) {
  for (const gw_property *property = all.items; all.count--; property++) {
    if (b->named_by[property->name] == figure) continue;
    b->named_by[property->name] = figure;
    gw_json_add(json, b->drawing.property_names.keys.items[property->name].text,
                gw_json_string(property->value));
  }
}

static void add_coordinate(builder *b, cJSON *json, const char *name, const char *text) {
  gw_error ignored;
  cJSON *number = text ? gw_json_parse(&b->json, text, strlen(text), &ignored) : NULL;
  if ((cJSON_IsNumber(number) || cJSON_IsRaw(number)) && !gw_json_get(json, name))
    gw_json_add(json, name, gw_json_raw(gw_trim(&b->json, text)));
}

static void set_properties(builder *b, const gw_figure *figure, gw_element *element) {
  gw_arena_reset(&b->json);
  cJSON *json = cJSON_CreateObject();
  add_properties(b, figure, figure->properties, json);
  add_properties(b, figure, b->drawing.defaults[figure->kind], json);
  add_coordinate(b, json, "x", figure->x);
  add_coordinate(b, json, "y", figure->y);
  if (element->blocked) {
    cJSON_DeleteItemFromObjectCaseSensitive(json, "blocked");
    gw_json_add(json, "blocked", cJSON_CreateTrue());
  }
  gw_element_set_properties(b->arena, element, json);
}

static bool read_label(builder *b, const gw_figure *figure, gw_label *label) {
  if (!gw_label_parse(b->arena, figure->label, figure->kind, label, b->err))
    return fail_in(b, figure);
  label->element.id = gw_copy_text(b->arena, figure->id);
  set_properties(b, figure, &label->element);
  return true;
}

static bool add_node(builder *b, const gw_figure *figure) {
  if (!figure->id) return refuse(b, figure, "it has no id; give it one");
  uint32_t index = gw_table_add(&b->node_ids, 0, figure->id);
  if (index < b->nodes.count) return refuse(b, figure, "an earlier node has this id; change one");
  GW_PUSH(b->scratch, &b->nodes, (node){figure, NULL});
  if (figure->form == GW_UNKNOWN_FIGURE)
    return leave_out(b, figure, "it is none of yEd's shapes; use one from Shape Nodes");
  if (figure->form != GW_SHAPE) return true;

  gw_label label;
  if (!read_label(b, figure, &label)) return false;
  if (label.init) GW_PUSH(b->arena, &b->model->actions, label.init);
  if (label.is_start) {
    if (b->start) return refuse(b, figure, "this is a second Start; keep one");
    b->start = figure;
  } else {
    b->nodes.items[index].vertex_id = label.element.id;
    GW_PUSH(b->arena, &b->model->vertices, label.element);
  }
  return true;
}

static const node *find_node(const builder *b, const char *id) {
  uint32_t index = id ? gw_table_find(&b->node_ids, 0, id) : GW_NONE;
  return index == GW_NONE ? NULL : &b->nodes.items[index];
}

static bool add_connection(builder *b, const gw_figure *figure, const node *source,
                           const node *target) {
  bool from_start = source->figure == b->start;
  if (target->figure == b->start)
    return refuse(b, figure, "it leads to Start, which is no vertex; lead it to the first vertex");
  if (from_start && b->model->start_element_id)
    return refuse(b, figure, "this is a second edge from Start; keep one, and branch after it");
  gw_label label;
  if (!read_label(b, figure, &label)) return false;
  gw_element *edge = &label.element;
  if (!edge->id) edge->id = gw_format(b->arena, "edge-%" PRIu32, b->model->edges.count + 1);
  edge->source_id = source->vertex_id;
  edge->target_id = target->vertex_id;
  if (from_start) b->model->start_element_id = edge->id;
  GW_PUSH(b->arena, &b->model->edges, *edge);
  return true;
}

static bool add_edge(builder *b, const gw_figure *figure) {
  const node *source = find_node(b, figure->source), *target = find_node(b, figure->target);
  if (!source || !target) return leave_out(b, figure, "its source or target is the id of no node");
  gw_figure_form from = source->figure->form, to = target->figure->form;
  if (from == GW_NOTE || to == GW_NOTE) return true;
  if (from == GW_GROUP || to == GW_GROUP)
    return leave_out(b, figure, "it is attached to a group; attach it to a node in the group");
  if (from != GW_SHAPE || to != GW_SHAPE)
    return leave_out(b, figure, "it is attached to a node that was left out");
  if (figure->form != GW_SHAPE)
    return leave_out(b, figure, "it is none of yEd's lines; draw it again in yEd");
  return add_connection(b, figure, source, target);
}

static bool check_size_of_defaults(const builder *b) {
  uint64_t each[2] = {0}, total = 0;
  for (size_t kind = 0; kind < GW_COUNT(each); kind++) {
    gw_properties all = b->drawing.defaults[kind];
    for (const gw_property *property = all.items; all.count--; property++)
      each[kind] += strlen(b->drawing.property_names.keys.items[property->name].text) +
                    strlen(property->value) + BYTES_PER_PROPERTY;
  }
  for (uint32_t i = 0; i < b->drawing.figures.count; i++)
    total += each[b->drawing.figures.items[i].kind];
  return total <= MOST_BYTES_OF_DEFAULTS ||
         gw_fail(b->err, GW_INVALID_MODEL,
                 "the default values of the custom properties come to over 64 MiB on all elements "
                 "together; remove or shorten them");
}

static bool build(builder *b) {
  if (b->model->name && !xmlCheckUTF8((const xmlChar *)b->model->name))
    return gw_fail(b->err, GW_INVALID_MODEL, "the file's name is not UTF-8; rename it");
  if (!check_size_of_defaults(b)) return false;
  b->named_by = GW_NEW(b->scratch, const gw_figure *, b->drawing.property_names.keys.count);
  const gw_figure *figures = b->drawing.figures.items;
  for (uint32_t i = 0; i < b->drawing.figures.count; i++)
    if (figures[i].kind == GW_VERTEX && !add_node(b, &figures[i])) return false;
  if (!b->model->vertices.count)
    return gw_fail(b->err, GW_INVALID_MODEL, "the drawing has no vertex: %s",
                   b->left_out
                       ? "no node is one of yEd's shapes; draw or save it in yEd for desktop"
                       : "add a node other than Start, groups and notes");
  for (uint32_t i = 0; i < b->drawing.figures.count; i++)
    if (figures[i].kind == GW_EDGE && !add_edge(b, &figures[i])) return false;
  if (b->start && !b->model->start_element_id) leave_out(b, b->start, "no edge leaves it");
  if (b->left_out > MOST_WARNINGS)
    GW_PUSH(b->arena, b->warnings,
            gw_format(b->arena, "%" PRIu32 " more were left out", b->left_out - MOST_WARNINGS));
  return true;
}

gw_document *gw_document_from_graphml(gw_arena *arena, const gw_graphml *graphml,
                                      gw_strings *warnings, gw_error *err) {
  gw_arena scratch = {0};
  gw_model model = {.name = gw_copy_text(arena, graphml->name)};
  builder b = {.arena = arena,
               .scratch = &scratch,
               .model = &model,
               .node_ids = {.arena = &scratch},
               .warnings = warnings,
               .err = err};
  gw_arena *before = gw_json_use(&b.json);
  bool built = gw_drawing_read(&scratch, graphml, &b.drawing, err) && build(&b);
  gw_json_use(before);
  gw_arena_free(&b.json);
  gw_arena_free(&scratch);
  if (!built) return NULL;
  model.id = gw_derive_model_id(arena, &model, 0);
  gw_document *document = GW_NEW(arena, gw_document, 1);
  GW_PUSH(arena, &document->models, model);
  return document;
}
