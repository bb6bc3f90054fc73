/* libxml2's SAX2 events drive a state machine: an element's role follows from its parent's role and
 * its own name. Namespaces are not compared, since yEd has changed them over the years. */
#include "model/graphml/drawing.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

#include "graphwalker/text.h"
#include "graphwalker/xml.h"

/* libxml2 takes time in the square of an element's attributes and namespaces. */
enum { MOST_NESTED = 128, MOST_ATTRIBUTES = 500 };

/* SAX2 gives five pointers for each attribute. */
enum { ATTRIBUTE_NAME = 0, ATTRIBUTE_VALUE = 3, ATTRIBUTE_END = 4, ATTRIBUTE_SIZE = 5 };

#if LIBXML_VERSION >= 21200
typedef const xmlError xml_error;
#else
typedef xmlError xml_error;
#endif

typedef enum {
  IGNORED,
  OUTSIDE,
  ROOT,
  KEY,
  DEFAULT,
  GRAPH,
  FIGURE,
  DATA,
  WRAPPER,
  SHAPE,
  PICTURE,
  NOTE,
  GEOMETRY,
  LABEL,
  GRAPH_DATA,
  LIVE_LIST, /* yEd Live has its labels and its geometry beside the style, not within a shape. */
  LIVE_LABEL,
  LIVE_GEOMETRY,
  ROLE_COUNT
} role;

typedef struct {
  const char *name;
  role role;
} child_role;

static const child_role drawn[] = {
    {"ShapeNode", SHAPE},      {"PolyLineEdge", SHAPE},
    {"GenericNode", SHAPE},    {"ImageNode", SHAPE},
    {"TableNode", SHAPE},      {"GroupNode", SHAPE},
    {"GenericEdge", SHAPE},    {"GenericGroupNode", SHAPE},
    {"ArcEdge", SHAPE},        {"QuadCurveEdge", SHAPE},
    {"SplineEdge", SHAPE},     {"BezierEdge", SHAPE},
    {"UMLNoteNode", NOTE},     {"ProxyAutoBoundsNode", WRAPPER},
    {"Realizers", WRAPPER},    {"SVGNode", PICTURE},
    {"UMLClassNode", PICTURE}, {"List", LIVE_LIST},
    {"RectD", LIVE_GEOMETRY},  {0},
};
static const child_role in_shape[] = {
    {"Geometry", GEOMETRY}, {"NodeLabel", LABEL}, {"EdgeLabel", LABEL}, {0}};

static const child_role *const children[ROLE_COUNT] = {
    [OUTSIDE] = (const child_role[]){{"graphml", ROOT}, {0}},
    [ROOT] = (const child_role[]){{"key", KEY}, {"graph", GRAPH}, {0}},
    [KEY] = (const child_role[]){{"default", DEFAULT}, {0}},
    [GRAPH] =
        (const child_role[]){
            {"node", FIGURE}, {"edge", FIGURE}, {"hyperedge", FIGURE}, {"data", GRAPH_DATA}, {0}},
    [FIGURE] = (const child_role[]){{"data", DATA}, {"graph", GRAPH}, {0}},
    [DATA] = drawn,
    [WRAPPER] = drawn,
    [SHAPE] = in_shape,
    [PICTURE] = in_shape,
    [LIVE_LIST] = (const child_role[]){{"Label", LIVE_LABEL}, {0}},
    [LIVE_LABEL] = (const child_role[]){{"Label.Text", LABEL}, {0}},
};

typedef struct {
  role role;
  uint32_t figure;   /* The nearest around it, or GW_NONE. */
  uint32_t property; /* The name that its text is the value of, or GW_NONE. */
} open_element;

