#include "script/run/runtime.h"

#include <string.h>

#include "graphwalker/task.h"

bool gw_runtime_fail_absent(gw_runtime *run, uint32_t operand, gw_value value) {
  run->absent_operand = operand ? 2 : 1;
  run->absent_type = (uint8_t)value.type;
  return gw_run_fail(run, "a value is not set");
}

bool gw_runtime_meet_unset(gw_runtime *run, gw_value *left) {
  if (!run->in_guard) return gw_runtime_fail_unset(run, left->type != GW_UNSET);
  *left = gw_unset();
  return true;
}

bool gw_runtime_fail_memory(gw_runtime *run) {
  return gw_run_fail(run,
                     "the script passed the limit of %d MiB of memory; make fewer or "
                     "smaller strings, arrays and maps",
                     GW_MAX_ALLOCATION / GW_MIB);
}

bool gw_runtime_spend(gw_runtime *run, uint64_t work) {
  run->work += work;
  if (run->must_be_cheap && gw_runtime_is_costly(run))
    return gw_run_fail(run, "the scripts are too costly to search through; make them do less");
  if (run->work > GW_MAX_WORK)
    return gw_run_fail(run,
                       "the script passed the limit of %d instructions; look for a loop or a "
                       "recursion that does not end",
                       GW_MAX_WORK);
  if (gw_task_cancelled()) return gw_task_goes_on(run->err);
  return run->heap->used <= run->heap_limit || gw_runtime_fail_memory(run);
}

static bool may_make(gw_runtime *run, gw_type type, size_t count) {
  run->made += GW_ITEM_WEIGHT + count * gw_unit_size(type);
  return gw_runtime_spend(run, 0);
}

bool gw_runtime_new(gw_runtime *run, gw_type type, const void *units, size_t count,
                    gw_value *result) {
  if (!may_make(run, type, count)) return false;
  *result = gw_value_new(run->heap, type, units, count);
  uint64_t work = type != GW_STRING && type != GW_MAP ? count : gw_weight(*result) / GW_ITEM_WEIGHT;
  return gw_value_fits(*result, run->err) && gw_runtime_spend(run, work);
}

static const gw_object **exclusive_entry(gw_runtime *run, const gw_object *object) {
  for (int i = 0; i < GW_EXCLUSIVE_OBJECTS; i++)
    if (run->exclusive[i] == object) return &run->exclusive[i];
  return NULL;
}

/* A free entry, or else each one in turn. */
static const gw_object **new_exclusive_entry(gw_runtime *run) {
  const gw_object **entry = exclusive_entry(run, NULL);
  return entry ? entry : &run->exclusive[run->next_exclusive++ % GW_EXCLUSIVE_OBJECTS];
}

enum { MOVES_PER_WORK = 16 }; /* Moving units is much faster than looking at them. */

/* Units to put in the place of others. */
typedef struct {
  uint32_t at, removed, count;
  const void *units;
} edit;

/* The measures of `target` without the units that `change` removes. */
static gw_object measure_rest(gw_runtime *run, gw_value target, edit change) {
  gw_object rest = *target.object, gone = {.depth = 1};
  if (!change.removed) return rest;
  gw_object_measure(&gone, target.type, gw_items(target) + change.at, change.removed);
  rest.count -= gone.count;
  rest.weight -= gone.weight;
  if (gone.depth < rest.depth) return rest;
  rest.depth = 1;
  for (uint32_t i = 0; i < gw_count(target) && rest.depth < gone.depth; i++, run->work++) {
    uint32_t depth = gw_depth(gw_items(target)[i]) + 1;
    if (i - change.at >= change.removed && depth > rest.depth) rest.depth = depth;
  }
  return rest;
}

/* Writes the edited units of `target` to `buffer`, which may be its own. */
static void write_units(gw_buffer *buffer, gw_value target, edit change) {
  size_t size = gw_unit_size(target.type), rest = change.at + change.removed;
  const char *from = gw_bytes(target);
  char *to = (char *)buffer->units;
  if (to != from) memcpy(to, from, change.at * size);
  if (to != from || change.count != change.removed)
    memmove(to + (change.at + change.count) * size, from + rest * size,
            (gw_count(target) - rest) * size);
  if (change.count) memmove(to + change.at * size, change.units, change.count * size);
  buffer->used = gw_count(target) - change.removed + change.count;
}

