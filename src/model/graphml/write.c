/* From a document to a drawing for yEd. A label shows what it can, and `gw.` properties hold the
 * rest. Of several models each is a group. */
#include <inttypes.h>
#include <libxml/xmlwriter.h>
#include <string.h>

#include "graphwalker/graphml.h"
#include "graphwalker/model_json.h"
#include "graphwalker/table.h"
#include "graphwalker/xml.h"
#include "model/graphml/key_properties.h"
#include "model/graphml/label_write.h"
#include "model/graphml/layout.h"

typedef enum { FOR_GRAPH, FOR_NODE, FOR_EDGE } scope;
static const char *const scope_names[] = {"graph", "node", "edge"};

typedef struct {
  xmlTextWriter *xml;
  gw_arena element; /* For one element, and the arena of gw_json_use. */
  gw_table keys;    /* The names of the properties that were written, by scope. */
  const char *id_prefix;
  bool shows_dialects;
} writer;

/* XML. Writing to memory cannot fail, since running out of it ends the program. */

/* An element's name, and then the name and the value of each attribute. */
#define BEGIN(w, ...) begin(w, (const char *const[]){__VA_ARGS__, NULL})
static void begin(writer *w, const char *const *words) {
  (void)xmlTextWriterStartElement(w->xml, (const xmlChar *)*words++);
  for (; *words; words += 2)
    (void)xmlTextWriterWriteAttribute(w->xml, (const xmlChar *)words[0], (const xmlChar *)words[1]);
}

static void end(writer *w, int levels) {
  while (levels--) (void)xmlTextWriterEndElement(w->xml);
}

static void end_with_text(writer *w, const char *text) {
  (void)xmlTextWriterWriteString(w->xml, BAD_CAST text);
  end(w, 1);
}

static const char *number(writer *w, double value) {
  return gw_json_text(&w->element, gw_json_double(value));
}

/* Properties. */

static void write_property(writer *w, scope of, const char *name, const char *text) {
  uint32_t key = gw_table_add(&w->keys, of, name);
  BEGIN(w, "data", "key", gw_format(&w->element, "d%" PRIu32, key));
  end_with_text(w, text);
}

/* JSON escapes control characters, which leaves two characters that XML forbids. */
static const char *json_for_xml(writer *w, const cJSON *json) {
  gw_text text = {.arena = &w->element};
  for (const char *c = gw_json_text(&w->element, json); *c; c++) {
    if (strncmp(c, "\xef\xbf\xbe", 3) == 0 || strncmp(c, "\xef\xbf\xbf", 3) == 0)
      gw_text_add(&text, *(c += 2) == '\xbe' ? "\\ufffe" : "\\uffff");
    else
      gw_text_add_char(&text, *c);
  }
  return text.bytes;
}

static void write_keys(writer *w, scope of, cJSON *keys) {
  for (cJSON *key = keys->child, *next; key; key = next) {
    next = key->next;
    const char *name, *text;
    if (!gw_key_property_write(&w->element, key, &name, &text)) continue;
    write_property(w, of, name, text);
    cJSON_DetachItemViaPointer(keys, key);
  }
  if (keys->child) write_property(w, of, GW_JSON_PROPERTY, json_for_xml(w, keys));
}

/* Nodes and edges. */

static const char *node_id(writer *w, uint32_t vertex) {
  return gw_format(&w->element, "%sn%" PRIu32, w->id_prefix, vertex);
}

/* Writes the element's properties, and gives its label. `x` and `y` are set if the properties are
 * just a position, which the node's own then stands for. */
static const char *write_element(writer *w, const gw_element *element, gw_kind kind, const char **x,
                                 const char **y) {
  gw_element bare = *element;
  bare.properties = NULL;
  cJSON *keys = gw_element_to_json(&bare, kind);
  cJSON_DetachItemFromObjectCaseSensitive(keys, "targetVertexId");

  const char *text = element->properties ? element->properties : "{}";
  gw_error ignored;
  cJSON *properties = gw_json_parse(&w->element, text, strlen(text), &ignored);
  bool blocked = cJSON_IsTrue(gw_json_get(properties, "blocked"));
  if (blocked) cJSON_DetachItemFromObjectCaseSensitive(properties, "blocked");
  gw_point position;
  if (x && cJSON_GetArraySize(properties) == 2 && gw_position_in(properties, &position)) {
    *x = gw_json_text(&w->element, gw_json_get(properties, "x"));
    *y = gw_json_text(&w->element, gw_json_get(properties, "y"));
  } else if (x || properties->child) {
    gw_json_add(keys, "properties", properties);
  }
  const char *label = gw_label_write(&w->element, kind, keys, blocked);
  write_keys(w, kind == GW_EDGE ? FOR_EDGE : FOR_NODE, keys);
  return label;
}

