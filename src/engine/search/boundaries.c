#include "engine/search/boundaries.h"

#include <math.h>
#include <stdlib.h>

#include "engine/graph/groups.h"

enum {
  MOST_COMPARISONS = 64, /* That a probe notes. Matching them up takes quadratic time. */
  PROBE_WORK = 30,
  STRIDE_GROWTH = 32, /* Between samples, which look for any change of a gap. */
  MOST_GUESSES = 12,  /* For a root that is not yet known to lie between two probes. */
};

static void put_back(gw_prober *prober, uint32_t element) {
  gw_scripts actions = prober->stepper.graph->elements[element].actions;
  for (uint32_t i = 0; i < actions.count; i++)
    GW_EACH (slot, gw_script_describe(actions.items[i])->writes)
      prober->stepper.slots[slot] = prober->base[slot];
}

/* A move to `element` from anywhere, with its simplest arguments. */
static gw_move simplest_move(gw_prober *prober, uint32_t element) {
  gw_stepper *stepper = &prober->stepper;
  const gw_signature *signature = stepper->graph->elements[element].signature;
  gw_move move = {.element = element, .kind = GW_MOVE_START};
  const gw_value_set *sets =
      signature ? gw_value_sets_at(stepper->machine, signature, stepper->slots, &prober->err)
                : NULL;
  if (!sets) return move;
  gw_value *arguments = GW_NEW(stepper->machine->heap, gw_value, signature->count);
  for (uint32_t i = 0; i < signature->count; i++)
    if (gw_value_set_size(&sets[i]))
      arguments[i] = gw_value_at_point(stepper->machine->heap, &sets[i],
                                       gw_simplest_point(&sets[i]), arguments[i]);
  move.arguments = arguments;
  return move;
}

/* How far a test is from true, with the arguments of `move` if it has any. It notes no comparison.
 */
static double distance_of(gw_prober *prober, const gw_script *test, gw_move move) {
  gw_stepper *stepper = &prober->stepper;
  const gw_signature *signature =
      move.arguments ? stepper->graph->elements[move.element].signature : NULL;
  for (uint32_t i = 0; signature && i < signature->count; i++)
    stepper->slots[signature->items[i].slot] = move.arguments[i];
  stepper->machine->comparisons = NULL;
  return gw_guard_distance(stepper->machine, test, stepper->slots);
}

static void follow_chain(gw_prober *prober, gw_probed *probe, bool measured) {
  gw_stepper *stepper = &prober->stepper;
  const gw_def_use_chain *chain = prober->chain;
  for (uint32_t i = 0; i < chain->carrier_count; i++)
    if (gw_move_begin(stepper, simplest_move(prober, chain->carriers[i]), &prober->err) != GW_MOVED)
      return;
  if (!chain->test || (stepper->runs && !stepper->runs(stepper->context, chain->test))) return;
  stepper->skips_guards = false;
  gw_move move = {.element = GW_NONE};
  if (chain->tested != GW_NONE) {
    move = simplest_move(prober, chain->tested);
    probe->passes_test = gw_move_test(stepper, move, &prober->err) == GW_MOVED;
  } else if (!gw_guard_test(stepper->machine, chain->test, stepper->slots, &probe->passes_test,
                            &prober->err)) {
    probe->passes_test = false;
  }
  if (measured && !probe->passes_test) probe->distance = distance_of(prober, chain->test, move);
}

static void run_actions(gw_prober *prober, gw_move move, gw_probed *probe, bool measured) {
  gw_stepper *stepper = &prober->stepper;
  stepper->skips_guards = true;
  bool moved = gw_move_apply(stepper, move, &prober->err) == GW_MOVED;
  probe->first_of_chain = probe->comparisons.count;
  if (moved && prober->chain) follow_chain(prober, probe, measured);
  stepper->skips_guards = false;
  put_back(prober, move.element);
  put_back(prober, gw_landing(stepper->graph, move.element));
  for (uint32_t i = 0; prober->chain && i < prober->chain->carrier_count; i++)
    put_back(prober, prober->chain->carriers[i]);
}