static bool apply(gw_runtime *run, gw_value *target, edit change) {
  const gw_object *old = target->object;
  gw_object edited = measure_rest(run, *target, change);
  gw_object_measure(&edited, target->type, change.units, change.count);
  if (!gw_value_fits((gw_value){.type = target->type, .object = &edited}, run->err)) return false;

  const gw_object **entry = exclusive_entry(run, old);
  bool appends = change.at == old->count, has_room = edited.count <= old->buffer->capacity;
  bool may_be_copied = !entry && !(appends && old == run->last_edited);
  if (!may_make(run, target->type, may_be_copied ? edited.count : change.count)) return false;
  gw_object *result;
  if (has_room && entry) {
    result = (gw_object *)old;
  } else if (has_room && appends && old->buffer->used == old->count &&
             old->buffer->owner == run->heap) {
    result = gw_alloc(run->heap, sizeof *result);
  } else {
    uint32_t spare = edited.count > old->count ? old->count / 2 : 0;
    result = gw_object_new(run->heap, target->type, (size_t)edited.count + spare);
    edited.buffer = result->buffer;
  }
  write_units(edited.buffer, *target, change);

  uint32_t moved = !entry && !appends               ? old->count
                   : change.count != change.removed ? old->count - change.at
                                                    : 0;
  if (!entry && !appends) entry = new_exclusive_entry(run);
  if (entry) *entry = result;
  *result = edited;
  run->last_edited = target->object = result;
  size_t seen =
      ((size_t)change.count + change.removed + moved / MOVES_PER_WORK) * gw_unit_size(target->type);
  return gw_runtime_spend(run, seen / GW_ITEM_WEIGHT);
}

/* The commonest edit, `a[i] = n` on an object that has other holders, with the cost of apply. */
static bool replace_plain_value(gw_runtime *run, gw_value *target, uint32_t at, gw_value value) {
  uint32_t count = gw_count(*target);
  run->made += GW_ITEM_WEIGHT + count * sizeof value;
  gw_object *copy = gw_alloc(run->heap, sizeof *copy + sizeof(gw_buffer) + count * sizeof value);
  *copy = *target->object;
  copy->buffer = (gw_buffer *)(copy + 1);
  *copy->buffer = (gw_buffer){.owner = run->heap, .used = count, .capacity = count};
  memcpy(copy->buffer->units, gw_items(*target), count * sizeof value);
  copy->buffer->units[at] = value;
  *new_exclusive_entry(run) = run->last_edited = target->object = copy;
  return gw_runtime_spend(run, 2 + count / MOVES_PER_WORK);
}

static bool is_weightless(gw_value value) {
  return value.type >= GW_BOOLEAN && value.type <= GW_FLOAT;
}

bool gw_runtime_splice(gw_runtime *run, gw_value *target, uint32_t at, uint32_t removed,
                       const gw_value *units, uint32_t count) {
  if (removed == 1 && count == 1 && is_weightless(*units) && is_weightless(gw_items(*target)[at]) &&
      !exclusive_entry(run, target->object))
    return replace_plain_value(run, target, at, *units);
  return (!removed && !count) || apply(run, target, (edit){at, removed, count, units});
}

bool gw_runtime_append(gw_runtime *run, gw_value *target, const void *units, uint32_t count) {
  return !count || apply(run, target, (edit){gw_count(*target), 0, count, units});
}

bool gw_runtime_append_text(gw_runtime *run, gw_value *string, gw_value value) {
  if (value.type == GW_STRING)
    return gw_runtime_append(run, string, gw_bytes(value), gw_count(value));
  /* Finding the digits of a float costs about as much as this many instructions. */
  enum { FLOAT_WORK = 64 };
  uint64_t work = value.type == GW_FLOAT ? FLOAT_WORK : gw_weight(value);
  if (!gw_runtime_spend(run, work)) return false;
  gw_arena scratch = {0};
  gw_text text = {.arena = &scratch};
  gw_value_print_as(&text, value, run->javascript ? GW_JAVASCRIPT : GW_RHAI);
  bool appended = gw_runtime_append(run, string, text.bytes, (uint32_t)text.length);
  gw_arena_free(&scratch);
  return appended;
}
