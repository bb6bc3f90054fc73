#include "script/run/slots.h"

static gw_slot_sharing sharing_of(const gw_slots *slots, uint32_t slot) {
  uint32_t known = slots->sharing->count;
  if (slot < known) return slots->sharing->items[slot];
  return (gw_slot_sharing){.group = known, .next = slot + 1 < slots->count ? slot + 1 : GW_NONE};
}

static gw_thawed_slot *find_thawed(gw_runtime *run, uint32_t slot) {
  enum { LOOKS_PER_WORK = 16 };
  gw_js_references *all = run->references;
  if (!all) return NULL;
  run->work += all->slots.count / LOOKS_PER_WORK;
  for (uint32_t i = all->slots.count; i--;)
    if (all->slots.items[i].slot == slot) return &all->slots.items[i];
  return NULL;
}

static gw_thawed_slot *add_thawed(gw_runtime *run, uint32_t slot, gw_value value) {
  gw_js_references *all = gw_run_references(run);
  GW_PUSH(&all->arena, &all->slots, (gw_thawed_slot){.slot = slot, .value = value});
  return &all->slots.items[all->slots.count - 1];
}

static bool holds_shared(const gw_slots *slots, uint32_t slot) {
  return gw_traits(slots->values[slot]) & GW_HOLDS_SHARED;
}

bool gw_slots_is_thawed(gw_runtime *run, uint32_t slot) { return find_thawed(run, slot); }

bool gw_slots_thaw(gw_runtime *run, const gw_slots *slots, uint32_t slot, gw_value *value) {
  const gw_thawed_slot *known = find_thawed(run, slot);
  *value = known ? known->value : slots->values[slot];
  if (known) return true;
  if (!gw_thaw(run, sharing_of(slots, slot).group, value)) return false;
  add_thawed(run, slot, *value);
  return true;
}

/* Until the end an empty collection stands in the slot, so a failed run leaves no reference. */
void gw_slots_store(gw_runtime *run, const gw_slots *slots, uint32_t slot, gw_value value) {
  gw_thawed_slot *thawed = find_thawed(run, slot);
  if (!thawed && (gw_is_collection(value) || holds_shared(slots, slot)))
    thawed = add_thawed(run, slot, value);
  if (thawed) *thawed = (gw_thawed_slot){.slot = slot, .value = value, .stored = true};
  gw_slots_put(slots, slot, gw_is_collection(value) ? gw_value_empty(value.type) : value);
}

/* One that nests too deeply, or holds itself, was edited to become so. */
static bool holds_edit(gw_value value, uint32_t depth) {
  if (!gw_is_reference(value)) return false;
  gw_js_reference *reference = gw_reference_of(value);
  if (reference->seen) return reference->holds_edit;
  reference->seen = reference->holds_edit = true;
  if (reference->edited || depth == GW_MAX_DEPTH) return true;
  for (uint32_t i = 0; reference->owns_buffer && i < gw_count(value); i++)
    if (holds_edit(gw_items(value)[i], depth + 1)) return true;
  return reference->holds_edit = false;
}

static const char *name_of(gw_runtime *run, const gw_slots *slots, uint32_t slot) {
  const char *name = sharing_of(slots, slot).name;
  return name ? gw_format(gw_run_scratch(run), "'%s'", name) : "a variable that the model lacks";
}

static bool count_holders(gw_runtime *run, const gw_slots *slots, uint32_t slot, gw_value value,
                          uint32_t depth) {
  if (!gw_is_reference(value)) return true;
  gw_js_reference *reference = gw_reference_of(value);
  if (reference->holders++) {
    return sharing_of(slots, reference->first_slot).group == sharing_of(slots, slot).group ||
           gw_run_fail(run,
                       "%s and %s would share %s, which no script of the model makes them do; "
                       "copy it with structuredClone(), or declare a helper with 'let' inside { }",
                       name_of(run, slots, reference->first_slot), name_of(run, slots, slot),
                       gw_value_kind(value));
  }
  reference->first_slot = slot;
  if (!gw_run_may_nest(run, depth)) return false;
  for (uint32_t i = 0; reference->owns_buffer && i < gw_count(value); i++)
    if (!count_holders(run, slots, slot, gw_items(value)[i], depth + 1)) return false;
  return true;
}