typedef struct {
  gw_arena *arena;
  gw_yed_drawing *drawing;
  xmlParserCtxt *parser;
  const char *unread, *end;
  int lines_skipped;
  open_element open[MOST_NESTED + 1], *top;
  gw_table key_ids;                       /* Of the keys that are properties. */
  gw_indexes key_names;                   /* For each of those. */
  bool key_is_for[GW_GRAPH_DEFAULTS + 1]; /* The open key, as a drawing's defaults are numbered. */
  gw_text text, label;                    /* Of the open element, and of the open shape. */
  bool failed;
  gw_error *err;
} reader;

typedef struct {
  const xmlChar **fields;
  int count;
} attributes;

static int line_of(const reader *r) { return xmlSAX2GetLineNumber(r->parser) + r->lines_skipped; }

/* Only the first cause is kept: the others follow from it. */
static void refuse(reader *r, const char *cause) {
  if (!r->failed) gw_error_set(r->err, GW_INVALID_MODEL, "line %d: %s", line_of(r), cause);
  r->failed = true;
}

static void stop(reader *r, const char *cause) {
  refuse(r, cause);
  xmlStopParser(r->parser);
}

static const char *attribute(reader *r, attributes all, const char *name) {
  for (const xmlChar **a = all.fields; all.count--; a += ATTRIBUTE_SIZE)
    if (strcmp((const char *)a[ATTRIBUTE_NAME], name) == 0)
      return gw_copy_span(r->arena, (const char *)a[ATTRIBUTE_VALUE],
                          (size_t)(a[ATTRIBUTE_END] - a[ATTRIBUTE_VALUE]));
  return NULL;
}

static gw_figure *open_figure(const reader *r) {
  return &r->drawing->figures.items[r->top->figure];
}

static void begin_key(reader *r, attributes all) {
  const char *id = attribute(r, all, "id"), *name = attribute(r, all, "attr.name");
  const char *scope = attribute(r, all, "for");
  /* The last two mark the keys in which yEd and yEd Live keep their graphics. */
  if (!id || !name || attribute(r, all, "yfiles.type") || attribute(r, all, "attr.uri")) return;
  bool for_all = !scope || strcmp(scope, "all") == 0;
  r->key_is_for[GW_VERTEX] = for_all || strcmp(scope, "node") == 0;
  r->key_is_for[GW_EDGE] = for_all || strcmp(scope, "edge") == 0;
  r->key_is_for[GW_GRAPH_DEFAULTS] = scope && strcmp(scope, "graph") == 0;
  r->top->property = gw_table_add(&r->drawing->property_names, 0, name);
  if (gw_table_add(&r->key_ids, 0, id) == r->key_names.count)
    GW_PUSH(r->arena, &r->key_names, r->top->property);
}

static void begin_figure(reader *r, const char *name, attributes all) {
  gw_figure figure = {.line = line_of(r), .group = r->top->figure, .id = attribute(r, all, "id")};
  if (strcmp(name, "node") != 0) {
    figure.kind = GW_EDGE;
    figure.source = attribute(r, all, "source");
    figure.target = attribute(r, all, "target");
  }
  r->top->figure = r->drawing->figures.count;
  GW_PUSH(r->arena, &r->drawing->figures, figure);
}

static void begin_data(reader *r, attributes all) {
  const char *id = attribute(r, all, "key");
  uint32_t key = id ? gw_table_find(&r->key_ids, 0, id) : GW_NONE;
  if (key != GW_NONE) r->top->property = r->key_names.items[key];
}

static void begin_form(reader *r, gw_figure_form form) {
  /* A node that can be folded has a second shape for when it is. */
  if (open_figure(r)->form != GW_PLAIN_FIGURE)
    r->top->role = IGNORED;
  else
    open_figure(r)->form = form;
}

static void add_to_label(reader *r, const char *text) {
  if (*text && r->label.length) gw_text_add_char(&r->label, '\n');
  gw_text_add(&r->label, text);
}

static void begin_live_label(reader *r, attributes all) {
  const char *text = attribute(r, all, "Text");
  if (text) add_to_label(r, gw_trim(r->arena, text));
}

