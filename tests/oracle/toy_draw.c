/* Draws a toy at random: its graph, then its scripts, then its conditions. */
#include "graphwalker/random.h"
#include "toy.h"

enum { SHARED_STATES = 2, REQUIREMENTS = 3 };

typedef struct {
  gw_arena *arena;
  toy *toy;
  uint64_t random;
  unsigned features;
} drawing;

static uint32_t below(drawing *d, uint32_t bound) { return gw_random_below(&d->random, bound); }
static bool one_in(drawing *d, uint32_t odds) { return below(d, odds) == 0; }

static uint32_t add_element(drawing *d, toy_element element) {
  uint32_t index = d->toy->element_count++;
  element.name = one_in(d, 8) ? below(d, index + 1) : index;
  element.requirement = one_in(d, 3) ? 1 + below(d, REQUIREMENTS) : 0;
  element.dependency = element.is_edge ? 50 * below(d, 3) : 0;
  d->toy->elements[index] = element;
  return index;
}

static uint32_t add_edge(drawing *d, uint32_t model, uint32_t source, uint32_t target) {
  return add_element(
      d, (toy_element){.is_edge = true, .model = model, .source = source, .target = target});
}

/* Mostly a ring or a path with a few edges more, so that most of it can be reached. */
static void draw_model(drawing *d, uint32_t model) {
  toy *t = d->toy;
  uint32_t first = t->element_count, most = t->model_count == 1 ? 6 : 6 - t->model_count;
  uint32_t vertices = 1 + below(d, most);
  for (uint32_t v = 0; v < vertices; v++) {
    bool shared = t->model_count > 1 && (v == 0 ? model > 0 : v + 1 == vertices || one_in(d, 3));
    uint32_t state = one_in(d, 3) ? 1 + below(d, SHARED_STATES) : 1;
    add_element(d, (toy_element){.model = model,
                                 .shared_state =
                                     shared || (t->model_count > 1 && vertices == 1) ? state : 0});
  }
  for (uint32_t v = 0; v < vertices; v++)
    if (!one_in(d, v + 1 == vertices ? 3 : 16))
      add_edge(d, model, first + v, first + (v + 1) % vertices);
  for (uint32_t more = below(d, most + 1); more > 0; more--) {
    uint32_t source = first + below(d, vertices);
    add_edge(d, model, source, first + below(d, vertices));
  }
  if (model > 0 && !(d->features & WITH_OTHER_STARTS))
    t->start[model] = GW_NONE;
  else if (one_in(d, 3))
    t->start[model] = add_edge(d, model, GW_NONE, first);
  else
    t->start[model] = one_in(d, 4) ? first + below(d, t->element_count - first) : first;
}

static uint8_t draw_slot(drawing *d, uint32_t model) {
  bool global = d->toy->model_count > 1 ? one_in(d, 2) : one_in(d, 8);
  return (uint8_t)((global ? TOY_MODELS : model) * TOY_LOCALS + one_in(d, 3));
}

static uint8_t draw_value(drawing *d, uint32_t slot) {
  return (uint8_t)below(d, d->toy->types[slot] == FLAG ? 2 : TOY_VALUES);
}

static toy_term draw_term(drawing *d, uint32_t model) {
  toy_term term = {.slot = draw_slot(d, model)};
  term.value = draw_value(d, term.slot);
  term.test = d->toy->types[term.slot] == FLAG ? EQUAL : EQUAL + below(d, 4);
  return term;
}

static toy_action draw_action(drawing *d, uint32_t model) {
  const toy_type *types = d->toy->types;
  uint8_t slot = draw_slot(d, model), other = draw_slot(d, model);
  if (types[slot] != TALLY && types[slot] == types[other] && slot != other && one_in(d, 2))
    return (toy_action){COPY, slot, other};
  if (one_in(d, types[slot] == FLAG ? 4 : 3) == (types[slot] == FLAG))
    return (toy_action){RAISE, slot, 0};
  return (toy_action){SET, slot, draw_value(d, slot)};
}

static void draw_scripts(drawing *d) {
  toy *t = d->toy;
  for (uint32_t slot = 0; slot < TOY_SLOTS; slot++) {
    t->types[slot] = one_in(d, 2) ? FLAG : d->features & WITH_TALLIES ? TALLY : DIAL;
    t->first_values[slot] = one_in(d, 4) ? draw_value(d, slot) : 0;
  }
  for (toy_element *e = t->elements; e < t->elements + t->element_count; e++) {
    if (e->is_edge ? one_in(d, 2) : d->features & WITH_VERTEX_ACTIONS && one_in(d, 3)) {
      e->actions[0] = draw_action(d, e->model);
      if (one_in(d, 3)) e->actions[1] = draw_action(d, e->model);
    }
    if (!e->is_edge || !one_in(d, e->source == GW_NONE ? 12 : 4)) continue;
    e->guard[0] = draw_term(d, e->model);
    if (!one_in(d, 3)) continue;
    e->guard[1] = draw_term(d, e->model);
    e->either = one_in(d, 2);
  }
}

