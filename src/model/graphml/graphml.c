/* From a drawing to a document: nodes become vertices, lines between them edges, and the line from
 * Start the start element. What a test could need is loaded, or else the file is refused. */
#include "graphwalker/graphml.h"

#include <inttypes.h>
#include <libxml/xmlstring.h>
#include <string.h>
#include <strings.h>

#include "graphwalker/inference.h"
#include "graphwalker/model_json.h"
#include "model/graphml/figure.h"
#include "model/model_id.h"

enum { MOST_WARNINGS = 100 };

/* A model in the making. The first is the file's own; each other is a group. */
typedef struct {
  const gw_figure *group;
  cJSON *keys; /* What `gw.` properties say of it. */
  gw_strings inits;
  gw_elements vertices, edges;
  const gw_figure *start;
  const char *start_edge_id;
} drawn_model;

typedef struct {
  uint32_t model;
  const char *id; /* Of its element; NULL if it has none. */
  bool is_joined; /* A line touches it. */
} placement;

typedef struct {
  gw_figure_reader reader;
  const gw_figure *figures;
  uint32_t figure_count;
  placement *placements; /* By figure. */
  gw_table node_ids;
  gw_indexes nodes; /* The figure of each of those. */
  gw_table own_ids; /* What `gw.id` gives, by model. */
  bool has_shapes;
  GW_LIST(drawn_model) models;
  cJSON *file_keys;
  gw_dialect usual_dialect;
  gw_strings *warnings;
  uint32_t left_out;
} builder;

static bool refuse(const builder *b, const gw_figure *figure, const char *cause) {
  gw_error_set(b->reader.err, GW_INVALID_MODEL, "%s", cause);
  return gw_figure_blame(&b->reader, figure);
}

static void leave_out(builder *b, const gw_figure *figure, const char *cause) {
  if (++b->left_out <= MOST_WARNINGS)
    GW_PUSH(b->reader.arena, b->warnings,
            gw_format(b->reader.arena, "%s: left out, as %s", gw_figure_place(&b->reader, figure),
                      cause));
}

static placement *placement_of(const builder *b, const gw_figure *figure) {
  return &b->placements[figure - b->figures];
}

static drawn_model *model_of(const builder *b, const gw_figure *figure) {
  return &b->models.items[placement_of(b, figure)->model];
}

static const gw_figure *find_node(const builder *b, const char *id) {
  uint32_t index = id ? gw_table_find(&b->node_ids, 0, id) : GW_NONE;
  return index == GW_NONE ? NULL : &b->figures[b->nodes.items[index]];
}

/* Which model each figure is in, and under what id. */

/* `group` is NULL for the file's own. */
static bool begin_model(builder *b, const gw_figure *group) {
  gw_figure_reader *r = &b->reader;
  drawn_model model = {.group = group, .keys = cJSON_CreateObject()};
  gw_properties all = gw_figure_properties(r, group);
  for (const gw_property *property = all.items; all.count--; property++) {
    const char *name = gw_property_name(&r->drawing, *property);
    bool of_file = !group && gw_key_property_owners(name) == GW_KEY_OF_FILE;
    if (*property->value && gw_is_key_property(name) &&
        !gw_key_property_read(r->scratch, name, property->value,
                              of_file ? GW_KEY_OF_FILE : GW_KEY_OF_MODEL,
                              of_file ? b->file_keys : model.keys, r->err))
      return group ? gw_figure_blame(r, group) : gw_fail_at(r->err, GW_INVALID_MODEL, "the graph");
  }
  GW_PUSH(r->scratch, &b->models, model);
  return true;
}

static bool place_node(builder *b, const gw_figure *figure) {
  if (!figure->id) return refuse(b, figure, "it has no id; give it one");
  if (gw_table_add(&b->node_ids, 0, figure->id) < b->nodes.count)
    return refuse(b, figure, "an earlier node has this id; change one");
  GW_PUSH(b->reader.scratch, &b->nodes, (uint32_t)(figure - b->figures));
  b->has_shapes |= figure->form == GW_SHAPE;
  placement *place = placement_of(b, figure);
  if (figure->group != GW_NONE) place->model = b->placements[figure->group].model;
  if (figure->form != GW_GROUP || !gw_figure_own_id(&b->reader, figure)) return true;
  place->model = b->models.count;
  return begin_model(b, figure);
}