static role role_of(role parent, const char *name) {
  for (const child_role *child = children[parent]; child && child->name; child++)
    if (child->name[0] == name[0] && strcmp(child->name, name) == 0) return child->role;
  return IGNORED;
}

static bool wants_text(const open_element *element) {
  return element->role == LABEL || (element->role != KEY && element->property != GW_NONE);
}

static void begin_role(reader *r, const char *name, attributes all) {
  switch (r->top->role) {
    case KEY:
      begin_key(r, all);
      break;
    case DEFAULT:
      r->top->property = r->top[-1].property;
      break;
    case GRAPH:
      if (r->top->figure != GW_NONE) open_figure(r)->form = GW_GROUP;
      break;
    case FIGURE:
      begin_figure(r, name, all);
      break;
    case DATA:
    case GRAPH_DATA:
      begin_data(r, all);
      break;
    case SHAPE:
    case PICTURE:
    case NOTE:
      begin_form(r, r->top->role == SHAPE ? GW_SHAPE : r->top->role == NOTE ? GW_NOTE : GW_PICTURE);
      break;
    case GEOMETRY:
    case LIVE_GEOMETRY:
      open_figure(r)->x = attribute(r, all, r->top->role == GEOMETRY ? "x" : "X");
      open_figure(r)->y = attribute(r, all, r->top->role == GEOMETRY ? "y" : "Y");
      break;
    case LIVE_LABEL:
      begin_live_label(r, all);
      break;
    default:
      break;
  }
}