gw_probed gw_probe_arguments(gw_prober *prober, const gw_value *arguments, bool measured) {
  gw_stepper *stepper = &prober->stepper;
  gw_machine *machine = stepper->machine;
  gw_comparison noted[MOST_COMPARISONS];
  gw_probed probe = {.arguments = arguments, .comparisons = {noted, 0, MOST_COMPARISONS}};
  gw_move move = {prober->edge, GW_MOVE_START, arguments};
  prober->count++;
  machine->comparisons = &probe.comparisons;
  probe.result = gw_move_test(stepper, move, &prober->err);
  probe.first_of_chain = probe.comparisons.count;
  if (probe.result == GW_MOVED && prober->runs_actions) run_actions(prober, move, &probe, measured);
  if (probe.result != GW_MOVED && measured)
    probe.distance = distance_of(prober, stepper->graph->elements[move.element].guard, move);
  machine->comparisons = NULL;
  uint32_t count = probe.comparisons.count;
  machine->work +=
      PROBE_WORK + 8 * (uint64_t)count + stepper->graph->elements[move.element].signature->count;
  probe.comparisons =
      (gw_comparisons){gw_copy(machine->heap, noted, count * sizeof *noted), count, 0};
  return probe;
}

const gw_value *gw_with_argument(const gw_prober *prober, const gw_value *arguments,
                                 uint32_t parameter, gw_value value) {
  const gw_stepper *stepper = &prober->stepper;
  gw_value *copy = gw_copy(stepper->machine->heap, arguments,
                           stepper->graph->elements[prober->edge].signature->count * sizeof *copy);
  copy[parameter] = value;
  stepper->machine->work += gw_value_weight(value) / 8;
  return copy;
}

bool gw_comparison_gap(const gw_comparison *comparison, double *gap) {
  double left, right;
  if (!gw_value_as_number(comparison->left, &left) ||
      !gw_value_as_number(comparison->right, &right))
    return false;
  *gap = left - right;
  return isfinite(*gap);
}

const gw_comparison *gw_same_comparison(const gw_probed *from, uint32_t index,
                                        const gw_probed *probe) {
  bool of_chain = index >= from->first_of_chain;
  const void *site = from->comparisons.items[index].site;
  uint32_t earlier = 0, end = of_chain ? probe->comparisons.count : probe->first_of_chain;
  for (uint32_t i = of_chain ? from->first_of_chain : 0; i < index; i++)
    earlier += from->comparisons.items[i].site == site;
  for (uint32_t i = of_chain ? probe->first_of_chain : 0; i < end; i++)
    if (probe->comparisons.items[i].site == site && !earlier--) return &probe->comparisons.items[i];
  return NULL;
}

typedef struct {
  int64_t point;
  gw_probed probe;
} sample;

/* The probes along one argument, with the others as they are in `from`. */
typedef struct {
  gw_prober *prober;
  const gw_probed *from;
  uint32_t parameter;
  const gw_value_set *set;
  GW_LIST(sample) samples; /* Nearest first. */
} line;

typedef struct {
  int64_t point;
  double gap;
} reading;

static gw_probed probe_at(line *l, int64_t point) {
  gw_value value = gw_value_at_point(l->prober->stepper.machine->heap, l->set, point,
                                     l->from->arguments[l->parameter]);
  return gw_probe_arguments(
      l->prober, gw_with_argument(l->prober, l->from->arguments, l->parameter, value), false);
}

/* False if the probe did not make that comparison of numbers. */
static bool read_gap(const line *l, uint32_t comparison, const gw_probed *probe, double *gap) {
  const gw_comparison *same = gw_same_comparison(l->from, comparison, probe);
  return same && gw_comparison_gap(same, gap);
}

static void take_samples(line *l, int64_t start) {
  gw_arena *heap = l->prober->stepper.machine->heap;
  int64_t reach[2] = {start - l->set->low, l->set->high - start};
  for (int64_t stride = 1, before = 0; before < reach[0] || before < reach[1];
       before = stride, stride *= STRIDE_GROWTH) {
    for (int up = 1; up >= 0; up--) {
      if (before >= reach[up]) continue;
      int64_t step = stride < reach[up] ? stride : reach[up],
              point = up ? start + step : start - step;
      sample taken = {point, probe_at(l, point)};
      GW_PUSH(heap, &l->samples, taken);
    }
  }
}