static bool place_edge(builder *b, const gw_figure *figure) {
  const gw_figure *source = find_node(b, figure->source), *target = find_node(b, figure->target);
  if (!source || !target)
    return refuse(b, figure, "its source or target is the id of no node; join it to two nodes");
  if (source->form == GW_NOTE || target->form == GW_NOTE) return true;
  if (source->form == GW_GROUP || target->form == GW_GROUP)
    return refuse(b, figure, "it is attached to a group; attach it to a node in the group");
  if (model_of(b, source) != model_of(b, target))
    return refuse(b, figure, "it joins two models; give a vertex of each the same SHARED: name");
  placement_of(b, figure)->model = placement_of(b, target)->model;
  placement_of(b, figure)->is_joined = true;
  placement_of(b, source)->is_joined = placement_of(b, target)->is_joined = true;
  return true;
}

/* A figure that was copied in yEd has the `gw.id` of its original, so only the first keeps that. */
static void claim_own_id(builder *b, const gw_figure *figure) {
  placement *place = placement_of(b, figure);
  const char *id = figure->form == GW_GROUP ? NULL : gw_figure_own_id(&b->reader, figure);
  uint32_t claimed = b->own_ids.keys.count;
  if (id && gw_table_add(&b->own_ids, place->model, id) == claimed)
    place->id = gw_copy_text(b->reader.arena, id);
}

static const char *id_of(builder *b, const gw_figure *figure) {
  placement *place = placement_of(b, figure);
  if (place->id) return place->id;
  gw_arena *arena = b->reader.arena;
  const char *stem = figure->id
                         ? gw_copy_text(arena, figure->id)
                         : gw_format(arena, "edge-%" PRIu32, model_of(b, figure)->edges.count + 1);
  place->id = stem;
  for (uint32_t n = 2; gw_table_find(&b->own_ids, place->model, place->id) != GW_NONE; n++)
    place->id = gw_format(arena, "%s-%" PRIu32, stem, n);
  return place->id;
}

/* Vertices and edges. */

/* Clip art that nothing leads to, and that tells the model nothing. */
static bool is_decoration(builder *b, const gw_figure *figure) {
  bool is_unusual =
      figure->form == GW_PICTURE || (figure->form == GW_PLAIN_FIGURE && b->has_shapes);
  if (!is_unusual || placement_of(b, figure)->is_joined) return false;
  gw_label label;
  gw_error not_a_label;
  return !gw_label_parse(b->reader.scratch, figure->label, GW_VERTEX, &label, &not_a_label) ||
         !(label.init || label.element.shared_states.count || label.element.requirements.count);
}

static bool add_node(builder *b, const gw_figure *figure) {
  if (figure->form == GW_NOTE || figure->form == GW_GROUP) return true;
  if (is_decoration(b, figure)) {
    leave_out(b, figure, "it is a picture that no line touches");
    return true;
  }
  drawn_model *model = model_of(b, figure);
  gw_label label;
  if (!gw_figure_read(&b->reader, figure, model->keys, &label)) return false;
  if (label.init) GW_PUSH(b->reader.arena, &model->inits, label.init);
  if (label.is_start) {
    if (model->start) return refuse(b, figure, "this is a second Start; keep one");
    model->start = figure;
  } else {
    label.element.id = id_of(b, figure);
    GW_PUSH(b->reader.arena, &model->vertices, label.element);
  }
  return true;
}

static bool names_its_start(const drawn_model *model) {
  return gw_json_get(model->keys, "startElementId");
}

static bool add_edge(builder *b, const gw_figure *figure) {
  if (!placement_of(b, figure)->is_joined) return true;
  drawn_model *model = model_of(b, figure);
  const gw_figure *source = find_node(b, figure->source), *target = find_node(b, figure->target);
  if (target == model->start)
    return refuse(b, figure, "it leads to Start, which is no vertex; lead it to the first vertex");
  if (source == model->start && model->start_edge_id && !names_its_start(model))
    return refuse(b, figure, "this is a second edge from Start; keep one, and branch after it");
  gw_label label;
  if (!gw_figure_read(&b->reader, figure, model->keys, &label)) return false;
  gw_element *edge = &label.element;
  edge->id = id_of(b, figure);
  if (source != model->start) edge->source_id = id_of(b, source);
  edge->target_id = id_of(b, target);
  if (source == model->start) model->start_edge_id = edge->id;
  GW_PUSH(b->reader.arena, &model->edges, *edge);
  return true;
}

static bool for_each(builder *b, gw_kind kind, bool (*work)(builder *b, const gw_figure *figure)) {
  for (uint32_t i = 0; i < b->figure_count; i++)
    if (b->figures[i].kind == kind && !work(b, &b->figures[i])) return false;
  return true;
}

/* Models, and the document. */

