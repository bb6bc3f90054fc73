#include "report/failure_blocks.h"

#include <string.h>

#include "report/escape.h"
#include "report/wording.h"

static void add(gw_arena *arena, gw_failure_blocks *blocks, gw_failure_block_kind kind,
                const char *text) {
  if (kind == GW_BLOCK_MESSAGE) text = gw_shorten(arena, text, GW_SHOWN_MESSAGE);
  GW_PUSH(arena, blocks, (gw_failure_block){kind, text});
}

/* The edges among its last steps, and the step that failed. */
static const char *walk_sentence(gw_arena *arena, const gw_graph *graph, const char *opening,
                                 const gw_past_case *walk) {
  gw_indexes steps = walk->trace.steps;
  uint32_t first = steps.count > GW_TRAIL_STEPS ? steps.count - GW_TRAIL_STEPS : 0;
  gw_text out = {.arena = arena};
  gw_text_add_format(&out, "%s %s: %s", opening, gw_count_text(arena, walk->length, "step"),
                     first || steps.count < walk->length ? "… → " : "");
  for (uint32_t i = first; i < steps.count; i++) {
    bool is_last = i + 1 == steps.count;
    if (!is_last && graph->elements[steps.items[i]].kind != GW_EDGE) continue;
    gw_past_step step = {.arguments = gw_trace_arguments(walk->trace, i)};
    gw_text_add_format(&out, "%s%s%s", gw_element_full_name(arena, graph, steps.items[i]),
                       gw_step_values_text(arena, &step), is_last ? "" : " → ");
  }
  return out.bytes;
}

gw_failure_blocks gw_blocks_before_steps(gw_arena *arena, const gw_graph *graph,
                                         const gw_attempt *attempt) {
  gw_failure_blocks blocks = {0};
  const gw_past_case *shortest = attempt->cases.items;
  bool shrunk = gw_steps_to_reproduce(attempt) < attempt->steps ||
                (shortest && shortest->trace.arguments.count);
  bool differs = shrunk && strcmp(shortest->message, attempt->message) != 0;
  if (differs)
    add(arena, &blocks, GW_BLOCK_SENTENCE,
        shortest->length < attempt->steps
            ? "A shorter walk failed at the same element:"
            : "With simpler arguments it failed at the same element:");
  add(arena, &blocks, GW_BLOCK_MESSAGE, differs ? shortest->message : attempt->message);
  if (shrunk)
    add(arena, &blocks, GW_BLOCK_WALK, walk_sentence(arena, graph, "Shrunk to", shortest));
  if (attempt->cases.count) add(arena, &blocks, GW_BLOCK_CASE, shortest->json);
  if (!differs) return blocks;
  add(arena, &blocks, GW_BLOCK_SENTENCE, "The run itself failed with another message:");
  add(arena, &blocks, GW_BLOCK_MESSAGE, attempt->message);
  return blocks;
}

gw_failure_blocks gw_blocks_after_steps(gw_arena *arena, const gw_graph *graph,
                                        const gw_attempt *attempt) {
  gw_failure_blocks blocks = {0};
  for (uint32_t i = 1; i < attempt->cases.count; i++) {
    const gw_past_case *rerun = &attempt->cases.items[i];
    bool is_the_attempt =
        rerun->length == attempt->steps && strcmp(rerun->message, attempt->message) == 0;
    if (is_the_attempt) continue;
    if (!blocks.count)
      add(arena, &blocks, GW_BLOCK_SENTENCE, "Other reruns failed at the same element:");
    add(arena, &blocks, GW_BLOCK_MESSAGE, rerun->message);
    add(arena, &blocks, GW_BLOCK_WALK, walk_sentence(arena, graph, "After", rerun));
  }
  return blocks;
}