/* Start, if `vertex` is NULL. */
static void write_node(writer *w, uint32_t index, const gw_element *vertex, gw_point corner) {
  gw_arena_reset(&w->element);
  BEGIN(w, "node", "id", node_id(w, index));
  const char *x = number(w, corner.x), *y = number(w, corner.y);
  const char *label = vertex ? write_element(w, vertex, GW_VERTEX, &x, &y) : "Start";
  BEGIN(w, "data", "key", "shape");
  BEGIN(w, "y:ShapeNode");
  BEGIN(w, "y:Geometry", "x", x, "y", y, "width", number(w, GW_NODE_WIDTH), "height",
        number(w, GW_NODE_HEIGHT));
  end(w, 1);
  BEGIN(w, "y:Fill", "color", vertex ? "#E8EEF7" : "#CCFFCC", "transparent", "false");
  end(w, 1);
  BEGIN(w, "y:NodeLabel");
  end_with_text(w, label);
  BEGIN(w, "y:Shape", "type", vertex ? "roundrectangle" : "ellipse");
  end(w, 4);
}

static void write_edge(writer *w, uint32_t index, gw_element edge, const gw_yed_line *line,
                       bool from_start) {
  gw_arena_reset(&w->element);
  BEGIN(w, "edge", "id", gw_format(&w->element, "%se%" PRIu32, w->id_prefix, index), "source",
        node_id(w, line->source), "target", node_id(w, line->target));
  if (!from_start) edge.source_id = NULL; /* The line says it. */
  const char *label = write_element(w, &edge, GW_EDGE, NULL, NULL);
  BEGIN(w, "data", "key", "line");
  BEGIN(w, "y:PolyLineEdge");
  BEGIN(w, "y:Path", "sx", "0.0", "sy", "0.0", "tx", "0.0", "ty", "0.0");
  for (unsigned i = 0; i < line->bend_count; i++) {
    BEGIN(w, "y:Point", "x", number(w, line->bends[i].x), "y", number(w, line->bends[i].y));
    end(w, 1);
  }
  end(w, 1);
  BEGIN(w, "y:Arrows", "source", "none", "target", "standard");
  end(w, 1);
  BEGIN(w, "y:EdgeLabel");
  end_with_text(w, label);
  end(w, 3);
}

/* Models. */

/* How many edges leave Start, and whether the last is the start element. */
static uint32_t count_start_edges(const gw_model *model, const gw_yed_layout *layout,
                                  bool *ends_with_start) {
  uint32_t count = 0;
  *ends_with_start = !model->start_element_id;
  for (uint32_t i = 0; i < model->edges.count; i++) {
    const gw_element *edge = &model->edges.items[i];
    if (layout->lines[i].source < model->vertices.count) continue;
    count++;
    *ends_with_start = model->start_element_id && strcmp(model->start_element_id, edge->id) == 0;
  }
  return count;
}

static void write_model_keys(writer *w, const gw_model *model, const gw_yed_layout *layout,
                             scope of) {
  gw_arena_reset(&w->element);
  gw_model head = *model;
  head.vertices.count = head.edges.count = 0;
  head.start_element_id = NULL;
  head.has_dialect = w->shows_dialects;
  cJSON *keys = gw_model_to_json(&head);
  cJSON_DetachItemFromObjectCaseSensitive(keys, "vertices");
  cJSON_DetachItemFromObjectCaseSensitive(keys, "edges");
  bool is_drawn;
  if (count_start_edges(model, layout, &is_drawn) > 1 || !is_drawn)
    gw_json_add(keys, "startElementId", gw_json_string(model->start_element_id));
  if (!gw_json_get(keys, "dialect"))
    gw_json_add(keys, "dialect", gw_json_string(GW_INFERRED_DIALECT));
  write_keys(w, of, keys);
}

static void write_elements(writer *w, const gw_model *model, const gw_yed_layout *layout) {
  uint32_t start = model->vertices.count;
  bool unused;
  if (count_start_edges(model, layout, &unused)) write_node(w, start, NULL, layout->corners[start]);
  for (uint32_t i = 0; i < start; i++)
    write_node(w, i, &model->vertices.items[i], layout->corners[i]);
  for (uint32_t i = 0; i < model->edges.count; i++)
    write_edge(w, i, model->edges.items[i], &layout->lines[i], layout->lines[i].source == start);
}

