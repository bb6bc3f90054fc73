/* Live variables: atomic changes through an undo list, and a copying collector for their objects.
 * Both cost in proportion to what the scripts touch and allocate. */
#include <stdlib.h>
#include <string.h>

#include "script/live_data.h"

static void before_store(gw_watcher *watcher, uint32_t slot) {
  gw_data *data = (gw_data *)watcher;
  if (data->states.items[slot].touched) return;
  data->states.items[slot].touched = true;
  GW_PUSH(&data->arena, &data->undo, (gw_undo){slot, data->slots.items[slot]});
}

void gw_data_store(gw_data *data, uint32_t slot, gw_value value) {
  before_store(&data->watcher, slot);
  data->slots.items[slot] = value;
}

void gw_data_resize(gw_data *data, uint32_t count) {
  while (data->slots.count < count) {
    GW_PUSH(&data->arena, &data->slots, gw_unset());
    GW_PUSH(&data->arena, &data->states, (gw_slot_state){0});
  }
  data->slots.count = data->states.count = count;
}

gw_data *gw_data_new(const gw_program *program) {
  gw_data *data = calloc(1, sizeof *data);
  if (!data) gw_out_of_memory();
  data->watcher.before_store = before_store;
  data->program = program;
  gw_data_clear(data);
  return data;
}

void gw_data_clear(gw_data *data) {
  gw_arena_free(&data->arena);
  gw_arena_free(&data->heap);
  const gw_program *program = data->program;
  *data = (gw_data){.watcher = data->watcher, .program = program, .version = data->version};
  data->scope = gw_scope_new(&data->arena, &program->scope);
  data->chains = GW_NEW(&data->arena, gw_variable_chain, (size_t)program->model_count + 1);
  for (uint32_t i = 0; i <= program->model_count; i++) data->chains[i].first = GW_NONE;
  uint32_t count = program->slots.count;
  data->slots.items = GW_NEW(&data->arena, gw_value, count);
  data->states.items = GW_NEW(&data->arena, gw_slot_state, count);
  data->slots.count = data->states.count = count;
}

void gw_data_free(gw_data *data) {
  if (!data) return;
  gw_arena_free(&data->arena);
  gw_arena_free(&data->heap);
  free(data);
}

const gw_value *gw_data_slots(const gw_data *data) { return data->slots.items; }
uint64_t gw_data_version(const gw_data *data) { return data->version; }

/* The slack is large enough that one append, which may copy with room to spare, cannot use it up.
 */
static void collect_garbage(gw_data *data) {
  enum { GROWTH = 4, SLACK = 8 * 1024 };
  if (data->heap.used <= data->collect_at) return;
  gw_arena old = data->heap;
  data->heap = (gw_arena){0};
  for (uint32_t i = 0; i < data->created.count; i++) {
    gw_value *value = &data->slots.items[data->created.items[i]];
    *value = gw_value_copy(&data->heap, *value);
  }
  for (uint32_t i = 0; i < data->program->parameters.count; i++) {
    gw_value *value = &data->slots.items[data->program->parameters.items[i]];
    *value = gw_value_copy(&data->heap, *value);
  }
  gw_arena_free(&old);
  data->collect_at = GROWTH * data->heap.used + data->created.count * sizeof(gw_value) + SLACK;
}

static gw_variable_chain *chain_of(const gw_data *data, uint32_t model) {
  return &data->chains[model == GW_NONE ? data->program->model_count : model];
}

static void create(gw_data *data, uint32_t slot) {
  gw_variable_chain *chain = chain_of(data, gw_scope_variable(&data->scope, slot)->scope);
  *(chain->first == GW_NONE ? &chain->first : &data->states.items[chain->last].next) = slot;
  chain->last = slot;
  data->states.items[slot] = (gw_slot_state){.next = GW_NONE, .exists = true};
  GW_PUSH(&data->arena, &data->created, slot);
}

uint64_t gw_variable_weight(const char *name) { return GW_ITEM_WEIGHT + strlen(name); }

static uint64_t weight_after_change(const gw_data *data, const gw_scope *names) {
  uint64_t weight = data->weight;
  for (uint32_t i = 0; i < data->undo.count; i++) {
    gw_undo undo = data->undo.items[i];
    weight += gw_weight(data->slots.items[undo.slot]) - gw_weight(undo.old);
    if (!data->states.items[undo.slot].exists)
      weight += gw_variable_weight(gw_scope_variable(names, undo.slot)->text);
  }
  return weight;
}

