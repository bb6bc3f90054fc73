/* What keeps runs that all completed from being a success: a suite that lacks paths or cannot meet
 * its condition, and a run that had nothing to cover. */
#include <stdlib.h>
#include <string.h>

#include "report/wording.h"

enum { SHOWN_RANGES = 40, SHOWN_ID = 8 };

/* The runs of one suite. */
typedef struct {
  const gw_suite_ticket *first;
  gw_indexes paths, shards; /* Their numbers, with repeats. */
} suite_runs;

static int ascending(const void *left, const void *right) {
  uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

static void sort_distinct(gw_indexes *numbers) {
  qsort(numbers->items, numbers->count, sizeof *numbers->items, ascending);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < numbers->count; i++)
    if (!kept || numbers->items[i] != numbers->items[kept - 1])
      numbers->items[kept++] = numbers->items[i];
  numbers->count = kept;
}

/* "paths 1, 2, 5-9": the numbers from 1 to `last` that the sorted `present` lacks. */
static const char *missing_text(gw_arena *arena, const char *noun, gw_indexes present,
                                uint32_t last) {
  gw_text text = {.arena = arena};
  gw_text_add_format(&text, "%s%s", noun, last - present.count == 1 ? "" : "s");
  uint32_t ranges = 0, before = 0;
  for (uint32_t i = 0; i <= present.count; before = i < present.count ? present.items[i] : 0, i++) {
    uint32_t end = i < present.count ? present.items[i] - 1 : last;
    if (end <= before) continue;
    if (ranges == SHOWN_RANGES) return gw_format(arena, "%s and more", text.bytes);
    gw_text_add_format(&text, "%s %u", ranges++ ? "," : "", before + 1);
    if (end > before + 1) gw_text_add_format(&text, "%s%u", end == before + 2 ? ", " : "-", end);
  }
  return text.bytes;
}

/* NULL if nothing is missing. */
static const char *missing_paths(gw_arena *arena, const suite_runs *runs, uint32_t only_shard) {
  const gw_suite_ticket *suite = runs->first;
  uint32_t wanted = only_shard ? suite->shard_paths : suite->paths;
  if (runs->paths.count >= wanted) return NULL;
  const char *count =
      gw_format(arena, "%s of %s", gw_number_text(arena, wanted - runs->paths.count),
                gw_count_text(arena, wanted, "path"));
  if (only_shard) return gw_format(arena, "Shard %u of the suite lacks %s.", only_shard, count);
  const char *paths = missing_text(arena, "path", runs->paths, wanted);
  /* Where there are more shards than paths, the last ones are empty. */
  uint32_t shards = suite->shards < suite->paths ? suite->shards : suite->paths;
  if (runs->shards.count >= shards)
    return gw_format(arena, "The suite lacks %s: %s.", count, paths);
  return gw_format(arena, "The suite lacks %s: %s. Missing altogether: %s of %u.", count, paths,
                   missing_text(arena, "shard", runs->shards, shards), suite->shards);
}

static void add_shortfall(gw_arena *arena, gw_section *section, const char *name,
                          const char *text) {
  if (text) GW_PUSH(arena, &section->shortfalls, (gw_shortfall_note){name, text});
}

static void judge_suite(gw_arena *arena, gw_section *section, suite_runs *runs,
                        const gw_history *history) {
  const gw_suite_ticket *suite = runs->first;
  const char *name = gw_format(arena, "suite %.*s", SHOWN_ID, suite->suite);
  sort_distinct(&runs->paths);
  sort_distinct(&runs->shards);
  if (!history->single_execution)
    add_shortfall(arena, section, gw_format(arena, "%s: all paths ran", name),
                  missing_paths(arena, runs, history->shard));
  /* What no path reaches is no part's fault, but no part of an empty suite has tested anything. */
  bool is_whole = !history->single_execution && !history->shard;
  if (is_whole || (suite->shortfall && strcmp(suite->shortfall, GW_NOTHING_TO_COVER) == 0))
    add_shortfall(arena, section, gw_format(arena, "%s: meets its condition", name),
                  suite->shortfall);
}

static void judge_suites(gw_arena *arena, gw_section *section, const gw_history *history) {
  gw_table ids = {.arena = arena};
  GW_LIST(suite_runs) suites = {0};
  for (uint32_t i = 0; i < section->runs->tickets.count; i++) {
    const gw_suite_ticket *ticket = &section->runs->tickets.items[i];
    /* A shard means other paths when their number differs. */
    uint32_t index = gw_table_add(&ids, history->shard ? ticket->shards : 0, ticket->suite);
    if (index >= suites.count) GW_PUSH(arena, &suites, (suite_runs){.first = ticket});
    suite_runs *runs = &suites.items[index];
    GW_PUSH(arena, &runs->paths, ticket->number);
    if (ticket->shards == runs->first->shards) GW_PUSH(arena, &runs->shards, ticket->shard);
  }
  for (uint32_t i = 0; i < suites.count; i++)
    judge_suite(arena, section, &suites.items[i], history);
}

void gw_section_find_shortfalls(gw_arena *arena, gw_section *section, const gw_history *history) {
  gw_table seen = {.arena = arena};
  for (uint32_t i = 0; i < section->runs->attempts.count; i++) {
    const gw_attempt *attempt = &section->runs->attempts.items[i];
    uint32_t known = seen.keys.count;
    if (gw_attempt_falls_short(attempt) && gw_table_add(&seen, 0, attempt->shortfall) == known)
      add_shortfall(arena, section, NULL, attempt->shortfall);
  }
  judge_suites(arena, section, history);
}

const char *gw_part_sentence(gw_arena *arena, const gw_history *history) {
  const gw_snapshot_runs *runs = history->snapshots.count ? history->snapshots.items : NULL;
  const gw_suite_ticket *ticket = runs && runs->tickets.count ? runs->tickets.items : NULL;
  if (ticket && history->single_execution)
    return gw_format(arena, "This is only a part of a suite: path %u of %u.", ticket->number,
                     ticket->paths);
  if (ticket && history->shard)
    return gw_format(arena, "This is only a part of a suite: shard %u of %u.", ticket->shard,
                     ticket->shards);
  return history->has_others ? "This is only a part: one execution of several." : NULL;
}
