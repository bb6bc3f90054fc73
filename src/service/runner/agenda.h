/* What a test run has still to begin: the saved cases, and then one walk or the paths of a suite.
 */
#ifndef GW_AGENDA_H
#define GW_AGENDA_H
#include "service/executions.h"
#include "service/runner/runner.h"
#include "service/suites.h"

typedef struct {
  gw_walk_request walk; /* With a generator for every model, and a seed. */
  const gw_graph *graph;
  const char *label;
  gw_strings cases;
  bool walks, has_suite;
  gw_suite_reply suite;
  uint32_t cases_begun, walks_begun;
} gw_agenda;

/* In the service's arena. It refuses a model that cannot run, before any program is started. */
bool gw_agenda_make(const gw_service *service, const gw_test_request *request, gw_agenda *agenda,
                    gw_error *err);

static inline uint32_t gw_agenda_walks_left(const gw_agenda *agenda) {
  return (agenda->has_suite ? agenda->suite.chosen.count : agenda->walks) - agenda->walks_begun;
}
gw_start_request gw_agenda_next_walk(gw_agenda *agenda);
gw_start_request gw_agenda_replay(const gw_agenda *agenda, const cJSON *failed, const char *label);
#endif
