#include "engine/criteria/faults/sight.h"

#include <string.h>

#include "engine/graph/domains.h"
#include "graphwalker/random.h"

/* Pairs of twins times their edges, over all rounds of refinement: a tenth of a second. */
enum { MOST_TWIN_WORK = 20 * 1000 * 1000 };

uint64_t gw_reading_of(gw_value value) {
  gw_values parts;
  double number;
  uint64_t digest = 0;
  if (gw_value_as_number(value, &number)) {
    digest = gw_value_hash(gw_value_of_number(GW_RHAI, number + 0.0)); /* The sum makes -0 a 0. */
  } else if (gw_value_items(value, &parts)) {
    for (uint32_t i = 0; i < parts.count; i++)
      digest = gw_mix(digest + gw_reading_of(parts.items[i]));
  } else if (gw_value_entries(value, &parts)) {
    for (uint32_t i = 0; i < parts.count; i += 2)
      digest += gw_mix(gw_reading_of(parts.items[i]) ^ gw_mix(gw_reading_of(parts.items[i + 1])));
    digest = ~digest;
  } else {
    digest = gw_value_hash(value.type <= GW_NULL ? (gw_value){0} : value);
  }
  return digest | 1;
}

gw_indexes gw_namesakes(const gw_sight *sight, uint32_t vertex, uint32_t edge) {
  gw_indexes all = gw_group(&sight->by_name, vertex);
  uint32_t name = sight->of[edge].name, first = 0, end = all.count;
  /* Twins mostly have the same edges, so the likeliest place is tried first. */
  uint32_t guess = sight->of[edge].rank;
  if (guess < end && sight->of[all.items[guess]].name == name &&
      (!guess || sight->of[all.items[guess - 1]].name != name))
    first = end = guess;
  while (first < end) {
    uint32_t middle = first + (end - first) / 2;
    if (sight->of[all.items[middle]].name < name)
      first = middle + 1;
    else
      end = middle;
  }
  while (end < all.count && sight->of[all.items[end]].name == name) end++;
  return (gw_indexes){all.items + first, end - first, 0};
}

/* Returns how many names there are. */
static uint32_t name_elements(gw_sight *sight, gw_arena *scratch) {
  const gw_graph *graph = sight->graph;
  gw_table names = {.arena = scratch};
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *element = &graph->elements[i];
    sight->of[i].name = gw_table_add(&names, 2 * element->model + (element->kind == GW_EDGE),
                                     element->written->name ? element->written->name : "");
  }
  return names.keys.count;
}

static void rank_members(gw_sight *sight, const gw_groups *groups, uint32_t group_count) {
  for (uint32_t group = 0; group < group_count; group++) {
    uint32_t rank = 0;
    GW_EACH (member, gw_group(groups, group)) sight->of[member].rank = rank++;
  }
}

static void group_by_name(gw_sight *sight, uint32_t name_count, gw_arena *arena,
                          gw_arena *scratch) {
  const gw_graph *graph = sight->graph;
  gw_pairs vertices = {0}, edges = {0}, sorted = {0};
  for (uint32_t i = 0; i < graph->element_count; i++) {
    gw_pair pair = {sight->of[i].name, i};
    if (graph->elements[i].source != GW_NONE && graph->elements[i].kind == GW_EDGE)
      GW_PUSH(scratch, &edges, pair);
    if (graph->elements[i].kind == GW_VERTEX && gw_walkable(sight->subgraph, i))
      GW_PUSH(scratch, &vertices, pair);
  }
  gw_groups namesakes = gw_groups_of(scratch, name_count, edges);
  GW_EACH (edge, ((gw_indexes){namesakes.items, edges.count, 0}))
    GW_PUSH(scratch, &sorted, (gw_pair){graph->elements[edge].source, edge});
  sight->by_name = gw_groups_of(arena, graph->element_count, sorted);
  sight->twins = gw_groups_of(arena, name_count, vertices);
  rank_members(sight, &sight->by_name, graph->element_count);
  rank_members(sight, &sight->twins, name_count);
}

static uint64_t bits_of(gw_indexes slots) {
  uint64_t bits = 0;
  GW_EACH (slot, slots) bits |= gw_slot_bit(slot);
  return bits;
}

static uint64_t touched_by(const gw_script *script) {
  if (!script) return 0;
  return bits_of(gw_script_describe(script)->reads) | bits_of(gw_script_describe(script)->writes);
}

static void describe_scripts(const gw_graph_element *element, gw_appearance *appearance,
                             gw_machine *machine, const gw_value *unset) {
  appearance->touches = touched_by(element->guard) | touched_by(element->expect) |
                        (element->signature ? bits_of(element->signature->list_reads) : 0);
  for (uint32_t i = 0; i < element->actions.count; i++)
    appearance->touches |= touched_by(element->actions.items[i]);
  appearance->is_plain = !appearance->touches && !element->guard && !element->signature;
  if (!appearance->is_plain || !element->expect) return;
  gw_value value;
  gw_error ignored;
  appearance->is_plain = gw_expression_value(machine, element->expect, unset, &value, &ignored);
  if (appearance->is_plain) appearance->reading = gw_reading_of(value);
}

