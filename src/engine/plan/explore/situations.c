#include "engine/plan/explore/situations.h"

#include <math.h>
#include <string.h>

#include "engine/graph/domains.h"
#include "graphwalker/random.h"

enum {
  CELLS_FOR_ELEMENT = 1024, /* A situation that shares a cell looks old. */
  FEWEST_CELLS = 1 << 18,
  MOST_CELLS = 1 << 20,
  /* These bound the work of a move, which grows with the square of its traits. */
  MOST_TRAITS = 40,
  MOST_PARAMETERS = 8,
  MOST_COMPARISONS = 6,
  MOST_VARIABLES = 6,
  MOST_PARTS = 16, /* Of a collection that are looked at, and the largest size that is a class. */
  ROUND_FOR_ELEMENT = 3, /* Moves. */
};

typedef enum {
  AFTER_MOVE,
  AFTER_TWO,
  AFTER_THREE,
  AFTER_BRANCH,
  REPEATED,           /* Which piles up whatever the move makes. */
  SUBJECT_AFTER_MOVE, /* The subject is an argument that names something: an account, a key. */
  SUBJECT_AFTER_TWO,
  ARGUMENT,
  EQUAL_ARGUMENTS,
  COMPARISON,
  BOUNDARY, /* Of a comparison, or of an argument's range. */
  BRANCH,
  VARIABLE,
  SUBJECT_VALUE,
  NEW_VALUE,
  /* The system has state that its model lacks. So it matters how long ago it was started, and each
   * edge is worth taking again in each round of the run, however little it does in the model. */
  AGE,
  ROUND,
} trait_kind;

/* How likely a fault is to need a trait, beside a single fault, and whether it may need another
 * too. The figures are rough; only their order of size matters. */
static const struct {
  float likelihood;
  bool pairs;
} kinds[] = {
    [AFTER_MOVE] = {0.1F, true},
    [AFTER_TWO] = {0.0002F, false},
    [AFTER_THREE] = {0.00001F, false},
    [AFTER_BRANCH] = {0.05F, false},
    [REPEATED] = {0.05F, false},
    [SUBJECT_AFTER_MOVE] = {0.2F, true},
    [SUBJECT_AFTER_TWO] = {0.05F, false},
    [ARGUMENT] = {0.1F, true},
    [EQUAL_ARGUMENTS] = {0.4F, true},
    [COMPARISON] = {0.1F, true},
    [BOUNDARY] = {0.4F, true},
    [BRANCH] = {0.2F, true},
    [VARIABLE] = {0.1F, true},
    [SUBJECT_VALUE] = {0.2F, true},
    [NEW_VALUE] = {0.2F, true},
    [AGE] = {0.02F, false},
    [ROUND] = {0.2F, false},
};
static const float PAIR = 0.5F; /* Of the product of its traits' likelihoods. */

typedef struct {
  uint64_t hash;
  trait_kind kind;
} trait;

typedef struct {
  const gw_sight *sight;
  const gw_prediction *predicted;
  const gw_past *past;
  gw_values arguments;
  trait *traits;
  uint32_t count;
} describer;

gw_experience gw_experience_new(gw_arena *arena, const gw_sight *sight) {
  uint32_t size = FEWEST_CELLS;
  while (size < MOST_CELLS && size / CELLS_FOR_ELEMENT < sight->graph->element_count) size *= 2;
  return (gw_experience){GW_NEW(arena, uint8_t, size), size};
}

static uint64_t joined(uint64_t a, uint64_t b) {
  return gw_mix(a * UINT64_C(0x100000001b3) + b + 1);
}

static void add(describer *d, trait_kind kind, uint64_t which, uint64_t class) {
  if (d->count < MOST_TRAITS)
    d->traits[d->count++] = (trait){joined(joined(kind + 1, which), class), kind};
}

/* Whole numbers up to 4 are classes of their own, and others go by their sign and power of two. */
static uint64_t magnitude(double number) {
  int exponent = 0;
  if (!isfinite(number)) return 5;
  if (number >= 0 && number <= 4 && number == floor(number)) return (uint64_t)number;
  (void)frexp(number, &exponent);
  return joined((uint64_t)exponent, number < 0);
}

