/* What the corpus's authors assert in their own tests, where that is more than a file's size. */
#include <string.h>

#include "cli/program.h"

#define PROJECT "GraphWalker-graphwalker-project/"

static const char *in_corpus(const char *file) {
  return test_shared_path(gw_format(test_arena, "corpus/%s", file));
}

/* On one line, with ' for ". */
static const char *as_json(const char *path, const char *flags) {
  return replaced(output_of("gw convert '%s' %s | tr -d '\\t\\n'", path, flags), "\"", "'");
}

TEST(fields_and_properties_are_read_as_their_authors_expect) {
  static const char *const facts[][2] = {
      {PROJECT "DependencyModel.json", "'dependency':85"},
      {PROJECT "DependencyModel.json", "'dependency':15"},
      {PROJECT "FunctionAsAction.graphml",
       "'actions':['elements = [1,2,3]; value = 0; toString = function(){for(var i = "
       "0;i<elements.length;i++){value+=elements[i]}return value};']"},
      {PROJECT "Guards.graphml", "'guard':'isEthernetConnected()\\n&& !hasInternetConnection()'"},
      {PROJECT "Issue128_Graph01.graphml", "'CustomNodeProperty':'OverRideNodeValue'"},
      {PROJECT "Issue128_Graph02.graphml", "'CustomEdgeProperty':''"},
      {PROJECT "Issue128_Graph03.graphml", ":'DefaultNodeValue'"},
      {PROJECT "Issue128_Graph03.graphml", ":'DefaultEdgeValue'"},
      {PROJECT "Issue128_Graph04.graphml", ":'OverRideNodeValue'"},
      {PROJECT "Issue128_Graph04.graphml", ":'OverRideEdgeValue'"},
      {PROJECT "Issue128_Graph05.graphml", "'properties':{'description':'"},
      {PROJECT "Issue128_Graph06.graphml", "'CustomEdgeProperty':'OverRideEdgeValue'"},
      {PROJECT "Issue128_Graph07.graphml", "'CNP 1':'Default Value 1'"},
      {PROJECT "Issue128_Graph07.graphml", "'CNP 2':'OverRide 2','CNP 3':'OverRide 3'"},
      {PROJECT "Login.graphml", "'description':'"},
      {PROJECT "ModelWithPredefinedPath.json", "['e0', 'e3', 'e1', 'e3', 'e2']"},
      {PROJECT "ModelWithProperties.json", "'color':'grey'"},
      {PROJECT "ModelWithProperties.json", "'color':'green'"},
      {PROJECT "ModelWithProperties.json", "'color':'yellow'"},
      {PROJECT "init.graphml", "'actions':['validLogin=false;rememberMe=false;'],'vertices'"},
      {PROJECT "io-SmallModel.json", "'id':'n0','name':'v_VerifySomeAction'"},
      {PROJECT "io-UC01.json", "'name':'v_BaseURL','requirements':['UC01 2.2.1']"},
      {PROJECT "io-UC01.json", "'name':'v_BrowserStarted','properties':{'color':'yellow'}"},
      {PROJECT "io-dependency-model.graphml", "'dependency':100"},
      {PROJECT "io-petClinicWithSeed.json", "'seed':12345"},
      {PROJECT "io-weight-model.graphml", "'weight':100.0"},
      {PROJECT "modelwithaction.graphml", "'dependency':65"},
      {PROJECT "modelwithguard.graphml", "'dependency':75"},
      {"avito-tech-graphwalker/model.graphml", "'weight':1.0"},
      {"avito-tech-graphwalker/modelOvergrouped.graphml", "'name':'v_Started'"},
  };
  for (size_t i = 0; i < GW_COUNT(facts); i++)
    CHECK_CONTAINS(as_json(in_corpus(facts[i][0]), ""), facts[i][1]);
  const char *shop = as_json(in_corpus(PROJECT "UC01.graphml"), "");
  CHECK_NUMBER(count_of(shop, "'e_SearchBook'"), 4);
  CHECK_NUMBER(count_of(shop, "'e_ShoppingCart'"), 3);
  CHECK(!strstr(as_json(in_corpus(PROJECT "modelWithoutDependency.graphml"), ""), "'dependency'"));
}

TEST(blocking_removes_what_the_authors_expect) {
  static const struct {
    const char *file;
    size_t vertices, edges;
  } facts[] = {
      {"blockedBranch1.graphml", 3, 3},
      {"blockedBranch2.graphml", 3, 4},
      {"blockedVertex1.graphml", 2, 2},
      {"blockedVertex2.graphml", 2, 1},
      {"blockedVertex3.graphml", 2, 1},
      {"io-blocked-singleVertex.graphml", 1, 1},
      {"singleEdge.graphml", 2, 2},
      {"singleVertex2.graphml", 1, 1},
      {"io-graphWithBlockedElements.json", 4, 7},
  };
  for (size_t i = 0; i < GW_COUNT(facts); i++) {
    const char *json =
        as_json(in_corpus(gw_format(test_arena, PROJECT "%s", facts[i].file)), "-b true");
    CHECK_NUMBER(count_of(json, "'targetVertexId':"), facts[i].edges);
    CHECK_NUMBER(count_of(json, "'id':"), 1 + facts[i].vertices + facts[i].edges);
  }
}

