#include "engine/criteria/arguments/classes.h"

#include "engine/search/solver.h"
#include "engine/search/tuples.h"
#include "graphwalker/random.h"
#include "graphwalker/task.h"

enum {
  /* A scripted list may grow without end. This many of its values count, or all that it has at
   * first. */
  MOST_LISTED = 32,
  EARLY_SAMPLES = 8, /* Of data, which are all searched for boundaries; after those, ever fewer. */
  DRAWN_CONTEXTS = 24, /* For each: arguments from which to search, since `&&` hides comparisons. */
  MOST_TRIED_IN_TURN = 1024,
  SEARCH_WORK = 4 * 1000 * 1000,
};

typedef struct {
  gw_class class;
  bool moves, opens; /* The second: the guard was open for a member. */
} sighting;
typedef GW_LIST(sighting) sightings;

typedef struct {
  gw_arena *arena, *scratch;
  const gw_graph *graph;
  uint32_t edge;
  const gw_signature *signature;
  gw_machine machine;
  gw_class_list *classes; /* By parameter, as is the next. */
  sightings *boundaries;
  gw_tuples values; /* A parameter, and the hash of a value that is a class of it. */
  uint64_t random;
} finder;

static void add_value(finder *f, uint32_t parameter, gw_value value) {
  uint64_t hash = gw_value_hash(value);
  if (gw_tuples_add_new(&f->values,
                        (uint32_t[]){parameter, (uint32_t)hash, (uint32_t)(hash >> 32)}))
    GW_PUSH(f->arena, &f->classes[parameter],
            (gw_class){.kind = GW_CLASS_OF_VALUE, .value = gw_value_copy(f->arena, value)});
}

static void add_point(finder *f, uint32_t parameter, int64_t point, gw_value member) {
  gw_class_list *classes = &f->classes[parameter];
  for (uint32_t i = 0; i < classes->count; i++)
    if (classes->items[i].kind == GW_CLASS_OF_POINT && classes->items[i].point == point) return;
  GW_PUSH(f->arena, classes,
          (gw_class){GW_CLASS_OF_POINT, gw_value_copy(f->arena, member), .point = point});
}

static void add_plain_classes(finder *f, uint32_t parameter, gw_data_samples samples) {
  bool is_scripted = f->signature->items[parameter].list;
  for (uint32_t i = 0; i < (is_scripted ? samples.count : 1); i++) {
    gw_value_set set;
    gw_error ignored;
    if (!gw_value_set_at(&f->machine, f->signature, parameter, samples.items[i], &set, &ignored))
      continue;
    int64_t points[] = {set.low, set.low + (set.high - set.low) / 2, set.high};
    for (size_t k = 0; !gw_is_list(&set) && k < GW_COUNT(points); k++)
      add_point(f, parameter, points[k],
                gw_value_at_point(f->scratch, &set, points[k], (gw_value){0}));
    bool is_first = !f->classes[parameter].count;
    for (uint32_t k = 0; k < set.values.count; k++)
      if (is_first || f->classes[parameter].count < MOST_LISTED)
        add_value(f, parameter, set.values.items[k]);
    if (f->classes[parameter].count >= MOST_LISTED) return;
  }
}

/* Whether the guard took the same way through its comparisons, to the same result. */
static bool is_same_way(const gw_probed *a, const gw_probed *b) {
  if (a->result != b->result || a->comparisons.count != b->comparisons.count) return false;
  for (uint32_t i = 0; i < a->comparisons.count; i++)
    if (a->comparisons.items[i].site != b->comparisons.items[i].site) return false;
  return true;
}

static bool is_same_comparison(const gw_class *a, const gw_class *b) {
  return a->site == b->site && a->occurrence == b->occurrence;
}

static void note_side(finder *f, gw_prober *prober, uint32_t parameter, gw_class class,
                      const gw_probed *probe) {
  gw_class on = class;
  on.side = 0;
  if (gw_class_has(&on, f->signature, probe->arguments, parameter, prober))
    class = on;
  else if (!gw_class_has(&class, f->signature, probe->arguments, parameter, prober))
    return;
  class.value = probe->arguments[parameter];
  sightings *all = &f->boundaries[parameter];
  uint32_t i = 0;
  while (i < all->count && !(is_same_comparison(&all->items[i].class, &class) &&
                             all->items[i].class.side == class.side))
    i++;
  if (i == all->count) GW_PUSH(f->scratch, all, (sighting){.class = class});
  sighting *seen = &all->items[i];
  seen->moves |= seen->class.point != class.point;
  if (probe->result == GW_MOVED && !seen->opens) seen->class = class;
  seen->opens |= probe->result == GW_MOVED;
}

/* The guard's outcome changes between the root of a comparison and one of its neighbours, or both.
 */
static void note_boundary(finder *f, gw_prober *prober, const gw_probed *from, uint32_t parameter,
                          gw_boundary boundary) {
  const gw_value_set *set = &prober->sets[parameter];
  gw_class class = {GW_CLASS_OF_BOUNDARY,
                    .site = from->comparisons.items[boundary.comparison].site};
  for (uint32_t i = 0; i < boundary.comparison; i++)
    class.occurrence += from->comparisons.items[i].site == class.site;
  for (int64_t below = boundary.point - 1; below <= boundary.point; below++) {
    if (below < set->low || below >= set->high) continue;
    gw_probed sides[2];
    for (int i = 0; i < 2; i++) {
      gw_value value = gw_value_at_point(f->scratch, set, below + i, from->arguments[parameter]);
      sides[i] = gw_probe_arguments(
          prober, gw_with_argument(prober, from->arguments, parameter, value), false);
    }
    for (int i = 0; i < 2 && !is_same_way(&sides[0], &sides[1]); i++) {
      class.point = below + i;
      class.side = i ? -1 : 1;
      note_side(f, prober, parameter, class, &sides[i]);
    }
  }
}