static bool finish_model(builder *b, const drawn_model *drawn, const char *file_name,
                         gw_document *document) {
  gw_figure_reader *r = &b->reader;
  const char *dialect = cJSON_GetStringValue(gw_json_get(drawn->keys, "dialect"));
  if (dialect && strcasecmp(dialect, GW_INFERRED_DIALECT) == 0) {
    cJSON_DetachItemFromObjectCaseSensitive(drawn->keys, "dialect");
    b->usual_dialect = GW_RHAI;
  }
  gw_model model;
  if (!gw_model_from_json(r->arena, drawn->keys, &model, r->err))
    return drawn->group ? gw_figure_blame(r, drawn->group)
                        : gw_fail_at(r->err, GW_INVALID_MODEL, "the model's gw. properties");
  if (!gw_json_get(drawn->keys, "name")) model.name = gw_copy_text(r->arena, file_name);
  if (!names_its_start(drawn)) model.start_element_id = drawn->start_edge_id;
  for (uint32_t i = 0; i < drawn->inits.count; i++)
    GW_PUSH(r->arena, &model.actions, drawn->inits.items[i]);
  model.vertices = drawn->vertices;
  model.edges = drawn->edges;
  if (!model.id || !*model.id)
    model.id = gw_derive_model_id(r->arena, &model, document->models.count);
  if (drawn->start && !drawn->start_edge_id && !drawn->inits.count)
    leave_out(b, drawn->start, "no edge leaves it");
  GW_PUSH(r->arena, &document->models, model);
  return true;
}

static gw_document *finish_document(builder *b, const char *file_name) {
  gw_figure_reader *r = &b->reader;
  const drawn_model *own = b->models.items;
  bool has_own = own->vertices.count || gw_json_get(own->keys, "id");
  if (!has_own && b->models.count == 1) {
    gw_error_set(r->err, GW_INVALID_MODEL,
                 "the drawing has no vertex: add a node other than Start, groups and notes");
    return NULL;
  }
  if (!has_own && (own->keys->child || own->inits.count)) {
    gw_error_set(r->err, GW_INVALID_MODEL,
                 "each model is a group, but INIT or a gw. property stands outside them; move it "
                 "to its model's group");
    return NULL;
  }
  gw_json_add(b->file_keys, "models", cJSON_CreateArray());
  gw_document *document = gw_document_from_json(r->arena, b->file_keys, r->err);
  for (uint32_t i = !has_own; document && i < b->models.count; i++)
    if (!finish_model(b, &b->models.items[i], file_name, document)) return NULL;
  if (document) gw_infer_dialects(document, b->usual_dialect);
  if (b->left_out > MOST_WARNINGS)
    GW_PUSH(r->arena, b->warnings,
            gw_format(r->arena, "%" PRIu32 " more were left out", b->left_out - MOST_WARNINGS));
  return document;
}

static bool build(builder *b, const gw_graphml *graphml) {
  gw_figure_reader *r = &b->reader;
  if (!gw_drawing_read(r->scratch, graphml, &r->drawing, r->err)) return false;
  if (graphml->name && !xmlCheckUTF8((const xmlChar *)graphml->name))
    return gw_fail(r->err, GW_INVALID_MODEL, "the file's name is not UTF-8; rename it");
  b->figures = r->drawing.figures.items;
  b->figure_count = r->drawing.figures.count;
  b->placements = GW_NEW(r->scratch, placement, b->figure_count);
  b->file_keys = cJSON_CreateObject();
  if (!gw_figures_prepare(r) || !begin_model(b, NULL) || !for_each(b, GW_VERTEX, place_node) ||
      !for_each(b, GW_EDGE, place_edge))
    return false;
  for (uint32_t i = 0; i < b->figure_count; i++) claim_own_id(b, &b->figures[i]);
  return for_each(b, GW_VERTEX, add_node) && for_each(b, GW_EDGE, add_edge);
}

gw_document *gw_document_from_graphml(gw_arena *arena, const gw_graphml *graphml,
                                      gw_strings *warnings, gw_error *err) {
  gw_arena scratch = {0};
  builder b = {.reader = {.arena = arena, .scratch = &scratch, .err = err},
               .node_ids = {.arena = &scratch},
               .own_ids = {.arena = &scratch},
               .usual_dialect = GW_JAVASCRIPT,
               .warnings = warnings};
  gw_arena *before = gw_json_use(&scratch);
  gw_document *document = build(&b, graphml) ? finish_document(&b, graphml->name) : NULL;
  gw_json_use(before);
  gw_arena_free(&b.reader.json);
  gw_arena_free(&scratch);
  return document;
}
