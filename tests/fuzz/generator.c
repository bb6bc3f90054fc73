/* A generator string: parsed, then validated and walked on a model with something of everything. */
#include "graphwalker/generator.h"

#include <string.h>

#include "fuzz/fuzz.h"
#include "graphwalker/model_json.h"
#include "graphwalker/validate.h"
#include "graphwalker/walk.h"

static const char model[] =
    "{'models':[{'name':'M','startElementId':'s','actions':['n=0'],"
    "'predefinedPathEdgeIds':['s','x','y'],'vertices':["
    "{'id':'a','name':'a','requirements':['R1']},{'id':'b','name':'b','sharedState':'S'},"
    "{'id':'c','name':'c','requirements':['R2']}],'edges':["
    "{'id':'s','name':'s','targetVertexId':'a'},"
    "{'id':'x','name':'x','sourceVertexId':'a','targetVertexId':'b','weight':0.7,'dependency':60,"
    "'parameters':{'p':[1,2],'q':{'type':'integer','minimum':0,'maximum':9}},'guard':'q<=n+p'},"
    "{'id':'y','name':'y','sourceVertexId':'b','targetVertexId':'a','actions':['n++']},"
    "{'id':'z','name':'z','sourceVertexId':'a','targetVertexId':'c','guard':'n>1'}]}]}";

static const gw_graph *compile_model(gw_arena *arena) {
  char *json = gw_copy_text(arena, model);
  for (char *quote = json; (quote = strchr(quote, '\''));) *quote = '"';
  gw_error err;
  const gw_document *document = gw_document_from_json_text(arena, json, strlen(json), &err);
  PROMISE(document, "%s", err.message);
  return gw_graph_new(arena, document);
}

static bool run(gw_arena *arena, const char *text, size_t size) {
  (void)size;
  gw_chain chain;
  gw_error err;
  if (!gw_chain_parse(arena, text, &chain, &err)) return refused(&err, text);
  PROMISE(chain.count, "no generator");
  const gw_graph *graph = compile_model(arena);
  gw_findings findings = {0};
  bool valid = gw_validate(graph, (gw_strings){&text, 1, 0}, true, arena, &findings);
  valid =
      valid && gw_validate_goals(graph, (gw_strings){&text, 1, 0}, arena, &findings) &&
      !gw_generators_have((gw_strings){&text, 1, 0}, GW_CHANGED_COVERAGE); /* It needs `since`. */
  bool started = check_walk(arena, graph, text);
  PROMISE(started || !valid, "a valid generator does not start");
  return started;
}

const fuzz_target fuzz_generator = {"generator", run, false};