TEST(commands_end_as_the_authors_expect) {
  /* Each row's text is in the names of the steps or, for another command, in the output. */
  static const struct {
    const char *command;
    int status;
    const char *text;
  } facts[] = {
      {"offline DualPathModel.json", 1, "<e1 v1 e2 v2 e4 v2>"},
      {"offline -m Login.graphml 'random(edge_coverage(100))'", 0, "e_Init"},
      {"offline -m SimpleModel.graphml 'random(vertex_coverage(100))'", 0, ""},
      {"offline -m UC01.graphml 'random(length(2))'", 0, "e_init v_BrowserStopped"},
      {"offline -m blockedVertex.graphml 'random(edge_coverage(100))'", 0, "<e1 v1>"},
      {"offline -m blockedVertex.graphml 'random(edge_coverage(100))' -b false", 0,
       "<e1 v1 e2 v2>"},
      {"offline -m cli-IncorrectModels-singleVertex.graphml 'random(never)'", 1, "<>"},
      {"offline -m modelWithNoStartVertex.graphml 'a_star(reached_edge(e4))' -e v1", 0,
       "<v1 e2 v2 e4>"},
      {"offline -m shortestAllPathsVertexCoverage.graphml "
       "'shortest_all_paths(vertex_coverage(100))'",
       0, "<e1 v1 e2 v2 e4 v4 e6 v1 e3 v3>"},
      {"offline -m simplestModel.graphml 'random(vertex_coverage(100))'", 0, "<e1 v1>"},
      {"offline ModelWithPredefinedPath.json", 0, ""},
      {"offline ModelWithPredefinedPath_unknown_edge.json", 2, "<>"},
      {"offline cli-graphWithBlockedElements.json", 0, "e9"},
      {"offline cli-graphWithBlockedElements.json -b false", 0, "e10"},
      {"offline io-Login.json", 0, ""},
      {"offline io-SmallModel.json", 0, ""},
      {"offline io-petClinic.json", 0, ""},
      {"offline java-Login.json", 0, ""},
      {"offline java-PetClinic.json", 0, ""},
      {"offline java-PetClinicWithSeed.json", 0, ""},
      {"check -m ShoppingCart.graphml 'random(edge_coverage(100))'", 0, "<No issues"},
      {"check io-petClinic.json", 0, "<No issues"},
      {"methods cli-graphWithBlockedElements.json", 0, "<e1 e2 e3 e4 e7 e8 e9 v1 v2 v3 v4 >"},
      {"methods cli-graphWithBlockedElements.json -b false", 0,
       "<e1 e10 e2 e3 e4 e5 e6 e7 e8 e9 v1 v2 v3 v4 v5 >"},
      {"requirements ShoppingCart.graphml", 0,
       "<UC01 2.2.1 UC01 2.2.2 UC01 2.2.3 UC01 2.3 UC01 2.4 >"},
  };
  for (size_t i = 0; i < GW_COUNT(facts); i++) {
    bool walks = strstr(facts[i].command, "offline");
    outcome result =
        shell("cd '%s' && gw %s %s", in_corpus(PROJECT), facts[i].command, walks ? "-s 1" : "");
    CHECK_THAT(result.status == facts[i].status, "%s: %d: %s", facts[i].command, result.status,
               result.errors);
    const char *text = walks ? names_in(result.output) : replaced(result.output, "\n", " ");
    CHECK_CONTAINS(gw_format(test_arena, "<%s>", text), facts[i].text);
  }
}

TEST(a_drawing_with_every_kind_of_field_is_read_and_walked) {
  const char *path = test_source_path("tests/cases/yed-labels.graphml"), *json = as_json(path, "");
  CHECK_NUMBER(count_of(json, "'id':"), 1 + 2 + 3);
  CHECK_CONTAINS(json, "'startElementId':'e0','actions':['copies=[2,0];fee=9;']");
  CHECK_CONTAINS(json, "'id':'e0','name':'e_Enter','targetVertexId'");
  CHECK_CONTAINS(json, "'name':'v_Shelf','sharedState':'LIBRARY'");
  CHECK_CONTAINS(json, "'name':'v_OnLoan','requirements':['LIB1', 'LIB2']");
  CHECK_CONTAINS(json, "'targetVertexId':'n1','requirements':['LIB3']");
  CHECK_CONTAINS(json, "'guard':'copies[0] > 0 && fee < 10','weight':0.25,'dependency':80");
  const char *steps = output_of("graphwalker offline -om '%s' 'random(edge_coverage(100))'", path);
  CHECK_TEXT(names_in(steps), "e_Enter v_Shelf e_Borrow v_OnLoan e_Return v_Shelf");
  CHECK_CONTAINS(steps, "{\"fee\":\"4.5\"},{\"note\":\"due;soon\"}");
}
