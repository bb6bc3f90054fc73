/* graphwalker verify */
#include "cli/console.h"
#include "cli/models.h"
#include "cli/requests.h"
#include "service/output.h"
#include "service/verification.h"

static const gw_option memory_option = {"max-memory", "", {"MB"}, "For states. Default: 1000."};
static const gw_option work_option = {
    "max-work", "", {"N"}, "In millions of units, 200 to a second. Default: 4000."};
static const gw_option arguments_option = {
    "max-arguments", "", {"N"}, "Of an edge, to try them all. Default: 1048576."};
static const gw_option case_option = {
    "case", "", {"FILE"}, "Save the walk to the fault, or else to a dead end, as a case."};

static bool read_limit(const gw_invocation *call, const gw_option *option, uint64_t *limit,
                       gw_error *err) {
  uint32_t count = 0;
  bool read = gw_option_count(call, option, GW_MAX_VERIFY_LIMIT, &count, err);
  *limit = count;
  return read;
}

static void print_lines(const char *prefix, gw_strings lines) {
  for (uint32_t i = 0; i < lines.count; i++) gw_print_line("%s%s", prefix, lines.items[i]);
}

static void print_walk(const gw_counterexample *example, bool shortest) {
  if (!example->lines.count) return;
  gw_print_line("  %s walk there has %u edge%s:", shortest ? "The shortest" : "A", example->edges,
                example->edges == 1 ? "" : "s");
  print_lines("    ", example->lines);
}

static void print_answer(const gw_verify_reply *reply) {
  const gw_verification *found = &reply->found;
  gw_print_line("%s: %s", reply->result, reply->summary);
  print_walk(&found->fault, found->shortest);
  print_lines("outside the proof: ", found->outside);
  for (uint32_t i = 0; i < found->dead_ends.count; i++) {
    gw_print_line("warning: %s", found->dead_ends.items[i].message);
    print_walk(&found->dead_ends.items[i], found->shortest);
  }
  if (found->dead_end_vertices > GW_MOST_DEAD_ENDS)
    gw_print_line("warning: more vertices are dead ends: %u in all", found->dead_end_vertices);
  print_lines("warning: ", found->never_open);
  print_lines("note: ", found->not_reached);
}

static bool save_case(const gw_invocation *call, const gw_verify_request *request,
                      const gw_verify_reply *reply, gw_error *err) {
  const char *path = gw_option_value(call, &case_option);
  const gw_verification *found = &reply->found;
  const gw_counterexample *example =
      found->fault.message || !found->dead_ends.count ? &found->fault : found->dead_ends.items;
  const cJSON *json = path ? gw_counterexample_case(request, reply, example) : NULL;
  if (!json) return true;
  gw_text text = {.arena = call->arena};
  gw_json_print(&text, json);
  gw_text_add_char(&text, '\n');
  return gw_output_write(path, "--case", &text, gw_model_files(call), err);
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  const gw_service *service = gw_command_service(call);
  gw_verify_request request = {.memory_name = "--max-memory",
                               .work_name = "--max-work",
                               .arguments_name = "--max-arguments"};
  gw_verify_reply reply;
  if (!read_limit(call, &memory_option, &request.limits.megabytes, err) ||
      !read_limit(call, &work_option, &request.limits.work, err) ||
      !read_limit(call, &arguments_option, &request.limits.arguments, err) ||
      !gw_walk_request_read(call, &request.walk, err))
    return GW_EXIT_TROUBLE;
  if (!gw_print_warnings(service, gw_service_verify(service, &request, &reply, err)))
    return gw_exit_for(err);
  print_answer(&reply);
  if (!save_case(call, &request, &reply, err)) return GW_EXIT_TROUBLE;
  return reply.found.result == GW_PROVED ? GW_EXIT_SUCCESS : GW_EXIT_FINDINGS;
}

const gw_command gw_verify_command = {
    "verify", "[OPTION]... [FILE]...",
    "Search every state for a broken invariant, a failing script or a dead end.",
    (const gw_option *const[]){&gw_model_and_generator_option, &gw_gw_option, &gw_start_option,
                               &gw_global_data_option, &gw_blocked_option, &memory_option,
                               &work_option, &arguments_option, &case_option, NULL},
    run};
