/* What a step does, and when a run is done. */
#include <string.h>

#include "toy.h"

toy_state toy_first_state(const toy *t) {
  toy_state state = {.at = GW_NONE};
  memcpy(state.values, t->first_values, sizeof state.values);
  return state;
}

static bool holds(toy_term term, const uint8_t *values) {
  switch (term.test) {
    case EQUAL:
      return values[term.slot] == term.value;
    case UNEQUAL:
      return values[term.slot] != term.value;
    case BELOW:
      return values[term.slot] < term.value;
    case AT_LEAST:
      return values[term.slot] >= term.value;
    default:
      return true;
  }
}

bool toy_is_open(const toy *t, toy_state state, uint32_t element) {
  const toy_element *e = &t->elements[element];
  bool first = holds(e->guard[0], state.values), second = holds(e->guard[1], state.values);
  return e->either ? first || second : first && second;
}

bool toy_are_linked(const toy *t, uint32_t vertex, uint32_t other) {
  const toy_element *a = &t->elements[vertex], *b = &t->elements[other];
  return a->shared_state && a->shared_state == b->shared_state && a->model != b->model;
}

static uint8_t raised(toy_type type, uint8_t value) {
  if (type == FLAG) return !value;
  return type == DIAL ? (value + 1) % TOY_VALUES : value + (value < TOY_VALUES);
}

toy_state toy_enter(const toy *t, toy_state state, uint32_t element) {
  for (size_t i = 0; i < GW_COUNT(t->elements->actions); i++) {
    toy_action action = t->elements[element].actions[i];
    uint8_t *value = &state.values[action.slot];
    if (action.verb == SET) *value = action.operand;
    if (action.verb == RAISE) *value = raised(t->types[action.slot], *value);
    if (action.verb == COPY) *value = state.values[action.operand];
  }
  state.at = element;
  state.visited |= toy_bit(element);
  return state;
}

bool toy_is_met(const toy_condition *condition, toy_set visited) {
  if (condition->left) {
    bool left = toy_is_met(condition->left, visited);
    return left == condition->either ? left : toy_is_met(condition->right, visited);
  }
  uint32_t count = 0;
  for (uint32_t i = 0; i < condition->marks.count; i++)
    count += (condition->marks.items[i] & visited) != 0;
  return count >= condition->needed;
}

bool toy_is_done(const toy *t, toy_set visited) {
  for (uint32_t m = 0; m < t->model_count; m++)
    if (!toy_is_met(t->conditions[m], visited)) return false;
  return true;
}

static toy_set needed_by(const toy_condition *condition, toy_set visited) {
  if (toy_is_met(condition, visited)) return 0;
  if (condition->left)
    return needed_by(condition->left, visited) | needed_by(condition->right, visited);
  toy_set needed = 0;
  for (uint32_t i = 0; i < condition->marks.count; i++)
    if (!(condition->marks.items[i] & visited)) needed |= condition->marks.items[i];
  return needed;
}

toy_set toy_needed(const toy *t, toy_set visited) {
  toy_set needed = 0;
  for (uint32_t m = 0; m < t->model_count; m++) needed |= needed_by(t->conditions[m], visited);
  return needed;
}
