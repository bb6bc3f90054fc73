#include "engine/plan/locals.h"

enum {
  LARGEST_MACHINE = 48, /* In edges. */
  /* Where hubs do not fence a machine in: how many edges count as close by, and how many writers
   * there may be. With more, one is close by everywhere. */
  CLOSE_BY = 16,
  FEW_WRITERS = 32,
  EDGE_WORK = 4,
};

/* The edges that a breadth-first search from a vertex comes to, short of any hub. */
typedef struct {
  uint32_t edges[LARGEST_MACHINE], count;
  bool is_whole;
} surroundings;

static surroundings surroundings_of(const gw_graph *graph, uint32_t vertex) {
  surroundings around = {.is_whole = true};
  for (uint32_t next = 0; around.is_whole; vertex = graph->elements[around.edges[next++]].target) {
    gw_indexes leaving = gw_group(&graph->out_edges, vertex);
    bool is_new = leaving.count && !gw_is_hub(graph, vertex);
    for (uint32_t i = 0; is_new && i < around.count; i++)
      is_new = around.edges[i] != leaving.items[0];
    around.is_whole = !is_new || around.count + leaving.count <= LARGEST_MACHINE;
    if (is_new && around.is_whole)
      GW_EACH (edge, leaving) around.edges[around.count++] = edge;
    if (next == around.count) break;
  }
  return around;
}

static bool has_writer_close_by(const gw_variable_index *index, const gw_graph *graph,
                                uint32_t reader, uint32_t column, bool has_few_writers) {
  surroundings around = surroundings_of(graph, graph->elements[reader].source);
  for (uint32_t i = 0; i < around.count && (around.is_whole || (has_few_writers && i < CLOSE_BY));
       i++)
    GW_EACH (written, gw_group(&index->writes, around.edges[i]))
      if (written == column && around.edges[i] != reader) return true;
  return false;
}

static bool is_local(const gw_problem *problem, const gw_variable_index *index, uint32_t column) {
  enum { MOST_VOTERS = 9 };
  gw_indexes readers = gw_group(&index->readers, column);
  uint32_t voters = readers.count < MOST_VOTERS ? readers.count : MOST_VOTERS, ayes = 0,
           writers = 0;
  GW_EACH (kind, gw_group(&index->writers, column)) writers += gw_group(&index->alike, kind).count;
  for (uint64_t i = 0; i < voters; i++)
    ayes +=
        has_writer_close_by(index, problem->space->graph, readers.items[i * readers.count / voters],
                            column, writers <= FEW_WRITERS);
  gw_spend(problem->effort, (uint64_t)voters * LARGEST_MACHINE * EDGE_WORK);
  return 2 * ayes > voters;
}

const bool *gw_find_locals(const gw_problem *problem, const gw_variable_index *index) {
  bool *locals = GW_NEW(problem->arena, bool, problem->space->columns.count);
  for (uint32_t column = 0; column < problem->space->columns.count; column++)
    locals[column] = is_local(problem, index, column);
  return locals;
}
