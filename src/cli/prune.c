/* graphwalker prune */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"
#include "cli/requests.h"
#include "service/pruning.h"

static const gw_option age_option = {
    "older-than", "", {"AGE"}, "Required: such as 30d, 12h, 10m or 0s."};
static const gw_option open_option = {
    "include-open", "", {0}, "Also delete runs that were never closed."};
static const gw_option dry_option = {"dry-run", "n", {0}, "Count, but delete nothing."};

static bool read_age(const gw_invocation *call, int64_t *age_ms, gw_error *err) {
  static const struct {
    const char *name;
    int64_t seconds;
  } units[] = {{"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  enum { MOST_DIGITS = 9 };
  const char *age = gw_option_value(call, &age_option);
  if (!age) return gw_fail(err, GW_INVALID_INPUT, "say what to delete, as in --older-than 30d");
  size_t digits = strspn(age, "0123456789");
  for (size_t i = 0; digits && digits <= MOST_DIGITS && i < GW_COUNT(units); i++) {
    *age_ms = strtol(age, NULL, 10) * units[i].seconds * 1000;
    if (strcmp(age + digits, units[i].name) == 0) return true;
  }
  return gw_option_refuse(call, &age_option,
                          "a whole number and a unit, such as 30d, 12h, 10m or 0s", err);
}

static void print_counts(const gw_prune_request *request, const gw_prune_reply *reply) {
  gw_print_line("%s: %s executions: %" PRIu64 ", steps: %" PRIu64 ", snapshots: %" PRIu64
                ", drafts: %" PRIu64,
                request->path, request->dry ? "would delete" : "deleted", reply->runs.executions,
                reply->runs.steps, reply->runs.snapshots, reply->drafts);
  if (reply->runs.left_open)
    gw_print_line("%s: kept executions that are still open: %" PRIu64
                  "; --include-open deletes them",
                  request->path, reply->runs.left_open);
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  gw_strings paths;
  gw_prune_request request = {.include_open = gw_option_given(call, &open_option),
                              .dry = gw_option_given(call, &dry_option)};
  bool ok = gw_databases_named(call, &paths, err) && read_age(call, &request.age_ms, err);
  for (uint32_t i = 0; ok && i < paths.count; i++) {
    request.path = paths.items[i];
    gw_prune_reply reply;
    ok = gw_service_prune(&request, &reply, err);
    if (reply.counted) print_counts(&request, &reply);
  }
  return ok ? GW_EXIT_SUCCESS : GW_EXIT_TROUBLE;
}

const gw_command gw_prune_command = {
    "prune", "--older-than AGE [OPTION]... DATABASE...",
    "Delete old runs and discarded drafts from a database.",
    (const gw_option *const[]){&gw_databases_option, &age_option, &open_option, &dry_option, NULL},
    run};
