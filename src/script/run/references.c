#include "script/run/references.h"

#include <math.h>
#include <string.h>

enum {
  MOST_UNITS = GW_MAX_WEIGHT / GW_ITEM_WEIGHT,
  /* An index pays once a collection has this many units, and has been searched this often. */
  INDEXED_UNITS = 32,
  INDEXED_SEARCHES = 4,
  /* Units that are moved, or compared with a key, in the time of one instruction. */
  MOVES_PER_WORK = 16,
  COMPARISONS_PER_WORK = 2,
};

gw_js_references *gw_run_references(gw_runtime *run) {
  if (run->references) return run->references;
  gw_arena arena = {.next = run->room, .end = run->room + sizeof run->room};
  run->references = GW_NEW(&arena, gw_js_references, 1);
  run->references->arena = arena;
  return run->references;
}

void gw_run_free_references(gw_runtime *run) {
  gw_arena arena = run->references->arena;
  run->references = NULL;
  gw_arena_free(&arena);
}

bool gw_run_may_nest(gw_runtime *run, uint32_t depth) {
  return depth < GW_MAX_DEPTH ||
         gw_run_fail(run,
                     "arrays and objects would nest deeper than the limit of %d, or hold "
                     "themselves; flatten the value, or keep an id in the place of the object",
                     GW_MAX_DEPTH);
}

static bool spend(gw_runtime *run, uint64_t work) {
  if (gw_run_scratch(run)->used > GW_MAX_ALLOCATION) return gw_runtime_fail_memory(run);
  return gw_runtime_spend(run, work);
}

/* It borrows the buffer of `like`. */
static gw_value borrowing(gw_runtime *run, gw_value like) {
  gw_js_reference *made = GW_NEW(gw_run_scratch(run), gw_js_reference, 1);
  made->object =
      (gw_object){.buffer = like.object->buffer, .count = gw_count(like), .traits = GW_MUTABLE};
  return (gw_value){.type = like.type, .object = &made->object};
}

static void take_buffer(gw_runtime *run, gw_js_reference *reference, uint32_t capacity) {
  gw_buffer *buffer = gw_alloc(gw_run_scratch(run), sizeof *buffer + capacity * sizeof(gw_value));
  *buffer = (gw_buffer){.capacity = capacity};
  memcpy(buffer->units, reference->object.buffer->units,
         reference->object.count * sizeof(gw_value));
  reference->object.buffer = buffer;
  reference->owns_buffer = true;
}

static uint32_t key_width(gw_value whole) { return gw_has_keys(whole) ? 2 : 1; }

/* References of a type share one hash, since no result or count of work may depend on an address.
 */
static uint64_t hash_key(gw_value key) {
  if (gw_is_collection(key)) return key.type;
  return gw_value_hash(gw_is_number(key) ? gw_float(gw_real(key) + 0.0) : key);
}

static void index_key(gw_js_reference *reference, uint32_t at) {
  uint32_t mask = reference->index_size - 1;
  uint32_t bucket = (uint32_t)hash_key(reference->object.buffer->units[at]) & mask;
  while (reference->index[bucket]) bucket = (bucket + 1) & mask;
  reference->index[bucket] = at + 1;
}

/* An index is kept while keys are only added at the end, or values replaced. */
static void update_index(gw_value target, uint32_t at, uint32_t removed, uint32_t count) {
  gw_js_reference *reference = gw_reference_of(target);
  if (removed == 1 && count == 1 && at % key_width(target)) return;
  bool appended = !removed && count == key_width(target) && at + count == gw_count(target);
  if (appended && !reference->index) return;
  if (appended && 2 * gw_count(target) <= reference->index_size &&
      !gw_is_collection(gw_items(target)[at])) {
    index_key(reference, at);
    return;
  }
  reference->index = NULL;
  reference->searches = 0;
}

static bool change(gw_runtime *run, gw_value target, uint32_t at, uint32_t removed,
                   const gw_value *units, uint32_t count) {
  gw_js_reference *reference = gw_reference_of(target);
  uint32_t old = gw_count(target), after = old - at - removed;
  uint64_t wanted = (uint64_t)old - removed + count;
  if (wanted > MOST_UNITS)
    return gw_value_fits(
        (gw_value){.type = target.type, .object = &(gw_object){.weight = wanted * GW_ITEM_WEIGHT}},
        run->err);
  if (!reference->owns_buffer || wanted > reference->object.buffer->capacity)
    take_buffer(run, reference, wanted > old ? (uint32_t)wanted + old / 2 : old);
  gw_value *items = reference->object.buffer->units;
  if (count != removed) memmove(items + at + count, items + at + removed, after * sizeof *items);
  for (uint32_t i = 0; i < count; i++) items[at + i] = units ? units[i] : gw_unset();
  reference->object.count = (uint32_t)wanted;
  return spend(run, count + (count != removed ? after / MOVES_PER_WORK : 0));
}

bool gw_reference_new(gw_runtime *run, gw_type type, const gw_value *units, uint32_t count,
                      gw_value *result) {
  gw_value made = borrowing(run, gw_value_empty(type));
  if (count ? !change(run, made, 0, 0, units, count) : !spend(run, 1)) return false;
  *result = made;
  return true;
}