/* Gives the new names that were assigned lasting slots. Those that were only read get none. */
static void adopt_names(gw_data *data, const gw_scope *names) {
  uint32_t first = gw_scope_slot_count(&data->scope), count = data->slots.count;
  if (count == first) return;
  gw_arena scratch = {0};
  gw_value *values = gw_copy(&scratch, data->slots.items + first, (count - first) * sizeof *values);
  for (uint32_t i = 0; i < data->undo.count; i++) {
    uint32_t *slot = &data->undo.items[i].slot, temporary = *slot;
    if (temporary < first) continue;
    const gw_table_key *name = gw_scope_variable(names, temporary);
    *slot = gw_scope_add(&data->scope, name->scope, name->text);
    data->slots.items[*slot] = values[temporary - first];
  }
  gw_arena_free(&scratch);
}

static void commit(gw_data *data, gw_arena *arena, gw_data_effect *effect) {
  bool changed = false;
  for (uint32_t i = 0; i < data->undo.count; i++) {
    gw_undo undo = data->undo.items[i];
    bool differs = !gw_value_same(data->slots.items[undo.slot], undo.old);
    if (differs && effect && undo.slot < data->program->slots.count)
      GW_PUSH(arena, &effect->changed, undo.slot);
    changed |= differs || !data->states.items[undo.slot].exists;
    if (!data->states.items[undo.slot].exists) create(data, undo.slot);
  }
  data->version += changed;
}

static bool sets_no_parameter(const gw_data *data, gw_error *err) {
  for (uint32_t i = 0; i < data->undo.count && data->program->parameters.count; i++) {
    uint32_t slot = data->undo.items[i].slot;
    if (slot >= data->program->slots.count) continue;
    const gw_slot_facts *facts = &data->program->slots.items[slot].facts;
    if (facts->is_parameter)
      return gw_fail(err, GW_INVALID_DATA,
                     "'%s' is a parameter of an edge, not a variable, and the walk chooses its "
                     "value; to choose it yourself, give a path with arguments",
                     facts->name);
  }
  return true;
}

bool gw_data_finish(gw_data *data, bool done, const gw_scope *names, gw_arena *arena,
                    gw_data_effect *effect, gw_error *err) {
  done = done && sets_no_parameter(data, err);
  uint64_t weight = weight_after_change(data, names);
  if (done && weight > GW_MAX_DATA_WEIGHT)
    done = gw_fail(err, GW_INVALID_DATA,
                   "the variables would hold more than the limit of %d MiB; set some to null",
                   GW_MAX_DATA_WEIGHT / GW_MIB);
  for (uint32_t i = 0; i < data->undo.count; i++) {
    gw_undo undo = data->undo.items[i];
    data->states.items[undo.slot].touched = false;
    if (!done) data->slots.items[undo.slot] = undo.old;
  }
  if (done) {
    data->weight = weight;
    adopt_names(data, names);
    commit(data, arena, effect);
  }
  data->undo.count = 0;
  gw_data_resize(data, gw_scope_slot_count(&data->scope));
  collect_garbage(data);
  return done;
}

bool gw_data_execute(gw_data *data, const gw_chunk *chunk, const gw_patch *patch, size_t heap_limit,
                     gw_error *err) {
  gw_vm vm;
  gw_vm_start(&vm, &data->heap, &data->program->sharing, data->slots.items, err);
  vm.run.heap_limit = heap_limit;
  vm.slots.watcher = &data->watcher;
  vm.slots.count = data->slots.count;
  vm.slots.for_client = !chunk->summary;
  vm.patch = patch;
  bool done = gw_vm_act(&vm, chunk);
  gw_vm_end(&vm);
  return done;
}

bool gw_data_try(gw_data *data, gw_scripts actions, gw_error *err) {
  size_t heap_limit = data->heap.used + GW_MAX_ALLOCATION;
  for (uint32_t i = 0; i < actions.count; i++)
    if (!actions.items[i]->facts.left_to_client &&
        !gw_data_execute(data, actions.items[i]->chunks, actions.items[i]->patch, heap_limit, err))
      return false;
  return true;
}

bool gw_data_settle(gw_data *data, bool keep, gw_error *err) {
  return gw_data_finish(data, keep, &data->scope, NULL, NULL, err) || !keep;
}

bool gw_data_run(gw_data *data, gw_scripts actions, gw_error *err) {
  if (!actions.count) return true;
  bool done = gw_data_try(data, actions, err);
  return gw_data_settle(data, done, err) && done;
}

/* The copy is in the heap, where actions may keep it. The collector knows the parameters too. */
void gw_data_bind(gw_data *data, uint32_t slot, gw_value value) {
  data->slots.items[slot] = gw_value_copy(&data->heap, value);
}

uint32_t gw_data_first(const gw_data *data, uint32_t model) { return chain_of(data, model)->first; }