/* Of a collection, its size and how many of its parts are zero or false. */
static uint64_t class_of(gw_value value) {
  double number;
  gw_values parts;
  if (gw_value_as_number(value, &number)) return magnitude(number);
  uint32_t stride = gw_value_items(value, &parts) ? 1 : gw_value_entries(value, &parts) ? 2 : 0;
  if (!stride) return gw_value_hash(value);
  uint32_t empty = 0, size = parts.count / stride;
  for (uint32_t i = 0; i < size && i < MOST_PARTS; i++) {
    gw_value part = parts.items[i * stride + stride - 1];
    empty += part.type <= GW_FLOAT && !part.integer;
  }
  return joined(size <= MOST_PARTS ? size : magnitude(size), empty);
}

gw_values gw_arguments_of(const gw_graph *graph, const gw_prediction *predicted) {
  if (!predicted->move.arguments) return (gw_values){0};
  uint32_t count = graph->elements[predicted->move.element].signature->count;
  return (gw_values){(gw_value *)predicted->move.arguments, count, 0};
}

static bool is_among(gw_value value, gw_values arguments) {
  for (uint32_t i = 0; i < arguments.count && i < MOST_PARAMETERS; i++)
    if (gw_value_same(value, arguments.items[i])) return true;
  return false;
}

static bool holds_name(gw_value item, gw_values arguments) {
  gw_values fields;
  if (!gw_value_entries(item, &fields)) return is_among(item, arguments);
  for (uint32_t i = 1; i < fields.count && i < MOST_PARTS; i += 2)
    if (fields.items[i].type == GW_STRING && is_among(fields.items[i], arguments)) return true;
  return false;
}

uint32_t gw_part_named(gw_value collection, gw_values arguments, gw_values *parts) {
  bool has_keys = gw_value_entries(collection, parts);
  if (!has_keys && !gw_value_items(collection, parts)) return GW_NONE;
  for (uint32_t i = 0; arguments.count && i < parts->count && i < 2 * MOST_PARTS; i += 1 + has_keys)
    if (has_keys ? is_among(parts->items[i], arguments) : holds_name(parts->items[i], arguments))
      return i + has_keys;
  return GW_NONE;
}

static void add_sequences(describer *d) {
  const gw_past_move *moves = d->past->moves;
  uint64_t two = joined(moves[0].element, moves[1].element);
  add(d, AFTER_MOVE, 0, moves[0].element);
  if (moves[0].branch) add(d, AFTER_BRANCH, moves[0].element, moves[0].branch);
  /* With twins, the pairs alone take many tours, and longer sequences would only distract. */
  if (d->sight->has_twins && d->past->all_moves < gw_moves_for_pairs(d->sight)) return;
  add(d, AFTER_TWO, 0, two);
  add(d, AFTER_THREE, 0, joined(two, moves[2].element));
}

/* For a model with data. In any other, the sequences alone spread the walk over all edges. */
static void add_times(describer *d) {
  const gw_past *past = d->past;
  uint32_t element = d->predicted->move.element + 1, lately = 0;
  for (uint32_t i = 0; i < GW_MOVES_REMEMBERED; i++) lately += past->moves[i].element == element;
  if (lately > 1)
    add(d, REPEATED, lately, past->moves[0].element == element ? magnitude(past->streak) : 0);
  add(d, AGE, 0, magnitude(past->length));
  add(d, ROUND, 0, past->all_moves / ROUND_FOR_ELEMENT / d->sight->graph->element_count);
}

static uint32_t hash_of_argument(gw_value value) { return (uint32_t)gw_value_hash(value) | 1; }

