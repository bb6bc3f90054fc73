/* Between arguments and their classes. classes.c finds the classes. */
#include <inttypes.h>

#include "engine/criteria/arguments/classes.h"
#include "engine/graph/groups.h"

gw_prober *gw_guard_prober_new(gw_arena *arena, const gw_graph *graph, uint32_t edge,
                               const gw_value *slots, gw_machine *machine) {
  const gw_signature *signature = graph->elements[edge].signature;
  gw_value_set *sets = GW_NEW(arena, gw_value_set, signature->count);
  gw_error ignored;
  for (uint32_t i = 0; i < signature->count; i++)
    gw_value_set_at(machine, signature, i, NULL, &sets[i], &ignored);
  gw_prober *prober = GW_NEW(arena, gw_prober, 1);
  prober->stepper = gw_stepper_on_copy(arena, graph, machine, (gw_state){.slots = slots});
  machine->work += sizeof(gw_value) * gw_program_slot_count(graph->program) / 2 + sizeof *prober;
  prober->base = slots;
  prober->edge = edge;
  prober->sets = sets;
  return prober;
}

bool gw_is_constrained(const gw_graph_element *edge, uint32_t parameter) {
  const gw_graph_parameter *it = &edge->signature->items[parameter];
  GW_EACH (slot, edge->guard ? gw_script_describe(edge->guard)->reads : (gw_indexes){0})
    if (slot == it->slot) return true;
  return it->list;
}

/* The index of the class's comparison among those of a probe, or GW_NONE. */
static uint32_t comparison_in(const gw_class *class, const gw_probed *probe) {
  uint32_t earlier = 0;
  for (uint32_t i = 0; i < probe->comparisons.count; i++)
    if (probe->comparisons.items[i].site == class->site && earlier++ == class->occurrence) return i;
  return GW_NONE;
}

/* Of the gap between the two sides of the class's comparison. False if it is not made. */
static bool read_sign(gw_prober *prober, const gw_class *class, const gw_value *arguments,
                      int *sign) {
  gw_probed probe = gw_probe_arguments(prober, arguments, false);
  uint32_t index = comparison_in(class, &probe);
  double gap;
  if (index == GW_NONE || !gw_comparison_gap(&probe.comparisons.items[index], &gap)) return false;
  *sign = (gap > 0) - (gap < 0);
  return true;
}

/* NULL if the point is out of range. */
static const gw_value *with_point(gw_prober *prober, const gw_value *arguments, uint32_t parameter,
                                  int64_t point) {
  const gw_value_set *set = &prober->sets[parameter];
  if (point < set->low || point > set->high) return NULL;
  return gw_with_argument(
      prober, arguments, parameter,
      gw_value_at_point(prober->stepper.machine->heap, set, point, arguments[parameter]));
}

static bool is_at_boundary(gw_prober *prober, const gw_class *class, const gw_value *arguments,
                           uint32_t parameter) {
  int own, next;
  if (!read_sign(prober, class, arguments, &own)) return false;
  if (!own || !class->side) return !own && !class->side;
  int64_t point = gw_point_of(&prober->sets[parameter], arguments[parameter]);
  const gw_value *beside = with_point(prober, arguments, parameter, point + class->side);
  return beside && read_sign(prober, class, beside, &next) && next != own;
}

bool gw_class_has(const gw_class *class, const gw_signature *signature, const gw_value *arguments,
                  uint32_t parameter, gw_prober *prober) {
  if (class->kind == GW_CLASS_OF_VALUE) return gw_value_same(class->value, arguments[parameter]);
  if (class->kind == GW_CLASS_OF_BOUNDARY)
    return is_at_boundary(prober, class, arguments, parameter);
  gw_value_set set;
  gw_error ignored;
  gw_value_set_at(NULL, signature, parameter, NULL, &set, &ignored);
  return gw_point_of(&set, arguments[parameter]) == class->point;
}

static const gw_value *move_to_boundary(gw_prober *prober, const gw_class *class,
                                        const gw_value *arguments, uint32_t parameter) {
  if (is_at_boundary(prober, class, arguments, parameter)) return arguments;
  gw_probed probe = gw_probe_arguments(prober, arguments, false);
  uint32_t index = comparison_in(class, &probe);
  if (index == GW_NONE) return NULL;
  probe.comparisons.count = probe.first_of_chain = index + 1;
  gw_boundaries found = gw_find_boundaries(prober, &probe, index, parameter);
  for (int step = -1; found.count && step <= 1; step++) {
    const gw_value *near = with_point(prober, arguments, parameter, found.items[0].point + step);
    if (near && is_at_boundary(prober, class, near, parameter)) return near;
  }
  return NULL;
}

const gw_value *gw_arguments_in(gw_prober *prober, const gw_class *const *classes) {
  uint32_t count = prober->stepper.graph->elements[prober->edge].signature->count, moved = 0;
  gw_value *members = GW_NEW(prober->stepper.machine->heap, gw_value, count);
  for (uint32_t i = 0; i < count; i++) members[i] = classes[i]->value;
  const gw_value *arguments = members;
  for (uint32_t i = 0; arguments && i < count; i++) {
    if (classes[i]->kind != GW_CLASS_OF_BOUNDARY) continue;
    arguments = move_to_boundary(prober, classes[i], arguments, i);
    moved++;
  }
  /* Moving one argument may have moved the boundary of another. */
  for (uint32_t i = 0; arguments && moved > 1 && i < count; i++)
    if (classes[i]->kind == GW_CLASS_OF_BOUNDARY &&
        !is_at_boundary(prober, classes[i], arguments, i))
      return NULL;
  return arguments;
}

void gw_class_describe(const gw_class *class, const gw_graph_parameter *parameter, gw_text *out) {
  static const char *const places[] = {"just above", "on", "just below"};
  gw_text_add(out, parameter->written.name);
  if (class->kind == GW_CLASS_OF_BOUNDARY) {
    gw_text_add_format(out, " %s its boundary %u", places[class->side + 1], class->number);
  } else if (class->kind == GW_CLASS_OF_POINT && parameter->written.domain == GW_STRING_DOMAIN) {
    gw_text_add_format(out, " of length %" PRId64, class->point);
  } else {
    gw_text_add(out, " = ");
    gw_value_print_json(out, class->value);
  }
}
