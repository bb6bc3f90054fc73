/* Elements and paths as both programs show them. The nodes are in the arena of gw_json_use. */
#ifndef GW_WALK_JSON_H
#define GW_WALK_JSON_H
#include "graphwalker/json.h"
#include "graphwalker/suite_ticket.h"

cJSON *gw_element_json(const gw_graph *graph, uint32_t element);

/* Makes the JSON of paths. Each element is printed once. */
typedef struct {
  gw_arena *arena;
  const gw_graph *graph;
  const char **texts; /* By element; NULL until it is needed. */
} gw_path_writer;

gw_path_writer gw_path_writer_new(gw_arena *arena, const gw_graph *graph);
/* `arena` is that of gw_json_use. The first of the entries that replay the path has its ticket. */
cJSON *gw_path_json(gw_arena *arena, const gw_path_writer *writer, const gw_suite *suite,
                    const gw_suite_ticket *ticket);
#endif