/* What was last done with the same value. An action without arguments may be about any. */
static void add_subject(describer *d, uint32_t parameter) {
  uint32_t subject = hash_of_argument(d->arguments.items[parameter]), found = 0;
  uint64_t uses = 0;
  for (uint32_t i = 0; i < GW_MOVES_REMEMBERED && d->past->moves[i].element && found < 2; i++) {
    const gw_past_move *move = &d->past->moves[i];
    uint64_t roles = 0;
    for (uint32_t role = 0; role < GW_ARGUMENTS_REMEMBERED; role++)
      roles = 2 * roles + (move->arguments[role] == subject);
    if (!roles &&
        (move->arguments[0] || !d->sight->graph->elements[move->element - 1].actions.count))
      continue;
    uses = joined(joined(uses, move->element), roles);
    add(d, found++ ? SUBJECT_AFTER_TWO : SUBJECT_AFTER_MOVE, parameter, uses);
  }
}

/* The ends of a range and 0 are classes, and so is each power of two and what lies between two. */
static void add_point(describer *d, const gw_value_set *range, uint32_t parameter) {
  int64_t point = gw_point_of(range, d->arguments.items[parameter]);
  if (point == range->low || point == range->high || !point)
    add(d, BOUNDARY, MOST_COMPARISONS + parameter, (uint64_t)point);
  else
    add(d, ARGUMENT, parameter, joined(magnitude((double)point), !(point & (point - 1))));
}

static void add_arguments(describer *d) {
  const gw_signature *signature = d->sight->graph->elements[d->predicted->move.element].signature;
  /* Of many parameters, a different few are looked at after each move. */
  uint32_t first = d->arguments.count > MOST_PARAMETERS ? d->past->length * MOST_PARAMETERS : 0;
  for (uint32_t k = 0; k < d->arguments.count && k < MOST_PARAMETERS; k++) {
    uint32_t i = (first + k) % d->arguments.count;
    const gw_graph_parameter *parameter = &signature->items[i];
    gw_value_set set = {parameter, signature->dialect, .low = parameter->low,
                        .high = parameter->high};
    gw_value argument = d->arguments.items[i];
    if (gw_is_list(&set))
      add(d, ARGUMENT, i, gw_value_hash(argument));
    else
      add_point(d, &set, i);
    if (i < GW_ARGUMENTS_REMEMBERED && (gw_is_list(&set) || argument.type == GW_STRING))
      add_subject(d, i);
    if (is_among(argument, (gw_values){d->arguments.items, i, 0})) add(d, EQUAL_ARGUMENTS, i, 0);
  }
}

/* All the times that a move made one comparison of its scripts. */
typedef struct {
  const void *site;
  double least_gap;
  uint32_t outcomes; /* A bit each for less, greater and equal. */
} compared;

static void note_comparison(compared *at_site, const gw_comparison *made) {
  double left, right;
  if (gw_value_as_number(made->left, &left) && gw_value_as_number(made->right, &right)) {
    at_site->outcomes |= left < right ? 1 : left > right ? 2 : 4;
    if (fabs(left - right) < fabs(at_site->least_gap)) at_site->least_gap = left - right;
  } else if (made->left.type <= GW_STRING && made->right.type <= GW_STRING) {
    at_site->outcomes |= gw_value_same(made->left, made->right) ? 4 : 1;
  }
}

/* A site is known by its order in the run, since its address differs from process to process.
 * Returns the move's branch. */
static uint32_t add_comparisons(describer *d, gw_comparisons comparisons) {
  compared sites[MOST_COMPARISONS];
  uint32_t count = 0;
  for (uint32_t i = 0; i < comparisons.count; i++) {
    uint32_t at = 0;
    while (at < count && sites[at].site != comparisons.items[i].site) at++;
    if (at == MOST_COMPARISONS) continue;
    if (at == count) sites[count++] = (compared){comparisons.items[i].site, INFINITY, 0};
    note_comparison(&sites[at], &comparisons.items[i]);
  }
  uint64_t branch = 0;
  for (uint32_t at = 0; at < count; at++) {
    double gap = sites[at].least_gap;
    branch = joined(branch, sites[at].outcomes);
    if (isfinite(gap))
      add(d, fabs(gap) <= 1 ? BOUNDARY : COMPARISON, at,
          magnitude(fabs(gap) <= 1 ? gap : gap / sqrt(fabs(gap))));
  }
  if (count) add(d, BRANCH, 0, branch);
  return (uint32_t)branch;
}

