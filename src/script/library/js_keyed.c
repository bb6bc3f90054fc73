/* JavaScript's objects, Maps and Sets. */
#include "script/library/js_iteration.h"
#include "script/library/library.h"

static bool set_property(gw_method_call *call) {
  return gw_js_set(call->run, call->arguments, call->arguments[1], call->arguments[2]) &&
         gw_give(call, call->arguments[2]);
}

static bool delete_property(gw_method_call *call) {
  return gw_js_delete(call->run, call->arguments, call->arguments[1]) &&
         gw_give(call, gw_boolean(true));
}

static bool has_own(gw_method_call *call) {
  bool has;
  return gw_js_has_own(call->run, call->arguments[0], call->arguments[1], &has) &&
         gw_give(call, gw_boolean(has));
}

static bool keys(gw_method_call *call) {
  return gw_js_properties(call->run, call->arguments[0], GW_KEYS, &call->result);
}
static bool values(gw_method_call *call) {
  return gw_js_properties(call->run, call->arguments[0], GW_VALUES, &call->result);
}
static bool entries(gw_method_call *call) {
  return gw_js_properties(call->run, call->arguments[0], GW_ENTRIES, &call->result);
}
static bool itself(gw_method_call *call) { return gw_give(call, call->arguments[0]); }

static bool put_entry(gw_runtime *run, gw_value *whole, gw_value key, gw_value value) {
  uint32_t at;
  bool pairs = whole->type == GW_DICTIONARY;
  if (key.type == GW_FLOAT && key.real == 0) key = gw_integer(0);
  if (!gw_reference_find(run, *whole, key, &at)) return false;
  if (at != GW_NONE) return !pairs || gw_reference_splice(run, whole, at + 1, 1, &value, 1);
  return gw_reference_splice(run, whole, gw_count(*whole), 0, (gw_value[]){key, value}, 1 + pairs);
}

/* Into an object or a Map, from an array of keys with their values. */
static bool put_pairs(gw_runtime *run, gw_value *whole, gw_value pairs) {
  for (uint32_t i = 0; i < gw_count(pairs); i++) {
    gw_value pair = gw_items(pairs)[i], key, value;
    if (pair.type != GW_ARRAY)
      return gw_run_fail(run, "expected [key, value] for each entry, not %s", gw_value_kind(pair));
    if (!gw_js_get(run, pair, gw_integer(0), &key) ||
        !gw_js_get(run, pair, gw_integer(1), &value) ||
        !(whole->type == GW_DICTIONARY ? put_entry : gw_js_set)(run, whole, key, value))
      return false;
  }
  return true;
}

static bool assign(gw_method_call *call) {
  if (!gw_is_collection(call->arguments[0]))
    return gw_run_fail(call->run, "expected an object here, not %s",
                       gw_value_kind(call->arguments[0]));
  for (uint32_t i = 1; i < call->count; i++) {
    gw_value pairs;
    if (!gw_js_properties(call->run, call->arguments[i], GW_ENTRIES, &pairs)) return false;
    for (uint32_t k = 0; k < gw_count(pairs); k++) {
      const gw_value *pair = gw_items(gw_items(pairs)[k]);
      if (!gw_js_set(call->run, call->arguments, pair[0], pair[1])) return false;
    }
  }
  return itself(call);
}

static bool from_entries(gw_method_call *call) {
  gw_value pairs;
  return gw_js_items(call->run, call->arguments[0], &pairs) &&
         gw_reference_new(call->run, GW_RECORD, NULL, 0, &call->result) &&
         put_pairs(call->run, &call->result, pairs);
}

static bool new_object(gw_method_call *call) {
  if (call->count) return gw_run_fail(call->run, "new Object() takes no argument; write { }");
  return gw_reference_new(call->run, GW_RECORD, NULL, 0, &call->result);
}

static bool start_keyed(gw_method_call *call, gw_type type, gw_value *items) {
  *items = gw_value_empty(GW_ARRAY);
  return gw_reference_new(call->run, type, NULL, 0, &call->result) &&
         (gw_is_absent(call->arguments[0]) || gw_js_items(call->run, call->arguments[0], items));
}

static bool new_map(gw_method_call *call) {
  gw_value pairs;
  return start_keyed(call, GW_DICTIONARY, &pairs) && put_pairs(call->run, &call->result, pairs);
}

static bool new_set(gw_method_call *call) {
  gw_value items;
  if (!start_keyed(call, GW_SET, &items)) return false;
  for (uint32_t i = 0; i < gw_count(items); i++)
    if (!put_entry(call->run, &call->result, gw_items(items)[i], gw_undefined())) return false;
  return true;
}

static bool find(gw_method_call *call, uint32_t *at) {
  return gw_reference_find(call->run, call->arguments[0], call->arguments[1], at);
}

