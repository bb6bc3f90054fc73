/* What the tests of verdicts share, beside the fixtures of runs. */
#ifndef GW_TEST_VERDICTS_FIXTURE_H
#define GW_TEST_VERDICTS_FIXTURE_H
#include "cli/program.h"
#include "runs/fixtures.h"

/* From the vertex hub, an edge outN to a vertex tipN and an edge backN, for each N below `spokes`.
 * Each element's id is its name and its requirement. `more` is further edges, each after a comma.
 */
const char *star(unsigned spokes, const char *more);

/* Sends next_step and cancels it, before the server has answered or after. Any reply is ignored. */
void cancel_next_step(client *server, const char *run, unsigned edges, bool after_reply);
/* Has the server commit a step, and kills it. The reply is ignored. */
void lose_step_in_a_crash(client *server, const char *run, unsigned edges);

/* Starts a path that generate_paths gave. */
const char *start_path(client *server, const char *model, const cJSON *path);
/* In JUnit XML. `more` is as for `start`. */
cJSON *report(client *server, const char *run, const char *more);
#endif
