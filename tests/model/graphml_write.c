/* Documents as drawings, and back. */
#include <string.h>

#include "graphwalker/graphml.h"
#include "graphwalker/random.h"
#include "model/documents.h"
#include "support/test.h"

static gw_document *document_of(const char *json) {
  gw_error err;
  gw_document *document = gw_document_from_json_text(test_arena, json, strlen(json), &err);
  REQUIRE_THAT(document, "%s", err.message);
  return document;
}

/* The drawing, or the error. */
static const char *drawn(const gw_document *document) {
  gw_text out = {.arena = test_arena};
  gw_error err;
  return gw_document_to_graphml(&out, document, &err) ? out.bytes
                                                      : gw_copy_text(test_arena, err.message);
}

static const char *read_back(const char *drawing) {
  gw_strings warnings = {0};
  gw_error err;
  gw_graphml graphml = {drawing, strlen(drawing), "file", false};
  const gw_document *document = gw_document_from_graphml(test_arena, &graphml, &warnings, &err);
  CHECK_NUMBER(warnings.count, 0);
  return document ? exported(document) : gw_copy_text(test_arena, err.message);
}

static const char shop[] =
    "{'name':'All','seed':7,'dialect':'javascript','models':[{'id':'shop','name':'Shop',"
    "'generator':'random(never)','startElementId':'in','actions':['n = 0;','m = 1;'],"
    "'invariants':['n >= 0','m > 0'],'vertices':[{'id':'cart','name':'v_Cart',"
    "'sharedState':['A','B'],'expect':'n','properties':{'x':1.5,'y':-2}}],'edges':["
    "{'id':'in','targetVertexId':'cart'},{'id':'pay','name':'e_Pay','sourceVertexId':'cart',"
    "'targetVertexId':'cart','parameters':{'sum':[1,2]},'guard':'sum < 2','weight':0.5,"
    "'optional':true,'expect':'n','actions':['n += sum;','m++;'],'requirements':['R 1','R2']}]}]}";

TEST(labels_show_what_they_can_and_properties_hold_the_rest) {
  const char *drawing = drawn(document_of(quoted(shop)));
  CHECK_CONTAINS(drawing,
                 "<y:EdgeLabel>e_Pay\n[sum &lt; 2]\nweight=0.5\nREQTAG: R 1, R2\n/ n += sum;\n"
                 "/ m++;</y:EdgeLabel>");
  CHECK_CONTAINS(drawing, "<y:NodeLabel>v_Cart\nSHARED: A, B</y:NodeLabel>");
  CHECK_CONTAINS(drawing, "<y:Geometry x=\"1.5\" y=\"-2\"");
  CHECK_CONTAINS(drawing, ">n &gt;= 0\nm &gt; 0</data>");
  CHECK_NUMBER(count_of(drawing, "gw.json"), 0);
  CHECK_TEXT(read_back(drawing), exported(document_of(quoted(shop))));
}

TEST(what_cannot_be_drawn_is_refused) {
  CHECK_CONTAINS(drawn(document_of(quoted("{'models':[]}"))), "no model to draw");
  CHECK_CONTAINS(drawn(document_of(quoted("{'name':'M','vertices':[{'id':'a'},{'id':'a'}]}"))),
                 "model 'M': two elements have the id 'a'");
  CHECK_CONTAINS(
      drawn(document_of(quoted("{'vertices':[],'edges':[{'id':'e','targetVertexId':'e'}]}"))),
      "edge 'e' cannot be drawn");
}

/* Texts that a label, a property or XML would read as something else. */
static const char *const texts[] = {
    "",     " ",         "v_A",    "a b",      "Start",    "BLOCKED",   "blocked",      "n++;",
    "n++",  " n--; ",    "a\r\nb", "x\n/ 2;",  "[1]",      "[\"a\"]",   "a, b",         "]]> <&\"'",
    "\x01", "/* c */ d", "*/",     "weight=1", "INIT: a;", "é\xc2\xa0", "\xef\xbf\xbf", "a;\n/ b;",
    "{}",   "REQTAG: r", "a // c", "inferred"};

