#include "engine/plan/restarts.h"

#include "engine/plan/greedy.h"

enum {
  MOST_RESTARTS = 400,
  RESTARTS_PER_MARK = 4, /* To shorten a walk. With few marks, the beam does that better. */
  AFRESH_PERCENT = 40,   /* Of the restarts, that keep nothing of the best walk. */
  SLACK_PERCENT = 30,    /* A style whose walks are so much longer than another's is given up. */
  /* For trials without short cuts: the largest graph, and the share of the work for each. */
  MOST_ELEMENTS_WITHOUT_SHORT_CUTS = 1500,
  STATE_SEARCH_SHARE = 4,
};

static const gw_greedy_options styles[] = {
    {.takes_short_cuts = false},
    {.takes_short_cuts = true},
    {.takes_short_cuts = true, .guards_last = true},
    {.takes_short_cuts = false, .guards_last = true},
};
enum { STYLES = GW_COUNT(styles) };

/* `shortest` has each style's shortest walk, or 0 if it has finished none. */
static bool is_outdone(const uint32_t *shortest, size_t style) {
  for (size_t other = 0; other < STYLES; other++)
    if (shortest[other] &&
        100 * (uint64_t)shortest[style] > (100 + SLACK_PERCENT) * (uint64_t)shortest[other])
      return true;
  return false;
}

/* The first that is worth a trial, from `style` on and round again. */
static size_t next_style(const gw_problem *problem, const uint32_t *shortest, size_t style) {
  bool is_large = problem->space->graph->element_count > MOST_ELEMENTS_WITHOUT_SHORT_CUTS;
  while (is_outdone(shortest, style % STYLES) ||
         (is_large && !styles[style % STYLES].takes_short_cuts))
    style++;
  return style % STYLES;
}

static uint32_t moves_to_keep(const gw_problem *problem, uint64_t percent_done) {
  if (problem->best.ending != GW_FINISHED || percent_done < AFRESH_PERCENT) return 0;
  return (uint32_t)(problem->best.arcs.count * (percent_done - AFRESH_PERCENT) /
                    (101 - AFRESH_PERCENT));
}

void gw_restart_while(gw_problem *problem, bool (*is_of_use)(const gw_problem *), uint64_t work) {
  const gw_machine *machine = &problem->effort->machine;
  uint64_t began = machine->work, most_each = work + problem->trial_work;
  uint64_t most = RESTARTS_PER_MARK * (uint64_t)problem->progress.wanted;
  if (most > MOST_RESTARTS || problem->best.ending != GW_FINISHED) most = MOST_RESTARTS;
  uint32_t shortest[STYLES] = {0};
  size_t style = next_style(problem, shortest, 0);
  for (uint64_t i = 0; i < most && is_of_use(problem); i++) {
    if (gw_task_cancelled() || machine->work - began + problem->trial_work / 2 > work) return;
    uint64_t by_work = 100 * (machine->work - began) / work, by_count = 100 * i / most;
    gw_greedy_options options = styles[style];
    options.backjumps = problem->best.ending == GW_STUCK;
    options.kept = moves_to_keep(problem, by_work > by_count ? by_work : by_count);
    /* A style that does not suit the model must not take the others' work. */
    if (!options.backjumps)
      options.most_work = options.takes_short_cuts ? most_each : work / STATE_SEARCH_SHARE;
    options.is_noisy = true;
    options.random = &problem->random;
    uint32_t moves = gw_greedy_trial(problem, options);
    if (!moves && options.most_work) moves = UINT32_MAX;
    if (moves && !options.kept && (!shortest[style] || moves < shortest[style]))
      shortest[style] = moves;
    style = next_style(problem, shortest, style + 1);
  }
}
