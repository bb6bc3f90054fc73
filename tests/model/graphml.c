/* Files from yEd. */
#include "graphwalker/graphml.h"

#include <string.h>

#include "model/documents.h"
#include "support/test.h"

#define NODE(id, label)                                              \
  "<node id='" id "'><data key='g'><y:ShapeNode><y:NodeLabel>" label \
  "<y:LabelModel>model text"                                         \
  "</y:LabelModel>\n </y:NodeLabel></y:ShapeNode></data></node>"
#define EDGE(id, source, target, label)                   \
  "<edge id='" id "' source='" source "' target='" target \
  "'><data key='h'><y:BezierEdge>"                        \
  "<y:EdgeLabel>" label "</y:EdgeLabel></y:BezierEdge></data></edge>"

static gw_strings warnings;

static const char *file_with(const char *keys, const char *graph) {
  return gw_format(test_arena,
                   "<graphml xmlns='http://graphml.graphdrawing.org/xmlns' "
                   "xmlns:y='http://www.yworks.com/xml/graphml'>%s<graph>%s</graph></graphml>",
                   keys, graph);
}

/* The model as JSON without its id, or the error. */
static const char *convert_bytes(const char *bytes, size_t size, bool decoded) {
  gw_error err;
  warnings = (gw_strings){0};
  gw_graphml graphml = {gw_copy(test_arena, bytes, size), size, "M", decoded};
  gw_document *document = gw_document_from_graphml(test_arena, &graphml, &warnings, &err);
  if (!document) return gw_format(test_arena, "%s: %s", gw_code_name(err.code), err.message);
  document->models.items->id = NULL;
  return printed(gw_model_to_json(document->models.items));
}

static const char *convert(const char *text) { return convert_bytes(text, strlen(text), false); }
static const char *convert_graph(const char *graph) { return convert(file_with("", graph)); }

static const char *repeated(const char *format, int times) {
  gw_text text = {.arena = test_arena};
  for (int i = 0; i < times; i++) gw_text_add_format(&text, format, i);
  return text.bytes;
}

TEST(start_is_no_vertex_and_its_edge_is_the_start_element) {
  CHECK_TEXT(convert_graph(EDGE("e0", "s", "a&amp;", "[n &lt; 1]") NODE("s", "start INIT:n=0;")
                               NODE("a&amp;", "v_A<![CDATA[\nINIT:b=n<1;]]>")),
             quoted("{'name':'M','startElementId':'e0','actions':['n=0;','b=n<1;'],"
                    "'vertices':[{'id':'a&','name':'v_A'}],"
                    "'edges':[{'id':'e0','targetVertexId':'a&','guard':'n < 1'}]}"));
  CHECK_NUMBER(warnings.count, 0);
}

TEST(members_of_groups_join_the_model_and_notes_do_not) {
  CHECK_TEXT(
      convert_graph(
          "<node id='g'><data><y:ProxyAutoBoundsNode><y:Realizers><y:GroupNode>"
          "<y:NodeLabel>1 group</y:NodeLabel></y:GroupNode></y:Realizers>"
          "</y:ProxyAutoBoundsNode></data><graph>" NODE("g::a", "v_A") EDGE(
              "e0", "g::a", "g::a",
              "e") "</graph></node>"
                   "<node id='n'><data><y:UMLNoteNode><y:NodeLabel>?</y:NodeLabel></y:UMLNoteNode>"
                   "</data></node>" EDGE("e1", "n", "g::a", "?")),
      quoted("{'name':'M','vertices':[{'id':'g::a','name':'v_A'}],'edges':[{'id':'e0','name':'e',"
             "'sourceVertexId':'g::a','targetVertexId':'g::a'}]}"));
  CHECK_NUMBER(warnings.count, 0);
}

TEST(all_else_that_is_left_out_gets_a_warning) {
  convert_graph(NODE("s", "Start") NODE(
      "a", "v_A") "<node id='g'><graph/></node><node id='u'/>" EDGE("e0", "a", "g", "e_In")
                    EDGE("e1", "a", "u", "")
                        EDGE("e2", "a", "z", "") "<edge id='e3' source='a' target='a'/>");
  REQUIRE(warnings.count == 6);
  CHECK_CONTAINS(warnings.items[0], "node 'u': left out, as it is none of yEd's shapes");
  CHECK_CONTAINS(warnings.items[1],
                 "line 3, edge 'e0', label \"e_In\": left out, as it is attached to a group");
  CHECK_CONTAINS(warnings.items[2], "a node that was left out");
  CHECK_CONTAINS(warnings.items[3], "the id of no node");
  CHECK_CONTAINS(warnings.items[4], "none of yEd's lines");
  CHECK_CONTAINS(warnings.items[5], "no edge leaves it");

  convert_graph(gw_format(test_arena, NODE("a", "v") "%s", repeated("<node id='%d'/>", 150)));
  REQUIRE(warnings.count == 101);
  CHECK_TEXT(warnings.items[100], "50 more were left out");
}