static const char *any_text(uint64_t *random) {
  return texts[gw_random_below(random, GW_COUNT(texts))];
}

static const char *maybe_text(uint64_t *random) {
  return gw_random_below(random, 3) ? any_text(random) : NULL;
}

static gw_strings any_texts(uint64_t *random) {
  gw_strings list = {0};
  for (uint64_t left = gw_random_below(random, 3); left; left--)
    GW_PUSH(test_arena, &list, any_text(random));
  return list;
}

static gw_element any_element(uint64_t *random, uint32_t number) {
  static const char *const properties[] = {NULL, "{\"x\":1e3,\"y\":0.50}", "{\"x\":\"1\",\"y\":2}",
                                           "{\"a\":[null,{}],\"blocked\":true}",
                                           "{\"Blocked\":\"true\"}"};
  const char *json = properties[gw_random_below(random, GW_COUNT(properties))];
  gw_element element = {.id = gw_format(test_arena, "%s%u", any_text(random), number)};
  element.name = maybe_text(random);
  element.expect = maybe_text(random);
  element.actions = any_texts(random);
  element.requirements = any_texts(random);
  element.properties = json;
  return element;
}

static gw_element any_edge(uint64_t *random, const gw_model *model) {
  static const double weights[] = {0, 0.25, 1, -1, 1e-9};
  gw_element edge = any_element(random, model->vertices.count + model->edges.count);
  const gw_element *vertices = model->vertices.items;
  edge.target_id = vertices[gw_random_below(random, model->vertices.count)].id;
  edge.source_id = gw_random_below(random, 3)
                       ? vertices[gw_random_below(random, model->vertices.count)].id
                       : maybe_text(random);
  edge.guard = maybe_text(random);
  edge.optional = gw_random_below(random, 2);
  edge.parameters = gw_random_below(random, 2) ? "{\"p\":[\"\\u0001\",1.0]}" : NULL;
  edge.has_weight = gw_random_below(random, 2);
  edge.weight = weights[gw_random_below(random, GW_COUNT(weights))];
  edge.has_dependency = gw_random_below(random, 2);
  edge.dependency = (int32_t)gw_random_below(random, 3) - 1;
  return edge;
}

static gw_model any_model(uint64_t *random, uint32_t number) {
  gw_model model = {.id = gw_format(test_arena, "%s%u", any_text(random), number)};
  model.name = maybe_text(random);
  model.generator = maybe_text(random);
  model.actions = any_texts(random);
  model.invariants = any_texts(random);
  model.predefined_path = any_texts(random);
  model.has_dialect = gw_random_below(random, 2);
  model.dialect = model.has_dialect && gw_random_below(random, 2) ? GW_JAVASCRIPT : GW_RHAI;
  for (uint64_t left = gw_random_below(random, 4); left; left--) {
    gw_element vertex = any_element(random, model.vertices.count);
    vertex.shared_states = any_texts(random);
    GW_PUSH(test_arena, &model.vertices, vertex);
  }
  for (uint64_t left = gw_random_below(random, 5); left && model.vertices.count; left--)
    GW_PUSH(test_arena, &model.edges, any_edge(random, &model));
  model.start_element_id =
      model.edges.count && gw_random_below(random, 2) ? model.edges.items->id : maybe_text(random);
  return model;
}

TEST(any_document_that_can_be_drawn_reads_back_the_same) {
  for (uint64_t seed = 0; seed < test_rounds(400, 20000); seed++) {
    uint64_t random = seed;
    gw_document document = {.name = maybe_text(&random), .seed = ~seed, .has_seed = seed % 2};
    for (uint64_t left = 1 + gw_random_below(&random, 3); left; left--)
      GW_PUSH(test_arena, &document.models, any_model(&random, document.models.count));
    const gw_document *original = document_of(exported(&document));
    const char *again = read_back(drawn(original));
    REQUIRE_THAT(strcmp(again, exported(original)) == 0, "seed %u:\n%s\n%s", (unsigned)seed,
                 exported(original), again);
  }
}
