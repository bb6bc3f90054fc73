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
  CHECK_TEXT(
      convert_graph(EDGE("e0", "s", "a&amp;", "[n &lt; 1]") NODE("s", "start INIT:n=0;")
                        NODE("a&amp;", "v_A<![CDATA[\nINIT:b=n<1;]]>")),
      quoted("{'name':'M','dialect':'javascript','startElementId':'e0','actions':['n=0;','b=n<1;'],"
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
      quoted("{'name':'M','dialect':'javascript','vertices':[{'id':'g::a','name':'v_A'}],'edges':[{"
             "'id':'e0','name':'e',"
             "'sourceVertexId':'g::a','targetVertexId':'g::a'}]}"));
  CHECK_NUMBER(warnings.count, 0);
}

#define PICTURE(id, label)                                 \
  "<node id='" id "'><data><y:SVGNode><y:NodeLabel>" label \
  "</y:NodeLabel></y:SVGNode></data></node>"

static const char *convert_file(const char *name) {
  return convert(test_read_file(test_source_path(name), NULL));
}

TEST(what_a_test_could_need_is_loaded) {
  CHECK_CONTAINS(convert_file("tests/model/reported/svg-node.graphml"),
                 quoted("{'id':'b','name':'v_Member'}],'edges':[{'id':'e0','name':'e_Visit',"
                        "'targetVertexId':'a'},{'id':'e1','name':'e_Join','sourceVertexId':'a',"
                        "'targetVertexId':'b'},{'id':'e2','name':'e_Quit'"));
  CHECK_CONTAINS(convert_graph(NODE("a", "v_A") PICTURE("p", "v_P SHARED: S")), "v_P");
  CHECK_CONTAINS(
      convert_graph(NODE("a", "v_A") "<node id='u'/><edge id='e' source='a' target='u'/>"),
      quoted("{'id':'u'}],'edges':[{'id':'e','sourceVertexId':'a','targetVertexId':'u'"));
  CHECK_NUMBER(warnings.count, 0);
}

TEST(a_line_that_cannot_be_an_edge_is_refused) {
  CHECK_CONTAINS(
      convert_graph(NODE("a", "v_A") "<node id='g'><graph/></node>" EDGE("e0", "a", "g", "e_In")),
      "line 2, edge 'e0', label \"e_In\": it is attached to a group");
  CHECK_CONTAINS(convert_graph(NODE("a", "v_A") EDGE("e2", "a", "z", "")), "the id of no node");
  CHECK_CONTAINS(convert_graph(NODE("a", "v_A") "<hyperedge/>"), "the id of no node");
}

TEST(decoration_is_left_out_with_a_warning) {
  CHECK_CONTAINS(convert_graph(NODE("s", "Start") NODE("a", "v_A") PICTURE("p", "Our logo (2020)")),
                 quoted("'vertices':[{'id':'a','name':'v_A'}]"));
  REQUIRE(warnings.count == 2);
  CHECK_CONTAINS(warnings.items[0], "left out, as it is a picture that no line touches");
  CHECK_CONTAINS(warnings.items[1], "no edge leaves it");

  convert_graph(gw_format(test_arena, NODE("a", "v") "%s", repeated("<node id='%d'/>", 150)));
  REQUIRE(warnings.count == 101);
  CHECK_TEXT(warnings.items[100], "50 more were left out");
}

TEST(other_editors_keep_labels_in_properties_or_ids) {
  CHECK_CONTAINS(convert_file("tests/model/reported/plain-graphml.graphml"),
                 quoted("'vertices':[{'id':'a','name':'v_Dry'},{'id':'b','name':'v_Wet'}],'edges':["
                        "{'id':'e0','name':'e_Plant','targetVertexId':'a'}"));
  CHECK_CONTAINS(convert(file_with("<key id='k' for='edge' attr.name='Name'/>",
                                   "<node id='Start'/><node id='v_A'/><edge source='Start' "
                                   "target='v_A'><data key='k'>e_Go [ok]</data></edge>")),
                 quoted("'startElementId':'edge-1','vertices':[{'id':'v_A','name':'v_A'}],'edges':["
                        "{'id':'edge-1','name':'e_Go','targetVertexId':'v_A','guard':'ok'}]"));
}