static void add_value(describer *d, uint32_t slot, gw_value value, bool is_new) {
  gw_values parts;
  add(d, is_new ? NEW_VALUE : VARIABLE, slot, class_of(value));
  uint32_t named = gw_part_named(value, d->arguments, &parts);
  if (named == GW_NONE) return;
  /* In an array, it also matters whether an item is the first or the last. */
  uint64_t place = value.type == GW_ARRAY ? joined(!named, named + 1 == parts.count) : 0;
  add(d, SUBJECT_VALUE, joined(slot, is_new), joined(class_of(parts.items[named]), place));
}

/* The variables that the move touches, and in a model with few all the others too. */
static void add_variables(describer *d) {
  const gw_prediction *predicted = d->predicted;
  gw_indexes visible = d->sight->visible;
  uint64_t touched = visible.count <= MOST_VARIABLES
                         ? UINT64_MAX
                         : gw_touched_by(d->sight, predicted->move.element);
  for (uint32_t i = 0, count = 0; touched && i < visible.count && count < MOST_VARIABLES; i++) {
    uint32_t slot = visible.items[i];
    if (!(touched & gw_slot_bit(slot))) continue;
    count++;
    add_value(d, slot, predicted->before.slots[slot], false);
    if (!gw_is_identical(predicted->before.slots[slot], predicted->after.slots[slot]))
      add_value(d, slot, predicted->after.slots[slot], true);
  }
}

static void remember(const describer *d, uint32_t branch, gw_past *past) {
  gw_past_move move = {d->predicted->move.element + 1, branch, {0}};
  for (uint32_t i = 0; i < d->arguments.count && i < GW_ARGUMENTS_REMEMBERED; i++)
    move.arguments[i] = hash_of_argument(d->arguments.items[i]);
  past->streak = past->moves[0].element == move.element ? past->streak + 1 : 1;
  past->length++;
  past->all_moves++;
  memmove(past->moves + 1, past->moves, sizeof past->moves - sizeof move);
  past->moves[0] = move;
}

static float weigh(const describer *d, const gw_experience *experience, gw_indexes *cells) {
  uint64_t element = gw_mix(~(uint64_t)d->predicted->move.element);
  float worth = 0;
  for (uint32_t i = 0; i < d->count; i++) {
    trait first = d->traits[i];
    uint32_t cell = cells->items[cells->count++] =
        gw_cell_of(experience, gw_mix(element + first.hash));
    float novelty = gw_novelty(experience, cell);
    for (uint32_t k = 0; k < i && kinds[first.kind].pairs; k++) {
      trait second = d->traits[k];
      if (!kinds[second.kind].pairs) continue;
      cell = cells->items[cells->count++] =
          gw_cell_of(experience, gw_mix(element + first.hash + second.hash));
      novelty += PAIR * kinds[second.kind].likelihood * gw_novelty(experience, cell);
    }
    worth += kinds[first.kind].likelihood * novelty;
  }
  return worth;
}

float gw_situations_of(const gw_experience *experience, const gw_sight *sight,
                       const gw_prediction *predicted, gw_comparisons comparisons, gw_past *past,
                       gw_arena *arena, gw_indexes *cells) {
  trait traits[MOST_TRAITS];
  describer d = {sight, predicted, past, gw_arguments_of(sight->graph, predicted), traits, 0};
  if (predicted->move.kind == GW_MOVE_RESET) *past = (gw_past){.all_moves = past->all_moves};
  add_sequences(&d);
  if (sight->visible.count) add_times(&d);
  uint32_t branch = add_comparisons(&d, comparisons);
  add_arguments(&d);
  add_variables(&d);
  remember(&d, branch, past);
  uint32_t room = d.count * (d.count + 1) / 2;
  *cells = (gw_indexes){gw_alloc(arena, room * sizeof(uint32_t)), 0, room};
  return weigh(&d, experience, cells);
}
