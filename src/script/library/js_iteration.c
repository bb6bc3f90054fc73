/* A loop has a cursor: an array, which no script can name, with the fields below. It sees the
 * changes that the loop's body makes, as JavaScript's iterators do. */
#include "script/library/js_iteration.h"

#include "script/library/library.h"
#include "script/run/unicode.h"

static bool push_viewed(gw_runtime *run, gw_value *array, gw_view view, gw_value key,
                        gw_value value) {
  gw_value item = view == GW_KEYS ? key : gw_defined(value);
  return (view != GW_ENTRIES ||
          gw_reference_new(run, GW_ARRAY, (gw_value[]){key, item}, 2, &item)) &&
         gw_reference_push(run, array, item);
}

static bool push_characters(gw_runtime *run, gw_value *array, gw_value string) {
  for (const char *next = gw_bytes(string); next < gw_bytes(string) + gw_count(string);) {
    const char *start = next;
    gw_unicode_next(&next);
    gw_value character;
    if (!gw_runtime_new(run, GW_STRING, start, (size_t)(next - start), &character) ||
        !gw_reference_push(run, array, character))
      return false;
  }
  return true;
}

/* Of an array, a Map or a Set. */
static bool list(gw_runtime *run, gw_value whole, gw_view view, gw_value *array) {
  if (!gw_reference_new(run, GW_ARRAY, NULL, 0, array)) return false;
  uint32_t width = gw_has_keys(whole) ? 2 : 1;
  for (uint32_t at = 0; at < gw_count(whole); at += width) {
    gw_value key = whole.type == GW_ARRAY ? gw_integer(at) : gw_items(whole)[at];
    if (!push_viewed(run, array, view, key, gw_items(whole)[at + width - 1])) return false;
  }
  return true;
}

static gw_view usual_view(gw_value whole) {
  return whole.type == GW_DICTIONARY ? GW_ENTRIES : GW_VALUES;
}

static bool check_iterable(gw_runtime *run, gw_value value) {
  if (gw_is_absent(value)) return gw_runtime_fail_absent(run, 0, value);
  return (gw_is_object(value) && !gw_is_record(value)) ||
         gw_run_fail(run, "%s has no items to go through%s", gw_value_kind(value),
                     gw_is_record(value) ? "; Object.values(), keys() and entries() give some"
                                         : "; use an array");
}

bool gw_js_items(gw_runtime *run, gw_value iterable, gw_value *array) {
  if (!check_iterable(run, iterable)) return false;
  if (iterable.type != GW_STRING) return list(run, iterable, usual_view(iterable), array);
  return gw_reference_new(run, GW_ARRAY, NULL, 0, array) && push_characters(run, array, iterable);
}

bool gw_js_properties(gw_runtime *run, gw_value whole, gw_view view, gw_value *array) {
  if (gw_is_record(whole)) return list(run, whole, view, array);
  if (!gw_reference_new(run, GW_ARRAY, NULL, 0, array)) return false;
  uint32_t length = whole.type == GW_STRING  ? gw_js_length(run, whole)
                    : whole.type == GW_ARRAY ? gw_count(whole)
                                             : 0;
  for (uint32_t at = 0; at < length; at++) {
    gw_value key = gw_integer(at), value = key;
    if (whole.type == GW_ARRAY && gw_items(whole)[at].type == GW_UNSET) continue;
    if ((view != GW_KEYS && !gw_js_get(run, whole, key, &value)) || !gw_js_to_text(run, &key) ||
        !push_viewed(run, array, view, key, value))
      return false;
  }
  return true;
}

enum {
  SOURCE,
  KEYS, /* Of anything but an array, as they were at the start. */
  NEXT,
  END,       /* Undefined if the loop follows an array's length. */
  ADDITIONS, /* Of a Map or a Set, at the start. */
  SKIPS_HOLES,
  VIEW,
  KEY,
  VALUE,
  FIELDS
};

static gw_value *fields_of(gw_value cursor) { return cursor.object->buffer->units; }

static bool open_cursor(gw_method_call *call, gw_value source, gw_view view) {
  gw_value fields[FIELDS] = {[SOURCE] = source, [NEXT] = gw_integer(0), [VIEW] = gw_integer(view)};
  if (source.type != GW_ARRAY) {
    if (!list(call->run, source, GW_KEYS, &fields[KEYS])) return false;
    fields[ADDITIONS] = gw_integer(gw_reference_of(source)->additions);
  }
  return gw_reference_new(call->run, GW_ARRAY, fields, FIELDS, &call->result);
}

static bool cursor_of(gw_method_call *call) {
  gw_value source = call->arguments[0];
  return check_iterable(call->run, source) &&
         (source.type != GW_STRING || gw_js_items(call->run, source, &source)) &&
         open_cursor(call, source, usual_view(source));
}

static bool cursor_of_view(gw_method_call *call) {
  return open_cursor(call, call->arguments[0], (gw_view)call->arguments[1].integer);
}

/* For `forEach` and its like, which see no holes and nothing that is added to an array. */
static bool cursor_for_callback(gw_method_call *call) {
  if (!open_cursor(call, call->arguments[0], GW_VALUES)) return false;
  fields_of(call->result)[END] = gw_integer(gw_count(call->arguments[0]));
  fields_of(call->result)[SKIPS_HOLES] = gw_boolean(true);
  return true;
}

static bool cursor_in(gw_method_call *call) {
  gw_value source = call->arguments[0], keys;
  if (source.type == GW_UNSET) return gw_runtime_fail_unset(call->run, 0);
  if (!gw_js_properties(call->run, source, GW_KEYS, &keys) || !open_cursor(call, keys, GW_KEYS))
    return false;
  fields_of(call->result)[SOURCE] = source;
  fields_of(call->result)[KEYS] = keys;
  return true;
}