/* A change in a group may renumber all that it shares, so all of that is thawed. */
static bool thaw_group(gw_runtime *run, const gw_slots *slots, uint32_t slot) {
  gw_value unused;
  for (; slot != GW_NONE; slot = sharing_of(slots, slot).next, run->work++)
    if (holds_shared(slots, slot) && !gw_slots_thaw(run, slots, slot, &unused)) return false;
  return true;
}

/* In the order of the slots, so that equal data gets equal identities. */
static bool freeze_group(gw_runtime *run, const gw_slots *slots, uint32_t slot) {
  for (uint32_t identities = 0; slot != GW_NONE; slot = sharing_of(slots, slot).next) {
    const gw_thawed_slot *thawed = find_thawed(run, slot);
    if (!thawed || !gw_is_collection(thawed->value)) continue;
    gw_value value = thawed->value;
    if (!gw_freeze(run, &identities, &value)) return false;
    if (thawed->stored || !gw_value_same(value, slots->values[slot]))
      gw_slots_put(slots, slot, value);
  }
  return true;
}

/* An argument that a variable has taken is that variable's to change. */
static bool check_edit(gw_runtime *run, const gw_slots *slots, const gw_thawed_slot *thawed) {
  gw_slot_sharing sharing = sharing_of(slots, thawed->slot);
  if (!thawed->changed || thawed->stored) return true;
  if (!sharing.is_parameter)
    return sharing.editable || slots->for_client ||
           gw_run_fail(run,
                       "a script changes what '%s' holds, but the model gives it no array or "
                       "object; start it as [], {} or null",
                       sharing.name);
  return gw_reference_of(thawed->value)->holders ||
         gw_run_fail(run,
                     "the argument '%s' is a copy, so a change to it is lost; change a variable",
                     sharing.name);
}

static bool list_changed_groups(gw_runtime *run, const gw_slots *slots, gw_indexes *groups) {
  gw_js_references *all = run->references;
  bool any = false;
  for (uint32_t i = 0; i < all->slots.count; i++) {
    gw_thawed_slot *thawed = &all->slots.items[i];
    gw_slot_sharing sharing = sharing_of(slots, thawed->slot);
    any |= thawed->changed = thawed->stored || (all->any_edit && holds_edit(thawed->value, 0));
    if (!thawed->changed || sharing.is_parameter) continue;
    uint32_t seen = sharing.group == thawed->slot && sharing.next == GW_NONE ? groups->count : 0;
    while (seen < groups->count && groups->items[seen] != sharing.group) seen++;
    if (seen == groups->count) GW_PUSH(&all->arena, groups, sharing.group);
  }
  return any;
}

bool gw_slots_freeze(gw_runtime *run, const gw_slots *slots) {
  const gw_js_references *all = run->references;
  gw_indexes groups = {0};
  if (!list_changed_groups(run, slots, &groups)) return true;
  for (uint32_t i = 0; i < groups.count; i++)
    if (!thaw_group(run, slots, groups.items[i])) return false;
  for (uint32_t i = 0; i < all->slots.count; i++) {
    gw_thawed_slot thawed = all->slots.items[i];
    if (!sharing_of(slots, thawed.slot).is_parameter &&
        !count_holders(run, slots, thawed.slot, thawed.value, 0))
      return false;
  }
  for (uint32_t i = 0; i < all->slots.count; i++)
    if (!check_edit(run, slots, &all->slots.items[i])) return false;
  for (uint32_t i = 0; i < groups.count; i++)
    if (!freeze_group(run, slots, groups.items[i])) return false;
  return true;
}