static void write_group(writer *w, uint32_t index, const gw_model *model,
                        const gw_yed_layout *layout) {
  const char *id = gw_format(w->keys.arena, "n%" PRIu32, index);
  BEGIN(w, "node", "id", id, "yfiles.foldertype", "group");
  write_model_keys(w, model, layout, FOR_NODE);
  BEGIN(w, "data", "key", "shape");
  BEGIN(w, "y:ProxyAutoBoundsNode");
  BEGIN(w, "y:Realizers", "active", "0");
  BEGIN(w, "y:GroupNode");
  BEGIN(w, "y:Fill", "color", "#F7F7F7", "transparent", "false");
  end(w, 1);
  BEGIN(w, "y:NodeLabel", "modelName", "internal", "modelPosition", "t");
  end_with_text(w, model->name && gw_survives_xml(model->name) ? model->name : "");
  end(w, 4);
  BEGIN(w, "graph", "id", gw_format(w->keys.arena, "%s:", id), "edgedefault", "directed");
  w->id_prefix = gw_format(w->keys.arena, "%s::", id);
  write_elements(w, model, layout);
  end(w, 2);
}

static bool write_graph(writer *w, const gw_document *document, gw_error *err) {
  if (!document->models.count)
    return gw_fail(err, GW_INVALID_MODEL, "there is no model to draw; add one");
  BEGIN(w, "graph", "id", "G", "edgedefault", "directed");
  gw_document root = *document;
  root.models.count = 0;
  cJSON *file = gw_document_to_json(&root);
  cJSON_DetachItemFromObjectCaseSensitive(file, "models");
  if (file->child) write_property(w, FOR_GRAPH, "gw.file", json_for_xml(w, file));
  w->shows_dialects = gw_document_shows_dialects(document);
  gw_yed_layout layout = {0};
  for (uint32_t i = 0; i < document->models.count; i++) {
    const gw_model *model = &document->models.items[i];
    if (!gw_layout_make(w->keys.arena, model, layout.right, &layout, err))
      return gw_fail_at(err, GW_INVALID_MODEL, "model '%.200s'",
                        model->name ? model->name : model->id);
    if (document->models.count > 1) {
      write_group(w, i, model, &layout);
      continue;
    }
    write_model_keys(w, model, &layout, FOR_GRAPH);
    write_elements(w, model, &layout);
  }
  end(w, 1);
  return true;
}

static void write_head(writer *w) {
  (void)xmlTextWriterStartDocument(w->xml, NULL, "UTF-8", NULL);
  BEGIN(w, "graphml", "xmlns", "http://graphml.graphdrawing.org/xmlns", "xmlns:y",
        "http://www.yworks.com/xml/graphml");
  for (uint32_t i = 0; i < w->keys.keys.count; i++) {
    const gw_table_key *key = &w->keys.keys.items[i];
    BEGIN(w, "key", "id", gw_format(&w->element, "d%" PRIu32, i), "for", scope_names[key->scope],
          "attr.name", key->text, "attr.type", "string");
    end(w, 1);
  }
  BEGIN(w, "key", "id", "shape", "for", "node", "yfiles.type", "nodegraphics");
  end(w, 1);
  BEGIN(w, "key", "id", "line", "for", "edge", "yfiles.type", "edgegraphics");
  end(w, 1);
}

static int add_bytes(void *text, const char *bytes, int size) {
  gw_text_add_bytes(text, bytes, (size_t)size);
  return size;
}

static xmlTextWriter *writer_into(gw_text *text) {
  xmlTextWriter *xml = xmlNewTextWriter(xmlOutputBufferCreateIO(add_bytes, NULL, text, NULL));
  if (!xml) gw_out_of_memory();
  (void)xmlTextWriterSetIndent(xml, 1);
  return xml;
}

/* The keys are declared first, but only writing the graph shows which it needs. */
bool gw_document_to_graphml(gw_text *out, const gw_document *document, gw_error *err) {
  gw_xml_prepare();
  gw_arena scratch = {0};
  gw_text graph = {.arena = &scratch};
  writer w = {.xml = writer_into(&graph), .keys = {.arena = &scratch}, .id_prefix = ""};
  gw_arena *before = gw_json_use(&w.element);
  bool written = write_graph(&w, document, err);
  xmlFreeTextWriter(w.xml);
  if (written) {
    w.xml = writer_into(out);
    write_head(&w);
    xmlFreeTextWriter(w.xml);
    gw_text_add(out, gw_text_string(&graph));
    gw_text_add(out, "</graphml>\n");
  }
  gw_json_use(before);
  gw_arena_free(&w.element);
  gw_arena_free(&scratch);
  return written;
}