static bool has(gw_method_call *call) {
  uint32_t at;
  return find(call, &at) && gw_give(call, gw_boolean(at != GW_NONE));
}

static bool get(gw_method_call *call) {
  uint32_t at;
  return find(call, &at) && (at == GW_NONE || gw_give(call, gw_items(call->arguments[0])[at + 1]));
}

static bool set(gw_method_call *call) {
  return put_entry(call->run, call->arguments, call->arguments[1], call->arguments[2]) &&
         itself(call);
}

static bool add(gw_method_call *call) {
  return put_entry(call->run, call->arguments, call->arguments[1], gw_undefined()) && itself(call);
}

static bool delete_key(gw_method_call *call) {
  uint32_t at;
  return find(call, &at) && gw_give(call, gw_boolean(at != GW_NONE)) &&
         (at == GW_NONE || gw_reference_splice(call->run, call->arguments, at,
                                               1 + gw_has_keys(call->arguments[0]), NULL, 0));
}

static bool clear(gw_method_call *call) {
  return gw_reference_splice(call->run, call->arguments, 0, gw_count(call->arguments[0]), NULL, 0);
}

/* While it is being cloned, a reference's `frozen` leads to its clone. `cloned` lists them. */
static bool clone(gw_runtime *run, gw_value *value, gw_values *cloned, uint32_t depth) {
  if (!gw_is_reference(*value)) return true;
  gw_js_reference *original = gw_reference_of(*value);
  if (original->frozen) {
    value->object = original->frozen;
    return true;
  }
  GW_PUSH(gw_run_scratch(run), cloned, *value);
  if (!gw_run_may_nest(run, depth) ||
      !gw_reference_new(run, value->type, gw_items(*value), gw_count(*value), value))
    return false;
  original->frozen = value->object;
  for (uint32_t i = 0; i < gw_count(*value); i++)
    if (!clone(run, &value->object->buffer->units[i], cloned, depth + 1)) return false;
  return true;
}

static bool structured_clone(gw_method_call *call) {
  gw_values cloned = {0};
  call->result = call->arguments[0];
  bool done = clone(call->run, &call->result, &cloned, 0);
  for (uint32_t i = 0; i < cloned.count; i++) gw_reference_of(cloned.items[i])->frozen = NULL;
  return done;
}

static bool is_same(gw_method_call *call) {
  gw_value a = call->arguments[0], b = call->arguments[1];
  return gw_give(call, gw_boolean(gw_same_key(a, b) && a.type == b.type));
}

static bool is_instance(gw_method_call *call) {
  gw_value value = call->arguments[0];
  gw_type wanted = (gw_type)call->arguments[1].integer;
  return gw_give(call,
                 gw_boolean(wanted == GW_RECORD ? gw_is_collection(value) : value.type == wanted));
}

/* A loop sees a Map's entries as arrays, so its flow takes its parts for one with theirs. A clone
 * may share within itself wherever its original does. */
const gw_method gw_js_keyed[] = {
    {"@set", NULL, GW_EDITS, set_property},
    {"@delete", "ww", GW_EDITS, delete_property},
    {"@present.value", "V", GW_READS, itself, "r=0"},
    {"@merge", "Vv*", GW_READS, assign, "r=0 0.=*."},
    {"@instanceof", "vi", GW_PEEKS, is_instance},
    {".hasOwnProperty Object.hasOwn", "Vs", GW_PEEKS, has_own},
    {"Object.keys Object.getOwnPropertyNames", "V", GW_READS, keys, "r."},
    {"Object.values", "V", GW_READS, values, "r.=0."},
    {"Object.entries", "V", GW_READS, entries, "r..=0."},
    {"Object.assign", "Vv*", GW_EDITS, assign, "r=0 0.=*."},
    {"Object.fromEntries", "w", GW_READS, from_entries, "r.=0.."},
    {"Object.is", "vv", GW_READS, is_same},
    {"new:Object", "v", GW_READS, new_object, "r."},
    {"new:Map", "v", GW_READS, new_map, "r.=0.. r.=r.."},
    {"new:Set", "v", GW_READS, new_set, "r.=0."},
    {"structuredClone", "v", GW_READS, structured_clone, "r=0"},
    {".has", "Dv", GW_PEEKS, has},
    {"", "Tv", GW_PEEKS, has},
    {".get", "Dv", GW_PEEKS, get, "r=0."},
    {".set", "Dvv", GW_EDITS, set, "r=0 0.=*"},
    {".add", "Tv", GW_EDITS, add, "r=0 0.=*"},
    {".delete", "Dv", GW_EDITS, delete_key},
    {"", "Tv", GW_EDITS, delete_key},
    {".clear", "D", GW_EDITS, clear},
    {"", "T", GW_EDITS, clear},
    {0}};