static void on_begin(void *context, const xmlChar *local_name, const xmlChar *prefix,
                     const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                     int attribute_count, int defaulted_count, const xmlChar **fields) {
  (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted_count;
  reader *r = context;
  const char *name = (const char *)local_name;
  open_element element = {role_of(r->top->role, name), r->top->figure, GW_NONE};
  if (r->top == r->open + MOST_NESTED) {
    stop(r, "the XML is nested more than 128 levels deep");
  } else if (r->top->role == OUTSIDE && element.role != ROOT) {
    stop(r, "this XML is not GraphML; in yEd, save the drawing as a .graphml file");
  } else {
    *++r->top = element;
    begin_role(r, name, (attributes){fields, attribute_count});
    if (wants_text(r->top)) gw_text_clear(&r->text);
  }
}

static void on_text(void *context, const xmlChar *text, int length) {
  reader *r = context;
  if (wants_text(r->top)) gw_text_add_bytes(&r->text, text, (size_t)length);
}

static void end_text(reader *r, const char *text) {
  if (r->top->role == LABEL) {
    add_to_label(r, text);
    return;
  }
  gw_property property = {r->top->property, gw_copy_text(r->arena, text)};
  if (r->top->role == DATA || r->top->role == GRAPH_DATA)
    GW_PUSH(r->arena,
            r->top->figure == GW_NONE ? &r->drawing->properties : &open_figure(r)->properties,
            property);
  for (size_t kind = 0; r->top->role == DEFAULT && kind < GW_COUNT(r->key_is_for); kind++)
    if (r->key_is_for[kind]) GW_PUSH(r->arena, &r->drawing->defaults[kind], property);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
  (void)name, (void)prefix, (void)uri;
  reader *r = context;
  if (wants_text(r->top)) end_text(r, gw_trim(r->arena, gw_text_string(&r->text)));
  if (r->top->role == SHAPE || r->top->role == PICTURE ||
      (r->top->role == LIVE_LIST && r->label.length)) {
    open_figure(r)->label = gw_copy_text(r->arena, gw_text_string(&r->label));
    gw_text_clear(&r->label);
  }
  r->top--;
}

/* Its declarations could name other files, or expand a few bytes into gigabytes. */
static void on_doctype(void *context, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id) {
  (void)name, (void)public_id, (void)system_id;
  reader *r = context;
  if (*r->parser->input->cur == '[')
    stop(r, "a DOCTYPE that declares entities or attributes is not read; remove it");
}

static void on_error(void *context, xml_error *error) {
  reader *r = context;
  if (r->failed || error->domain == XML_FROM_NAMESPACE) return;
  if (error->level == XML_ERR_WARNING && error->code != XML_WAR_UNDECLARED_ENTITY) return;
  /* The first line of the message, and only its ASCII, as it may quote bytes that are no text. */
  char *message = gw_copy_text(r->arena, error->message ? error->message : "");
  message[strcspn(message, "\n")] = '\0';
  for (char *c = message; *c; c++)
    if ((unsigned char)*c > '~') *c = '?';
  refuse(r, gw_format(r->arena, "the XML is not well-formed: %s", message));
}

static int on_read(void *context, char *buffer, int room) {
  reader *r = context;
  /* `maxatts` is the size of an array that doubles; `nsNr` counts a prefix and a name each. */
  if (r->parser && (r->parser->maxatts > 2 * ATTRIBUTE_SIZE * (MOST_ATTRIBUTES + 2) ||
                    r->parser->nsNr > 2 * MOST_ATTRIBUTES))
    refuse(r, "an element has more than 500 attributes or namespaces");
  int size = r->failed ? 0 : r->end - r->unread < room ? (int)(r->end - r->unread) : room;
  memcpy(buffer, r->unread, (size_t)size);
  r->unread += size;
  return size;
}

/* XML forbids white space before its declaration, but pasted text often has some. */
static void skip_leading_space(reader *r) {
  for (; r->unread < r->end && *r->unread && strchr(" \t\r\n", *r->unread); r->unread++)
    r->lines_skipped += *r->unread == '\n';
}

/* An editor that saves a file in another encoding marks it, but leaves the declaration as it was.
 */
static bool has_byte_order_mark(const gw_graphml *graphml) {
  const char *bytes = graphml->bytes;
  return graphml->size >= 3 &&
         (memcmp(bytes, "\xef\xbb\xbf", 3) == 0 || memcmp(bytes, "\xff\xfe", 2) == 0 ||
          memcmp(bytes, "\xfe\xff", 2) == 0);
}

bool gw_drawing_read(gw_arena *arena, const gw_graphml *graphml, gw_yed_drawing *drawing,
                     gw_error *err) {
  static xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                                  .startElementNs = on_begin,
                                  .endElementNs = on_end,
                                  .characters = on_text,
                                  .ignorableWhitespace = on_text,
                                  .internalSubset = on_doctype,
                                  .serror = on_error};
  *drawing = (gw_yed_drawing){.property_names = {.arena = arena}};
  reader r = {.arena = arena,
              .drawing = drawing,
              .unread = graphml->bytes,
              .end = graphml->bytes + graphml->size,
              .open = {{OUTSIDE, GW_NONE, GW_NONE}},
              .key_ids = {.arena = arena},
              .text = {.arena = arena},
              .label = {.arena = arena},
              .err = err};
  r.top = r.open;
  skip_leading_space(&r);
  gw_xml_prepare();
  r.parser = xmlCreateIOParserCtxt(&handler, &r, on_read, NULL, &r, XML_CHAR_ENCODING_NONE);
  if (!r.parser) gw_out_of_memory();
  bool known_encoding = graphml->decoded || has_byte_order_mark(graphml);
  /* With no declarations, NOENT only decodes &amp; and the like in attributes. */
  xmlCtxtUseOptions(
      r.parser, XML_PARSE_NONET | XML_PARSE_NOENT | (known_encoding ? XML_PARSE_IGNORE_ENC : 0));
  xmlSetStructuredErrorFunc(&r, on_error); /* Errors of decoding would go to stderr. */
  if (xmlParseDocument(r.parser) != 0) refuse(&r, "the XML is not well-formed");
  xmlSetStructuredErrorFunc(NULL, NULL);
  xmlFreeParserCtxt(r.parser);
  return !r.failed;
}