bool gw_reference_splice(gw_runtime *run, gw_value *target, uint32_t at, uint32_t removed,
                         const gw_value *units, uint32_t count) {
  if (!removed && !count) return true;
  if (!gw_is_reference(*target)) {
    gw_value holes = gw_value_empty(GW_ARRAY);
    if (!units && count && !gw_reference_new(run, GW_ARRAY, NULL, count, &holes)) return false;
    return gw_runtime_splice(run, target, at, removed, units ? units : gw_items(holes), count);
  }
  if (!change(run, *target, at, removed, units, count)) return false;
  gw_js_reference *reference = gw_reference_of(*target);
  reference->origin = NULL;
  reference->edited = run->references->any_edit = true;
  reference->additions += count > removed;
  if (target->type != GW_ARRAY) update_index(*target, at, removed, count);
  return true;
}

/* Collections are left out: as keys they are searched one by one. */
static const uint32_t *index_of(gw_runtime *run, gw_value whole) {
  gw_js_reference *reference = gw_reference_of(whole);
  if (reference->index) return reference->index;
  uint32_t size = INDEXED_UNITS;
  while (size < 4 * gw_count(whole)) size *= 2;
  const uint32_t *index = reference->index = GW_NEW(gw_run_scratch(run), uint32_t, size);
  reference->index_size = size;
  for (uint32_t at = 0; at < gw_count(whole); at += key_width(whole)) {
    if (gw_is_collection(gw_items(whole)[at])) continue;
    index_key(reference, at);
    run->work += 1 + gw_weight(gw_items(whole)[at]) / GW_ITEM_WEIGHT;
  }
  return index;
}

static bool find_by_index(gw_runtime *run, gw_value whole, gw_value key, uint32_t *at) {
  const uint32_t *index = index_of(run, whole);
  uint32_t mask = gw_reference_of(whole)->index_size - 1, bucket = (uint32_t)hash_key(key) & mask,
           tried = 0;
  for (; index[bucket] && !gw_same_key(gw_items(whole)[index[bucket] - 1], key); tried++)
    bucket = (bucket + 1) & mask;
  *at = index[bucket] - 1;
  return spend(run, tried + gw_weight(key) / GW_ITEM_WEIGHT);
}

bool gw_reference_find(gw_runtime *run, gw_value whole, gw_value key, uint32_t *at) {
  uint32_t count = gw_count(whole), width = key_width(whole), unit = 0;
  if (count >= INDEXED_UNITS && gw_is_reference(whole) && !gw_is_collection(key) &&
      ++gw_reference_of(whole)->searches > INDEXED_SEARCHES)
    return find_by_index(run, whole, key, at);
  while (unit < count && !gw_same_key(gw_items(whole)[unit], key)) unit += width;
  *at = unit < count ? unit : GW_NONE;
  uint64_t compared =
      (uint64_t)(unit >> (width - 1)) * (1 + (key.type == GW_STRING ? gw_count(key) / 256 : 0));
  return compared < COMPARISONS_PER_WORK || gw_runtime_spend(run, compared / COMPARISONS_PER_WORK);
}

static gw_value *shared_object(gw_js_references *all, uint32_t group, uint32_t identity) {
  uint32_t i = 0;
  while (i < all->shared.count && all->shared.items[i].group != group) i++;
  if (i == all->shared.count)
    GW_PUSH(&all->arena, &all->shared, (gw_shared_objects){.group = group});
  gw_values *known = &all->shared.items[i].by_identity;
  while (known->count <= identity) GW_PUSH(&all->arena, known, gw_unset());
  return &known->items[identity];
}

bool gw_thaw(gw_runtime *run, uint32_t group, gw_value *value) {
  gw_value frozen = *value, *known = NULL;
  if (!gw_is_frozen(frozen)) return true;
  if (frozen.object->identity)
    known = shared_object(gw_run_references(run), group, frozen.object->identity);
  if (known && known->type != GW_UNSET) {
    *value = *known;
    return true;
  }
  if (frozen.type == GW_MAP) frozen = gw_record_new(run->heap, gw_items(frozen), gw_count(frozen));
  *value = borrowing(run, frozen);
  if (known) *known = *value;
  gw_js_reference *reference = gw_reference_of(*value);
  reference->origin = frozen.object;
  if (gw_depth(frozen) == 1) return spend(run, 1);
  take_buffer(run, reference, gw_count(frozen));
  for (uint32_t i = 0; i < gw_count(frozen); i++)
    if (!gw_thaw(run, group, &reference->object.buffer->units[i])) return false;
  return spend(run, 1 + gw_count(frozen) / MOVES_PER_WORK);
}

static bool freeze(gw_runtime *run, uint32_t *identities, gw_value *value, uint32_t depth) {
  if (!gw_is_reference(*value)) return true;
  gw_js_reference *reference = gw_reference_of(*value);
  if (reference->frozen) {
    value->object = reference->frozen;
    return true;
  }
  if (!gw_run_may_nest(run, reference->freezing ? GW_MAX_DEPTH : depth)) return false;
  reference->freezing = true;
  uint32_t identity = reference->holders > 1 ? ++*identities : 0, count = gw_count(*value);
  const gw_object *origin = reference->origin;
  bool as_before = origin && origin->identity == identity;
  /* The run is over, so its own units can be frozen where they are. A borrowed buffer is flat. */
  gw_value *units = reference->object.buffer->units;
  for (uint32_t i = 0; reference->owns_buffer && i < count; i++) {
    if (!freeze(run, identities, &units[i], depth + 1)) return false;
    as_before = as_before && units[i].integer == origin->buffer->units[i].integer;
  }
  if (as_before)
    value->object = origin;
  else if (gw_runtime_new(run, value->type, units, count, value))
    *value = gw_value_identified(run->heap, *value, identity);
  else
    return false;
  reference->frozen = value->object;
  return true;
}

bool gw_freeze(gw_runtime *run, uint32_t *identities, gw_value *value) {
  return freeze(run, identities, value, 0);
}
