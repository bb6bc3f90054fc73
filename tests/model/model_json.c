/* The JSON model format, as documented and as people save it. */
#include <string.h>

#include "model/documents.h"
#include "support/test.h"

static const gw_document *load_bytes(const char *bytes, size_t size) {
  gw_error err;
  const gw_document *document = gw_document_from_json_text(test_arena, bytes, size, &err);
  REQUIRE_THAT(document, "%s", err.message);
  return document;
}

static const gw_document *load(const char *text) { return load_bytes(quoted(text), strlen(text)); }

static const char *refusal(const char *text) {
  gw_error err;
  if (gw_document_from_json_text(test_arena, quoted(text), strlen(text), &err)) return "accepted";
  CHECK_NUMBER(err.code, GW_INVALID_MODEL);
  return gw_copy_text(test_arena, err.message);
}

static const char *with_edge(const char *members) {
  return gw_format(test_arena, "{'models':[{'name':'M','edges':[{'id':'e',%s}]}]}", members);
}

static const gw_element *edge(const char *members) {
  return load(with_edge(members))->models.items[0].edges.items;
}

static const char everything[] =
    "{'name':'Shöp','seed':18446744073709551615,'models':[{'id':'m','name':'Cart',"
    "'generator':'RandomPath(never)','startElementId':'e0','actions':[' n = 0; ',''],"
    "'requirements':['R','R'],'properties':{'big':9007199254740993,'deep':[{'x':1.50}]},"
    "'vertices':[{'id':'v','name':'v_A','sharedState':'','actions':['a // b'],"
    "'requirements':['/*R*/'],'properties':{'blocked':true}}],"
    "'edges':[{'id':'e0','targetVertexId':'v'},{'id':'e1','name':'e_\\'B\\\\','sourceVertexId':'v',"
    "'targetVertexId':'v','guard':'n < 1','weight':0.0,'dependency':0}],"
    "'predefinedPathEdgeIds':['e1','e1']},{'id':'n','name':null,'vertices':[],'edges':[]}]}";

TEST(loading_and_exporting_loses_nothing) {
  CHECK_TEXT(exported(load(everything)), quoted(everything));
}

TEST(a_file_may_have_a_byte_order_mark_and_comments) {
  const char *saved =
      gw_format(test_arena, "\xef\xbb\xbf/* 'a'\r\n */\r\n%s // b'\r\n", everything);
  CHECK_TEXT(exported(load(saved)), quoted(everything));
  CHECK_CONTAINS(refusal("/* one\ntwo */ {'models' []}"), "line 2, column 18");
  CHECK_CONTAINS(refusal("/* open {}"), "line 1, column 1");
}

TEST(a_file_may_be_utf16_in_either_byte_order) {
  const char *latin1 = quoted("{'name':'\xe5','models':[]}");
  for (int big = 0; big <= 1; big++) {
    gw_text bytes = {.arena = test_arena};
    gw_text_add(&bytes, big ? "\xfe\xff" : "\xff\xfe");
    for (const char *c = latin1; *c; c++) {
      char unit[2] = {0};
      unit[big] = *c;
      gw_text_add_bytes(&bytes, unit, 2);
    }
    CHECK_TEXT(load_bytes(bytes.bytes, bytes.length)->name, "å");
  }
  CHECK_CONTAINS(refusal(latin1), "save or send it as UTF-8");
}

TEST(a_file_may_hold_one_bare_model) {
  CHECK_TEXT(exported(load("{'id':'m','seed':3,'vertices':[{'id':'v'}]}")),
             quoted("{'seed':3,'models':[{'id':'m','name':null,'vertices':[{'id':'v'}],"
                    "'edges':[]}]}"));
  CHECK_CONTAINS(refusal("{'model':{}}"), "no 'models' array");
}

TEST(keys_may_be_in_any_case_or_have_underscores) {
  CHECK_TEXT(load("{'Models':[{'startElementID':'a'}]}")->models.items->start_element_id, "a");
  CHECK_TEXT(edge("'source_vertex_id':'a'")->source_id, "a");
  CHECK_CONTAINS(refusal(with_edge("'guard':'a','Guard':'b'")), "'guard' and 'Guard' are the same");
}

TEST(what_studio_adds_is_ignored) {
  CHECK_TEXT(exported(load("{'selectedElementId':null,'models':[{'id':7,'editor':{'a':[]},'edges':["
                           "{'id':'e','sharedState':'S','sourceVertexId':null,'properties':[],"
                           "'actions':[],'weight':null}]}]}")),
             quoted("{'models':[{'id':'7','name':null,'vertices':[],"
                    "'edges':[{'id':'e','targetVertexId':null}]}]}"));
}

TEST(numbers_may_be_strings) {
  CHECK_NUMBER(edge("'dependency':' 70 '")->dependency, 70);
  CHECK_NUMBER(edge("'dependency':7e1")->dependency, 70);
  CHECK(edge("'weight':'.25'")->weight == 0.25);
  CHECK(!edge("'weight':''")->has_weight);
  CHECK(load("{'seed':'-1','models':[]}")->seed == UINT64_MAX);
}

TEST(the_property_blocked_is_noticed) {
  CHECK(edge("'properties':{'blocked':true}")->blocked);
  CHECK(edge("'properties':{'Blocked':'TRUE'}")->blocked);
  CHECK(!edge("'properties':{'blocked':false,'a':{'blocked':true}}")->blocked);
}

TEST(a_missing_model_id_is_the_same_on_every_load) {
  const char *text = "{'models':[{'name':'A'},{'name':'A'}]}";
  const gw_model *models = load(text)->models.items;
  CHECK_TEXT(load(text)->models.items[1].id, models[1].id);
  CHECK(strcmp(models[0].id, models[1].id) != 0);
  CHECK_NUMBER(strlen(models[0].id), 36);
  CHECK(strcmp(load("{'vertices':[{'id':'a'}]}")->models.items->id,
               load("{'vertices':[{'id':'b'}]}")->models.items->id) != 0);
}

TEST(a_wrong_type_is_refused_with_its_place) {
  CHECK_TEXT(refusal(with_edge("'weight':'heavy'")),
             "model 1 ('M'): edge 1 ('e'): 'weight' must be a number such as 0.25, not \"heavy\"");
  CHECK_CONTAINS(refusal(with_edge("'dependency':0.5")), "'dependency' must be a whole number");
  CHECK_CONTAINS(refusal(with_edge("'dependency':1e10")), "'dependency' must be a whole number");
  CHECK_CONTAINS(refusal(with_edge("'actions':'a=1'")), "must be an array of strings");
  CHECK_CONTAINS(refusal(with_edge("'actions':null")), "not null");
  CHECK_CONTAINS(refusal(with_edge("'actions':['a',{}]")), "item 2: expected a string, not an obj");
  CHECK_CONTAINS(refusal(with_edge("'properties':5")), "'properties' must be an object, not 5");
  CHECK_CONTAINS(refusal("{'models':[{'vertices':[{'name':'v'}]}]}"), "1 ('v'): it has no 'id'");
  CHECK_CONTAINS(refusal("{'models':[{'vertices':[{'id':1}]}]}"), "'id' must be a string, not 1");
  CHECK_CONTAINS(refusal("{'models':[],'seed':1.5}"), "'seed' must be a whole number");
  CHECK_CONTAINS(refusal("['models']"), "expected an object, not an array");
}