static bool is_constrained_range(const finder *f, const gw_prober *prober, uint32_t parameter) {
  return !gw_is_list(&prober->sets[parameter]) &&
         gw_is_constrained(&f->graph->elements[f->edge], parameter);
}

static void search_from(finder *f, gw_prober *prober, const gw_value *arguments) {
  gw_probed from = gw_probe_arguments(prober, arguments, false);
  for (uint32_t parameter = 0; parameter < f->signature->count; parameter++) {
    if (!is_constrained_range(f, prober, parameter)) continue;
    gw_boundaries found = gw_find_boundaries(prober, &from, 0, parameter);
    for (uint32_t i = 0; i < found.count; i++)
      note_boundary(f, prober, &from, parameter, found.items[i]);
  }
}

static const gw_value *draw_context(finder *f) {
  gw_value *arguments = GW_NEW(f->scratch, gw_value, f->signature->count);
  for (uint32_t i = 0; i < f->signature->count; i++) {
    uint32_t plain = f->classes[i].count, seen = f->boundaries[i].count;
    uint32_t drawn = gw_random_below(&f->random, plain + seen);
    arguments[i] = drawn < plain ? f->classes[i].items[drawn].value
                                 : f->boundaries[i].items[drawn - plain].class.value;
  }
  return arguments;
}

/* An argument that opens the guard where no class does, such as the text in `name == "admin"`. */
static void add_lone_values(finder *f, gw_prober *prober, const gw_value *open) {
  for (uint32_t i = 0; i < f->signature->count; i++) {
    bool has_class = !is_constrained_range(f, prober, i);
    for (uint32_t k = 0; k < f->boundaries[i].count; k++)
      has_class |= f->boundaries[i].items[k].opens;
    for (uint32_t k = 0; k < f->classes[i].count && !has_class; k++) {
      const gw_value *other = gw_with_argument(prober, open, i, f->classes[i].items[k].value);
      has_class = gw_probe_arguments(prober, other, false).result == GW_MOVED;
    }
    if (!has_class) add_value(f, i, open[i]);
  }
}

static void search_sample(finder *f, const gw_value *slots) {
  gw_prober *prober = gw_guard_prober_new(f->scratch, f->graph, f->edge, slots, &f->machine);
  bool has_range = false;
  for (uint32_t i = 0; i < f->signature->count; i++)
    has_range |= is_constrained_range(f, prober, i);
  if (!has_range) return;
  gw_solutions found = gw_solve(&(gw_solver_request){.graph = f->graph,
                                                     .machine = &f->machine,
                                                     .slots = slots,
                                                     .edge = f->edge,
                                                     .most_tried_in_turn = MOST_TRIED_IN_TURN});
  if (found.open.count) search_from(f, prober, found.open.items[0]);
  for (uint32_t i = 0; i < DRAWN_CONTEXTS && f->machine.work < SEARCH_WORK; i++)
    search_from(f, prober, draw_context(f));
  if (found.open.count) add_lone_values(f, prober, found.open.items[0]);
}

/* The sides of a boundary that stays put are plain points. Of one that moves, the sides that the
 * guard never allowed are left out. */
static void add_boundaries(finder *f, uint32_t parameter) {
  sightings all = f->boundaries[parameter];
  uint32_t numbered = 0;
  for (uint32_t i = 0; i < all.count; i++) {
    gw_class *class = &all.items[i].class;
    bool moves = false;
    for (uint32_t k = 0; k < all.count; k++) {
      if (!is_same_comparison(class, &all.items[k].class)) continue;
      moves |= all.items[k].moves;
      if (all.items[k].class.number) class->number = all.items[k].class.number;
    }
    if (!moves) add_point(f, parameter, class->point, class->value);
    if (!moves || !all.items[i].opens) continue;
    if (!class->number) class->number = ++numbered;
    class->value = gw_value_copy(f->arena, class->value);
    GW_PUSH(f->arena, &f->classes[parameter], *class);
  }
}

gw_class_list *gw_classes_find(gw_arena *arena, const gw_graph *graph, uint32_t edge,
                               gw_data_samples samples) {
  gw_arena scratch = {0};
  const gw_signature *signature = graph->elements[edge].signature;
  finder f = {arena,
              &scratch,
              graph,
              edge,
              signature,
              {.heap = &scratch},
              GW_NEW(arena, gw_class_list, signature->count),
              GW_NEW(&scratch, sightings, signature->count),
              .values = {.arena = &scratch, .width = 3}};
  bool all_have_classes = true;
  for (uint32_t i = 0; i < signature->count; i++) {
    add_plain_classes(&f, i, samples);
    all_have_classes &= f.classes[i].count > 0;
  }
  f.machine.work = 0;
  for (uint32_t i = 0; i < samples.count && all_have_classes && f.machine.work < SEARCH_WORK &&
                       !gw_task_cancelled();
       i += i < EARLY_SAMPLES ? 1 : i / 2)
    search_sample(&f, samples.items[i]);
  for (uint32_t i = 0; i < signature->count; i++) add_boundaries(&f, i);
  gw_arena_free(&scratch);
  return f.classes;
}