TEST(keys_position_and_blocked_become_properties) {
  const char *keys =
      "<key id='g' for='node' attr.name='shape' yfiles.type='nodegraphics'/>"
      "<key id='a' for='node' attr.name='owner'><default>Ann</default></key>"
      "<key id='b' for='node' attr.name='size' attr.type='int'><default>1</default></key>"
      "<key id='c' for='node' attr.name='url'/>"
      "<key id='d' for='edge' attr.name='note'><default/></key>";
  const char *graph =
      "<node id='n'><data key='b'> 2 </data><data key='g'><y:GenericNode>"
      "<y:Geometry x='-1.5' y='20.0'/><y:NodeLabel>v</y:NodeLabel><y:NodeLabel/>"
      "<y:NodeLabel>BLOCKED</y:NodeLabel></y:GenericNode></data></node>" EDGE("e", "n", "n", "");
  const char *json = convert(file_with(keys, graph));
  CHECK_CONTAINS(json, quoted("'name':'v','properties':{'size':'2','owner':'Ann','x':-1.5,'y':20.0,"
                              "'blocked':true}"));
  CHECK_CONTAINS(json, quoted("'properties':{'note':''}"));
}

TEST(the_declared_encoding_is_honoured_unless_the_text_is_decoded) {
  const char *declaration = "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n";
  const char *clean = convert_graph(NODE("a", "v_å"));
  CHECK_CONTAINS(clean, "v_å");
  const char *latin1 = file_with("", NODE("a", "v_\xe5")), *utf8 = file_with("", NODE("a", "v_å"));
  CHECK_TEXT(convert(gw_format(test_arena, "%s%s", declaration, latin1)), clean);
  CHECK_TEXT(convert(gw_format(test_arena, "\xef\xbb\xbf%s%s", declaration, utf8)), clean);
  const char *pasted = gw_format(test_arena, "\n  %s%s", declaration, utf8);
  CHECK_TEXT(convert_bytes(pasted, strlen(pasted), true), clean);
  CHECK_CONTAINS(convert(latin1), "not proper UTF-8");
}

TEST(a_drawing_that_has_no_one_meaning_is_refused) {
  CHECK_TEXT(convert_graph("\n" NODE("a", "v_A\n[x]")),
             "invalid_model: line 2, node 'a', label \"v_A\\n[x]\": only an edge can have [guard]; "
             "move or remove it");
  CHECK_CONTAINS(convert_graph(NODE("a", "Start") NODE("b", "START")), "second Start");
  CHECK_CONTAINS(convert_graph(NODE("a", "v") NODE("a", "w")), "an earlier node has this id");
  CHECK_CONTAINS(convert_graph(NODE("s", "Start") NODE("a", "v") EDGE("e", "a", "s", "")),
                 "leads to Start");
  CHECK_CONTAINS(convert_graph(NODE("s", "Start") NODE("a", "v") EDGE("e", "s", "a", "")
                                   EDGE("f", "s", "a", "")),
                 "edge 'f': this is a second edge from Start");
  CHECK_CONTAINS(convert_graph(NODE("s", "Start")), "has no vertex");
  CHECK_CONTAINS(convert_graph("<node id='a'/>"), "no node is one of yEd's shapes");
}

TEST(what_is_not_graphml_is_refused) {
  CHECK_CONTAINS(convert(""), "not well-formed");
  CHECK_CONTAINS(convert("plain text"), "not well-formed");
  CHECK_CONTAINS(convert("\n<graphml>\n<a></b></graphml>"), "line 3: the XML is not well-formed");
  CHECK_CONTAINS(convert("<svg/>"), "not GraphML");
}

TEST(entities_are_never_expanded_or_fetched) {
  const char *secret = test_scratch_path("secret");
  test_write_file(secret, "v_Secret", 8);
  const char *body = file_with("", NODE("a", "v&e;"));
  CHECK_CONTAINS(convert(gw_format(test_arena, "<!DOCTYPE graphml [<!ENTITY e SYSTEM '%s'>]>%s",
                                   secret, body)),
                 "a DOCTYPE that declares entities");
  const char *doctype = gw_format(test_arena, "<!DOCTYPE graphml SYSTEM '%s'>", secret);
  CHECK_CONTAINS(convert(gw_format(test_arena, "%s%s", doctype, body)), "Entity 'e' not defined");
  CHECK_CONTAINS(convert(gw_format(test_arena, "%s%s", doctype, file_with("", NODE("a", "v")))),
                 "\"name\":\"v\"");
  for (int spaces = 0; spaces < 9000; spaces += 100) {
    const char *padded =
        gw_format(test_arena, "<!DOCTYPE graphml %*s[<!ENTITY e 'x'>]>", spaces, "");
    CHECK_CONTAINS(convert(gw_format(test_arena, "%s%s", padded, body)), "invalid_model: line 1");
  }
}

TEST(nesting_attributes_and_defaults_are_bounded) {
  CHECK_CONTAINS(convert_graph(repeated("<a%d>", 200)), "128 levels");
  CHECK_CONTAINS(convert_graph(gw_format(test_arena, "<a %s/>", repeated("b%d='' ", 20000))),
                 "more than 500 attributes");
  CHECK_CONTAINS(convert_graph(gw_format(test_arena, "<a %s/>", repeated("xmlns:b%d='c' ", 20000))),
                 "more than 500 attributes");
  const char *key = gw_format(test_arena, "<key id='k' attr.name='n'><default>%s</default></key>",
                              repeated("%1000d", 100));
  CHECK_CONTAINS(convert(file_with(key, repeated("<node id='%d'/>", 1000))), "over 64 MiB");
}