TEST(yed_live_keeps_labels_and_positions_beside_the_style) {
  const char *keys =
      "<key id='l' for='all' attr.name='NodeLabels' y:attr.uri='labels'/>"
      "<key id='x' for='node' attr.name='Expanded' y:attr.uri='x'><default>true</default></key>";
  const char *graph =
      "<node id='a'><data key='l'><x:List><y:Label><y:Label.Text><![CDATA[v_A]]></y:Label.Text>"
      "<y:Label.Style>bold</y:Label.Style></y:Label><y:Label Text='SHARED: S'/></x:List></data>"
      "<data key='g'><y:RectD X='1' Y='2'/></data><port name='p'/></node>"
      "<edge id='e' source='a' target='a'><data key='l'><x:List><y:Label Text='e_Go'/></x:List>"
      "</data><data key='b'><x:List><y:Bend/></x:List></data></edge>";
  CHECK_CONTAINS(convert(file_with(keys, graph)),
                 quoted("[{'id':'a','name':'v_A','sharedState':'S','properties':{'x':1,'y':2}}],"
                        "'edges':[{'id':'e','name':'e_Go',"));
}

/* A self-loop with one custom property, on a vertex with another. */
static const char *with_keys(const char *vertex_key, const char *vertex_text, const char *edge_key,
                             const char *edge_text) {
  return convert(file_with(
      gw_format(test_arena,
                "<key id='v' for='node' attr.name='%s'/><key id='e' for='edge' attr.name='%s'/>"
                "<key id='l' attr.name='label'/><key id='i' for='graph' attr.name='gw.invariants'>"
                "<default>n > 0\n\n m > 0</default></key>",
                vertex_key, edge_key),
      gw_format(test_arena,
                "<node id='a'><data key='l'>v_A</data><data key='v'>%s</data></node>"
                "<edge id='e' source='a' target='a'><data key='l'>e_Go [ok]</data>"
                "<data key='e'>%s</data></edge>",
                vertex_text, edge_text)));
}

TEST(properties_that_start_with_gw_are_keys) {
  CHECK_CONTAINS(with_keys("gw.expect", "\"text\"", "GW.Parameters", "{\"p\": [1, 2]}"),
                 quoted("'invariants':['n > 0','m > 0'],'vertices':[{'id':'a','name':'v_A',"
                        "'expect':'\\'text\\''}],'edges':[{'id':'e','name':'e_Go',"
                        "'sourceVertexId':'a','targetVertexId':'a','parameters':{'p':[1,2]},"
                        "'guard':'ok'}]"));
  const char *json = with_keys("gw.invariants", "[\"k > 0\"]", "gw.optional", "TRUE");
  CHECK_CONTAINS(json, quoted("'invariants':['n > 0','m > 0','k > 0']"));
  CHECK_CONTAINS(json, quoted("'optional':true"));
  CHECK_NUMBER(count_of(with_keys("gw.expect", " ", "gw.parameters", ""), "gw."), 0);
}

TEST(a_faulty_gw_property_is_refused_with_its_place) {
  CHECK_CONTAINS(with_keys("gw.expects", "n", "x", ""),
                 "node 'a', label \"v_A\": property 'gw.expects': it means nothing here; use one "
                 "of gw.id, gw.name");
  CHECK_CONTAINS(with_keys("x", "", "gw.parameters", "{p: 1}"), "property 'gw.parameters': ");
  CHECK_CONTAINS(with_keys("x", "", "gw.parameters", "{\"p\": []}"),
                 "edge 'e', label \"e_Go [ok]\": parameter 'p': its list is empty");
  CHECK_CONTAINS(with_keys("x", "", "gw.guard", "other"), "gives 'guard' too");
  CHECK_CONTAINS(with_keys("gw.dialect", "lisp", "x", ""), "'dialect' must be");
}

TEST(a_copy_of_a_node_does_not_take_its_id) {
  CHECK_CONTAINS(convert(file_with("<key id='k' attr.name='gw.id'/>",
                                   "<node id='a'><data key='k'>b</data></node>"
                                   "<node id='b'><data key='k'>b</data></node>")),
                 quoted("[{'id':'b','name':'a'},{'id':'b-2','name':'b'}]"));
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