static void describe_elements(gw_sight *sight, gw_arena *arena, gw_arena *scratch) {
  const gw_graph *graph = sight->graph;
  uint32_t slot_count = gw_program_slot_count(graph->program);
  bool *is_visible = gw_copy(scratch, sight->subgraph->relevant, slot_count * sizeof(bool));
  const gw_value *unset = GW_NEW(scratch, gw_value, slot_count);
  gw_machine machine = {.heap = scratch, .rationed = true};
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *element = &graph->elements[i];
    describe_scripts(element, &sight->of[i], &machine, unset);
    if (element->kind == GW_EDGE) sight->of[i].is_plain &= sight->of[element->target].is_plain;
    if (element->expect)
      gw_slice_add(graph->program, gw_script_describe(element->expect)->reads, is_visible, scratch);
  }
  for (uint32_t slot = 0; slot < slot_count; slot++)
    if (is_visible[slot] && gw_slot_describe(graph->program, slot)->set_by_action)
      GW_PUSH(arena, &sight->visible, slot);
}

static bool look_alike(const gw_sight *sight, uint32_t a, uint32_t b) {
  return sight->of[a].name == sight->of[b].name &&
         !gw_readings_differ(sight->of[a].reading, sight->of[b].reading);
}

/* The distance of two twins if they part at `edge` of the right one, by those known so far. */
static uint32_t distance_by(const gw_sight *sight, uint32_t edge, uint32_t wrong) {
  const gw_graph_element *elements = sight->graph->elements;
  gw_indexes others = gw_namesakes(sight, wrong, edge);
  if (!others.count) return 1;
  uint32_t other = others.items[0];
  if (!look_alike(sight, elements[edge].target, elements[other].target) ||
      !look_alike(sight, edge, other))
    return 1;
  if (!gw_walkable(sight->subgraph, elements[other].target)) return GW_FAR_APART;
  uint32_t onward = gw_twin_distance(sight, elements[edge].target, elements[other].target);
  if (onward != GW_ALIKE) return onward + 1;
  /* Where only one has an `expect`, they look alike, but each may look unlike a third. */
  bool is_certain =
      others.count == 1 && sight->of[edge].is_plain && sight->of[other].is_plain &&
      sight->of[edge].reading == sight->of[other].reading &&
      sight->of[elements[edge].target].reading == sight->of[elements[other].target].reading;
  return is_certain ? GW_ALIKE : GW_FAR_APART;
}

static uint32_t distance_of(const gw_sight *sight, uint32_t right, uint32_t wrong) {
  const gw_graph_element *elements = sight->graph->elements;
  gw_indexes edges = gw_group(&sight->by_name, right);
  bool is_certain = edges.count == gw_group(&sight->by_name, wrong).count &&
                    elements[right].shared_state == elements[wrong].shared_state;
  uint32_t least = is_certain ? GW_NONE : GW_FAR_APART;
  GW_EACH (edge, edges) {
    uint32_t distance = gw_walkable(sight->subgraph, edge) ? distance_by(sight, edge, wrong) : 0;
    if (distance != GW_ALIKE && distance < least) least = distance;
  }
  return least == GW_NONE ? GW_ALIKE : least < GW_FAR_APART ? least : GW_FAR_APART;
}

/* One round over a square. With `gives_up`, pairs that are still alike may not really be. */
static bool refine(gw_sight *sight, uint32_t name, bool gives_up, uint64_t *work) {
  gw_indexes twins = gw_group(&sight->twins, name);
  uint8_t *cell = sight->distances[name];
  bool changed = false;
  GW_EACH (right, twins)
    GW_EACH (wrong, twins) {
      uint8_t *known = cell++;
      if (right == wrong || *known == 1) continue;
      uint32_t distance = gives_up ? GW_FAR_APART : distance_of(sight, right, wrong);
      *work += 1 + gw_group(&sight->by_name, right).count;
      if (distance == GW_ALIKE || (*known != GW_ALIKE && *known <= distance)) continue;
      *known = (uint8_t)distance;
      changed = true;
    }
  return changed;
}

static void measure_twins(gw_sight *sight, uint32_t name_count, gw_arena *arena) {
  gw_indexes measured = {0};
  uint64_t work = 0;
  sight->distances = GW_NEW(arena, uint8_t *, name_count);
  for (uint32_t name = 0; name < name_count; name++) {
    gw_indexes twins = gw_group(&sight->twins, name);
    uint64_t round = 0;
    sight->has_twins |= twins.count > 1;
    GW_EACH (twin, twins)
      round += (uint64_t)twins.count * (1 + gw_group(&sight->by_name, twin).count);
    if (twins.count < 2 || work + round > MOST_TWIN_WORK / 4) continue;
    work += round;
    sight->distances[name] = GW_NEW(arena, uint8_t, (size_t)twins.count * twins.count);
    GW_PUSH(arena, &measured, name);
  }
  for (bool changed = true, gives_up = false; changed && !gives_up;) {
    changed = false;
    gives_up = work > MOST_TWIN_WORK;
    GW_EACH (name, measured) changed |= refine(sight, name, gives_up, &work);
  }
}

gw_sight gw_sight_of(gw_arena *arena, const gw_subgraph *subgraph) {
  gw_sight sight = {.subgraph = subgraph,
                    .graph = subgraph->graph,
                    .of = GW_NEW(arena, gw_appearance, subgraph->graph->element_count)};
  gw_arena scratch = {0};
  uint32_t name_count = name_elements(&sight, &scratch);
  group_by_name(&sight, name_count, arena, &scratch);
  describe_elements(&sight, arena, &scratch);
  measure_twins(&sight, name_count, arena);
  gw_arena_free(&scratch);
  return sight;
}
