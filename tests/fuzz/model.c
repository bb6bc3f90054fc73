/* A JSON model file: read, written, validated, verified, and walked with every generator. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "graphwalker/model_json.h"
#include "graphwalker/validate.h"
#include "graphwalker/verify.h"

static gw_text written(gw_arena *arena, const gw_document *document) {
  gw_text text = {.arena = arena};
  gw_json_print(&text, gw_document_to_json(document));
  return text;
}

void check_round_trip(gw_arena *arena, const gw_document *document) {
  gw_text text = written(arena, document);
  gw_error err;
  const gw_document *again = gw_document_from_json_text(arena, text.bytes, text.length, &err);
  PROMISE(again, "%s: %s", err.message, text.bytes);
  const char *second = written(arena, again).bytes;
  PROMISE(!strcmp(text.bytes, second), "%s\n%s", text.bytes, second);
}

static void check_findings(gw_arena *arena, const gw_graph *graph) {
  gw_strings generators = gw_generators_of(arena, graph->document, NULL);
  gw_findings findings = {0};
  bool valid = gw_validate(graph, generators, true, arena, &findings);
  PROMISE(valid || findings.count, "no issue says why");
  PROMISE(!valid || graph->runnable, "a valid model cannot run");
  gw_analyse(graph, arena, &findings);
  for (uint32_t i = 0; i < findings.count; i++)
    PROMISE(is_utf8(findings.items[i].message), "%s", findings.items[i].message);
}

static void check_verification(gw_arena *arena, const gw_graph *graph) {
  gw_verify_limits small = {.megabytes = 4, .work = 1, .arguments = 64};
  gw_verification found;
  gw_error err;
  if (!gw_verify(arena, graph, &(gw_walk_options){0}, small, &found, &err)) return;
  PROMISE(found.result != GW_UNPROVED || found.limit, "%s", found.why_unproved);
  PROMISE(!found.fault.message || is_utf8(found.fault.message), "%s", found.fault.message);
  for (uint32_t i = 0; i < found.fault.lines.count; i++)
    PROMISE(is_utf8(found.fault.lines.items[i]), "%s", found.fault.lines.items[i]);
}

static bool run(gw_arena *arena, const char *text, size_t size) {
  static const char *const generators[] = {"random(edge_coverage(100))",
                                           "weighted_random(vertex_coverage(100))",
                                           "quick_random(edge_coverage(100))",
                                           "a_star(reached_vertex(v_Goal))",
                                           "shortest_all_paths(requirement_coverage(100))",
                                           "new_york_street_sweeper()",
                                           "predefined_path(predefined_path)"};
  gw_error err;
  const gw_document *document = gw_document_from_json_text(arena, text, size, &err);
  if (!document) return refused(&err, "");
  check_round_trip(arena, document);
  const gw_graph *graph = gw_graph_new(arena, document);
  check_findings(arena, graph);
  check_verification(arena, graph);
  for (size_t i = 0; i < GW_COUNT(generators); i++) check_walk(arena, graph, generators[i]);
  return check_walk(arena, graph, NULL);
}

const fuzz_target fuzz_model = {"model", run, true};