static bool encloses_root(reading a, reading b) { return (a.gap < 0) != (b.gap < 0); }

/* Where the line through two readings is zero, within `low` and `high`. */
static int64_t secant(reading a, reading b, int64_t low, int64_t high) {
  double step = round(b.gap / (a.gap - b.gap) * (double)(b.point - a.point));
  return b.point + (int64_t)fmax((double)(low - b.point), fmin(step, (double)(high - b.point)));
}

/* Every other guess halves, so it takes O(log range) whatever the curve. */
static int64_t narrow(line *l, uint32_t comparison, reading a, reading b) {
  for (bool halves = false; llabs(a.point - b.point) > 1; halves = !halves) {
    int64_t low = (a.point < b.point ? a : b).point + 1,
            high = (a.point < b.point ? b : a).point - 1;
    reading middle = {.point = halves ? low + (high - low) / 2 : secant(a, b, low, high)};
    gw_probed probe = probe_at(l, middle.point);
    if (!read_gap(l, comparison, &probe, &middle.gap) || middle.gap == 0) return middle.point;
    *(encloses_root(a, middle) ? &b : &a) = middle;
  }
  return fabs(a.gap) < fabs(b.gap) ? a.point : b.point;
}

/* Goes on from two readings that differ. False if it finds no root. */
static bool find_root(line *l, uint32_t comparison, reading a, reading b, int64_t *root) {
  int64_t low = l->set->low, high = l->set->high;
  for (int guesses = 0; b.gap != 0 && !encloses_root(a, b); guesses++) {
    if (guesses == MOST_GUESSES || a.gap == b.gap) return false;
    reading next = {.point = secant(a, b, low, high)};
    if (next.point == b.point)
      next.point += (fabs(b.gap) < fabs(a.gap)) == (b.point > a.point) ? 1 : -1;
    if (next.point < low || next.point > high || next.point == a.point) return false;
    gw_probed probe = probe_at(l, next.point);
    if (read_gap(l, comparison, &probe, &next.gap)) {
      a = b;
      b = next;
    } else { /* An earlier comparison hides it there, so stay nearer. */
      *(next.point > b.point ? &high : &low) = b.point + (next.point - b.point) / 2;
    }
  }
  *root = b.gap == 0 ? b.point : narrow(l, comparison, a, b);
  return true;
}

static bool find_boundary(line *l, uint32_t comparison, int64_t start, int64_t *root) {
  reading first = {.point = start}, nearest = {0}, other;
  if (!gw_comparison_gap(&l->from->comparisons.items[comparison], &first.gap)) return false;
  bool varies = false;
  for (uint32_t i = 0; i < l->samples.count; i++) {
    other.point = l->samples.items[i].point;
    if (!read_gap(l, comparison, &l->samples.items[i].probe, &other.gap) || other.gap == first.gap)
      continue;
    if (first.gap == 0) *root = start;
    if (first.gap == 0) return true;
    if (other.gap == 0 || encloses_root(first, other))
      return find_root(l, comparison, first, other, root);
    if (!varies) nearest = other;
    varies = true;
  }
  return varies && find_root(l, comparison, first, nearest, root);
}

gw_boundaries gw_find_boundaries(gw_prober *prober, const gw_probed *from, uint32_t first,
                                 uint32_t parameter) {
  line l = {prober, from, parameter, &prober->sets[parameter], {0}};
  int64_t start = gw_point_of(l.set, from->arguments[parameter]);
  gw_boundaries found = {0};
  if (first < from->comparisons.count) take_samples(&l, start);
  for (uint32_t i = first; i < from->comparisons.count; i++) {
    gw_boundary boundary = {.comparison = i};
    if (find_boundary(&l, i, start, &boundary.point))
      GW_PUSH(prober->stepper.machine->heap, &found, boundary);
  }
  return found;
}
