/* A small model, and a client whose system under test fails after given steps. Steps are written as
 * ids with spaces between them. */
#ifndef GW_TEST_RING_H
#define GW_TEST_RING_H
#include "support/client.h"

/* Vertices a to d in a ring, a short way from a to c, and a loop at b and at c. */
extern const char ring[];

#define ON "{'execution_id':'%s'"

/* `more` holds further arguments. */
const char *start_path(client *server, const char *model, const char *ids, const char *more);

/* A list ends with a zeroed one, and the first that matches counts. */
typedef struct {
  const char *steps;  /* A shell pattern for all the steps so far. */
  const char *report; /* Further arguments of report_failure. */
} defect;

/* Each takes steps until a defect shows, or until they hold `fault`; reports that; and returns
 * them.
 */
const char *run_system(client *server, const char *id, const defect *defects);
const char *run(client *server, const char *id, const char *fault);
/* Starts a path on the ring, runs it, and returns its id. */
const char *fail_on(client *server, const char *ids, const char *fault);

cJSON *shrink(client *server, const char *id);
const char *next_candidate(client *server, const char *id);
/* Each returns the last reply. */
cJSON *shrink_system(client *server, const char *id, const defect *defects);
cJSON *shrink_fully(client *server, const char *id, const char *fault);

const char *path_of(const cJSON *reply_or_case);
#endif