typedef enum { EDGES, VERTICES, DEPENDENT_EDGES, REQUIRED } coverage_kind;

static toy_condition *coverage(drawing *d, uint32_t model, coverage_kind kind, uint32_t number) {
  static const char *const names[] = {"edge", "vertex", "dependency_edge", "requirement"};
  toy_condition *leaf = GW_NEW(d->arena, toy_condition, 1);
  toy_set with_requirement[REQUIREMENTS + 1] = {0};
  for (uint32_t i = 0; i < d->toy->element_count; i++) {
    const toy_element *e = &d->toy->elements[i];
    if (e->model != model) continue;
    if (kind == REQUIRED)
      with_requirement[e->requirement] |= toy_bit(i);
    else if (e->is_edge == (kind != VERTICES) &&
             (kind != DEPENDENT_EDGES || e->dependency >= number))
      GW_PUSH(d->arena, &leaf->marks, toy_bit(i));
  }
  for (uint32_t r = 1; r <= REQUIREMENTS; r++)
    if (with_requirement[r]) GW_PUSH(d->arena, &leaf->marks, with_requirement[r]);
  while (100 * leaf->needed < (kind == DEPENDENT_EDGES ? 100 : number) * leaf->marks.count)
    leaf->needed++;
  leaf->text = gw_format(d->arena, "%s_coverage(%u)", names[kind], number);
  return leaf;
}

/* A name means the model's own elements, or those of the others if it has none. */
static toy_condition *reached(drawing *d, uint32_t model, uint32_t target, bool by_state) {
  const toy_element *like = &d->toy->elements[target];
  by_state = by_state && like->shared_state;
  toy_set own = 0, all = 0;
  for (uint32_t i = 0; i < d->toy->element_count; i++) {
    const toy_element *e = &d->toy->elements[i];
    if (by_state ? e->shared_state != like->shared_state
                 : e->is_edge != like->is_edge || e->name != like->name)
      continue;
    all |= toy_bit(i);
    if (e->model == model) own |= toy_bit(i);
  }
  toy_condition *leaf = GW_NEW(d->arena, toy_condition, 1);
  GW_PUSH(d->arena, &leaf->marks, own ? own : all);
  leaf->needed = 1;
  leaf->names_edges = like->is_edge;
  leaf->text =
      by_state ? gw_format(d->arena, "reached_shared_state(S%u)", like->shared_state)
               : gw_format(d->arena, like->is_edge ? "reached_edge(e_%u)" : "reached_vertex(v_%u)",
                           like->name);
  return leaf;
}

static toy_condition *draw_condition(drawing *d, uint32_t model, uint32_t depth) {
  if (depth > 0 && one_in(d, 3)) {
    toy_condition *both = GW_NEW(d->arena, toy_condition, 1);
    both->left = draw_condition(d, model, depth - 1);
    both->right = draw_condition(d, model, depth - 1);
    both->either = one_in(d, 2);
    both->names_edges = both->left->names_edges || both->right->names_edges;
    both->text = gw_format(d->arena, "(%s %s %s)", both->left->text, both->either ? "or" : "and",
                           both->right->text);
    return both;
  }
  uint32_t number = one_in(d, 2) ? 100 : below(d, 101), target = below(d, d->toy->element_count);
  if (!one_in(d, 3)) return coverage(d, model, below(d, REQUIRED + 1), number);
  return reached(d, model, target, one_in(d, 2));
}

const toy *toy_draw(gw_arena *arena, uint64_t seed, unsigned features, toy_aim aim) {
  toy *t = GW_NEW(arena, toy, 1);
  drawing d = {arena, t, gw_mix(seed), features};
  t->model_count = features & WITH_SHARED_STATES ? 2 + one_in(&d, 3) : 1;
  for (uint32_t m = 0; m < t->model_count; m++) draw_model(&d, m);
  if (features & WITH_GUARDS) draw_scripts(&d);
  uint32_t target = below(&d, t->element_count);
  bool by_state = one_in(&d, 4);
  for (uint32_t m = 0; m < t->model_count; m++)
    t->conditions[m] = aim == ALL_EDGES    ? coverage(&d, m, EDGES, 100)
                       : aim == ONE_TARGET ? reached(&d, m, target, by_state)
                                           : draw_condition(&d, m, 2);
  return t;
}
