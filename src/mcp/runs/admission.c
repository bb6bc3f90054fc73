/* Whether a model may start: only what cannot run is refused, and other findings are warnings. */
#include "graphwalker/generator.h"
#include "graphwalker/validate.h"
#include "mcp/runs/runs.h"

enum { MAX_SHOWN = 20, MAX_MESSAGE = 800 };

static uint32_t count_fatal(gw_findings findings) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < findings.count; i++) count += findings.items[i].severity == GW_FATAL;
  return count;
}

static bool refuse(gw_findings findings, gw_arena *arena, gw_error *err) {
  gw_text message = {.arena = arena};
  uint32_t left = count_fatal(findings);
  for (uint32_t i = 0; i < findings.count && message.length < MAX_MESSAGE; i++) {
    if (findings.items[i].severity != GW_FATAL) continue;
    gw_text_add_format(&message, "%s%s", message.length ? "; " : "", findings.items[i].message);
    left--;
  }
  gw_error_set(err, GW_INVALID_MODEL, "%s", gw_text_string(&message));
  return left > 0 &&
         gw_fail_at(err, GW_INVALID_MODEL, "validate_model lists these and %u more", left);
}

static void warn(gw_call *call, gw_findings findings) {
  for (uint32_t i = 0; i < findings.count && i < MAX_SHOWN; i++)
    gw_call_warn(call, "%s", findings.items[i].message);
  if (findings.count > MAX_SHOWN)
    gw_call_warn(call, "validate_model lists %u more", findings.count - MAX_SHOWN);
}

/* The generators, with one that no finding is about in place of each that is not to be judged. */
static gw_strings generators_to_judge(const gw_walk_options *walk, bool in_draft, gw_arena *arena) {
  gw_strings judged = {0};
  for (uint32_t i = 0; i < walk->generators.count; i++) {
    const char *generator = walk->generators.items[i];
    gw_chain chain;
    gw_error ignored;
    bool judge = !walk->path.count &&
                 (in_draft || (generator && gw_chain_parse(arena, generator, &chain, &ignored)));
    GW_PUSH(arena, &judged, judge ? generator : "random(never)");
  }
  return judged;
}

bool gw_admit(gw_call *call, const gw_graph *graph, const gw_walk_options *walk, bool in_draft,
              gw_error *err) {
  gw_findings findings = {0};
  gw_validate(graph, generators_to_judge(walk, in_draft, call->arena), true, call->arena,
              &findings);
  if (count_fatal(findings)) return refuse(findings, call->arena, err);
  warn(call, findings);
  return true;
}