static bool advance_in_array(gw_runtime *run, gw_value *fields, bool *found) {
  gw_value array = fields[SOURCE];
  int64_t end = gw_count(array), *next = &fields[NEXT].integer;
  if (fields[END].type == GW_INTEGER && fields[END].integer < end) end = fields[END].integer;
  while (*next < end && fields[SKIPS_HOLES].integer && gw_items(array)[*next].type == GW_UNSET) {
    ++*next;
    run->work++;
  }
  *found = *next < end;
  if (!*found) return true;
  fields[KEY] = gw_integer(*next);
  fields[VALUE] = gw_defined(gw_items(array)[(*next)++]);
  return true;
}

/* Passes over the keys that were deleted meanwhile. */
static bool advance_in_keys(gw_runtime *run, gw_value *fields, bool *found) {
  gw_value source = fields[SOURCE];
  bool by_entry = fields[ADDITIONS].type == GW_INTEGER;
  if (by_entry && fields[ADDITIONS].integer != gw_reference_of(source)->additions)
    return gw_run_fail(
        run, "%s has gained a key while a loop goes through it; loop over a copy, as in [...all]",
        gw_value_kind(source));
  for (*found = false; !*found && fields[NEXT].integer < gw_count(fields[KEYS]);) {
    uint32_t at = GW_NONE;
    fields[KEY] = gw_items(fields[KEYS])[fields[NEXT].integer++];
    if (by_entry ? !gw_reference_find(run, source, fields[KEY], &at)
                 : !gw_js_has_own(run, source, fields[KEY], found))
      return false;
    if (at == GW_NONE) continue;
    fields[VALUE] = gw_items(source)[at + gw_has_keys(source)];
    *found = true;
  }
  return true;
}

static bool advance(gw_method_call *call) {
  gw_value *fields = fields_of(call->arguments[0]);
  bool found;
  return (fields[KEYS].type == GW_ARRAY ? advance_in_keys : advance_in_array)(call->run, fields,
                                                                              &found) &&
         gw_give(call, gw_boolean(found));
}

static bool current_key(gw_method_call *call) {
  return gw_give(call, fields_of(call->arguments[0])[KEY]);
}

static bool current(gw_method_call *call) {
  const gw_value *fields = fields_of(call->arguments[0]);
  if (fields[VIEW].integer == GW_ENTRIES)
    return gw_reference_new(call->run, GW_ARRAY, fields + KEY, 2, &call->result);
  return gw_give(call, fields[fields[VIEW].integer == GW_KEYS ? KEY : VALUE]);
}

static bool items(gw_method_call *call) {
  return gw_js_items(call->run, call->arguments[0], &call->result);
}
static bool itself(gw_method_call *call) { return gw_give(call, call->arguments[0]); }
static bool keys(gw_method_call *call) {
  return list(call->run, call->arguments[0], GW_KEYS, &call->result);
}
static bool values(gw_method_call *call) {
  return list(call->run, call->arguments[0], GW_VALUES, &call->result);
}
static bool entries(gw_method_call *call) {
  return list(call->run, call->arguments[0], GW_ENTRIES, &call->result);
}

/* Also of an object that only has a length. */
static bool array_from(gw_method_call *call) {
  gw_runtime *run = call->run;
  gw_value source = call->arguments[0], length, item;
  if (call->count > 1) return gw_run_fail(run, "write the function of Array.from() in place");
  if (!gw_is_record(source)) return items(call);
  double count;
  if (!gw_runtime_new(run, GW_STRING, "length", sizeof "length" - 1, &length) ||
      !gw_js_get(run, source, length, &length) || !gw_js_to_number(run, length, &count) ||
      !gw_reference_new(run, GW_ARRAY, NULL, 0, &call->result))
    return false;
  for (int64_t at = 0; (double)(at + 1) <= count; at++)
    if (!gw_js_get(run, source, gw_integer(at), &item) ||
        !gw_reference_push(run, &call->result, item))
      return false;
  return true;
}

#define ON_COLLECTIONS(names, rest, effect, function, flow)                                        \
  {names, "A" rest, effect, function, flow, NULL}, {"", "D" rest, effect, function, flow, NULL}, { \
    "", "T" rest, effect, function, flow, NULL                                                     \
  }

const gw_method gw_js_iteration[] = {
    {"@of", "w", GW_READS, cursor_of, "r.=0."},
    {"@in", "w", GW_READS, cursor_in, "r."},

    ON_COLLECTIONS("@each", "", GW_READS, cursor_for_callback, "r.=0."),
    ON_COLLECTIONS("@of.keys @of.values", "i", GW_READS, cursor_of_view, "r.=0."),
    ON_COLLECTIONS("@of.entries", "i", GW_READS, cursor_of_view, "r..=0."),
    {"@advance", NULL, GW_EDITS, advance},
    {"@current", NULL, GW_READS, current, "r=0."},
    {"@key", NULL, GW_READS, current_key, "r=0."},
    {"@items", "w", GW_READS, items, "r.=0."},
    {"@array", "A", GW_READS, itself, "r=0"},
    {"Array.from", "w", GW_READS, array_from, "r.=0."},
    ON_COLLECTIONS(".keys", "", GW_ITERATES, keys, "r.=0."),
    ON_COLLECTIONS(".values", "", GW_ITERATES, values, "r.=0."),
    ON_COLLECTIONS(".entries", "", GW_ITERATES, entries, "r..=0."),
    {0}};
