/* JavaScript's methods of arrays. One that peeks or edits may get a frozen receiver. */
#include <math.h>
#include <stdlib.h>

#include "script/library/js_iteration.h"
#include "script/library/js_strings.h"
#include "script/library/library.h"
#include "script/run/js_operators.h"

static uint32_t length_of(const gw_method_call *call) { return gw_count(call->arguments[0]); }

static uint32_t position(const gw_method_call *call, uint32_t argument, uint32_t absent) {
  return gw_argument_position(call, argument, length_of(call), absent);
}

static bool give_array(gw_method_call *call, const gw_value *items, uint32_t count) {
  return gw_reference_new(call->run, GW_ARRAY, items, count, &call->result);
}

static bool append_all(gw_runtime *run, gw_value *array, gw_value more) {
  return gw_reference_splice(run, array, gw_count(*array), 0, gw_items(more), gw_count(more));
}

static bool array_of(gw_method_call *call) {
  return give_array(call, call->arguments, call->count);
}

static bool construct(gw_method_call *call) {
  if (call->count != 1 || !gw_is_number(call->arguments[0])) return array_of(call);
  double length = gw_real(call->arguments[0]);
  if (length >= 0 && length < GW_NONE && length == floor(length))
    return give_array(call, NULL, (uint32_t)length);
  return gw_run_fail(call->run, "a length must be a whole number from 0");
}

static bool is_array(gw_method_call *call) {
  return gw_give(call, gw_boolean(call->arguments[0].type == GW_ARRAY));
}

static bool at(gw_method_call *call) {
  int64_t index = call->arguments[1].integer;
  return gw_js_get(call->run, call->arguments[0],
                   gw_integer(index < 0 ? index + length_of(call) : index), &call->result);
}

/* Gives the first position, going from `from` by `step`, whose item is the one wanted, or -1. */
static bool search(gw_method_call *call, int64_t from, int step, bool strictly) {
  gw_runtime *run = call->run;
  gw_value wanted = call->arguments[1];
  const gw_value *items = gw_items(call->arguments[0]);
  uint64_t cost = 1 + (wanted.type == GW_STRING ? gw_count(wanted) / GW_ITEM_WEIGHT : 0),
           length = length_of(call), at = (uint64_t)from;
  if (!gw_runtime_spend(run, cost * length)) return false;
  for (; at < length; at += (uint64_t)step) {
    gw_runtime_note_comparison(run, items[at], wanted);
    if (gw_same_key(items[at], wanted)
            ? !strictly || gw_js_strictly_equal(wanted, wanted)
            : !strictly && items[at].type == GW_UNSET && wanted.type == GW_UNDEFINED)
      break;
  }
  if (at < length)
    run->work -= cost * (step > 0 ? length - 1 - at : at); /* What it did not look at. */
  return gw_give(call, gw_integer(at < length ? (int64_t)at : -1));
}

static bool index_of(gw_method_call *call) { return search(call, position(call, 2, 0), 1, true); }

static bool includes(gw_method_call *call) {
  return search(call, position(call, 2, 0), 1, false) &&
         gw_give(call, gw_boolean(call->result.integer >= 0));
}

static bool last_index_of(gw_method_call *call) {
  int64_t length = length_of(call), from = call->count > 2 ? call->arguments[2].integer : length;
  return search(call, from < 0 ? from + length : from < length ? from : length - 1, -1, true);
}

static bool join(gw_method_call *call) {
  return gw_js_join(call->run, call->arguments[0], call->arguments[1], &call->result);
}

static bool slice(gw_method_call *call) {
  uint32_t from = position(call, 1, 0), to = position(call, 2, length_of(call));
  return give_array(call, gw_items(call->arguments[0]) + from, from < to ? to - from : 0);
}

static bool concat(gw_method_call *call) {
  if (!give_array(call, NULL, 0)) return false;
  for (uint32_t i = 0; i < call->count; i++)
    if (!(call->arguments[i].type == GW_ARRAY ? append_all : gw_reference_push)(
            call->run, &call->result, call->arguments[i]))
      return false;
  return true;
}

static bool flatten(gw_method_call *call, gw_value array, int64_t levels, uint32_t depth) {
  if (!gw_run_may_nest(call->run, depth) || !gw_runtime_spend(call->run, gw_count(array)))
    return false;
  for (uint32_t i = 0; i < gw_count(array); i++) {
    gw_value item = gw_items(array)[i];
    if (item.type == GW_ARRAY && levels > 0
            ? !flatten(call, item, levels - 1, depth + 1)
            : item.type != GW_UNSET && !gw_reference_push(call->run, &call->result, item))
      return false;
  }
  return true;
}

static bool flat(gw_method_call *call) {
  gw_value levels = call->arguments[1];
  return give_array(call, NULL, 0) &&
         flatten(call, call->arguments[0], levels.type == GW_INTEGER ? levels.integer : 1, 0);
}

static bool insert_arguments(gw_method_call *call, uint32_t index) {
  return gw_reference_splice(call->run, call->arguments, index, 0, call->arguments + 1,
                             call->count - 1) &&
         gw_give(call, gw_integer(length_of(call)));
}

static bool push(gw_method_call *call) { return insert_arguments(call, length_of(call)); }
static bool unshift(gw_method_call *call) { return insert_arguments(call, 0); }

static bool take(gw_method_call *call, uint32_t index) {
  return !length_of(call) || (gw_give(call, gw_defined(gw_items(call->arguments[0])[index])) &&
                              gw_reference_splice(call->run, call->arguments, index, 1, NULL, 0));
}

static bool pop(gw_method_call *call) { return take(call, length_of(call) - 1); }
static bool shift(gw_method_call *call) { return take(call, 0); }

static bool splice(gw_method_call *call) {
  uint32_t from = position(call, 1, 0), rest = length_of(call) - from;
  int64_t wanted = call->count == 2 ? rest : call->arguments[2].integer;
  uint32_t removed = wanted < 0 ? 0 : wanted < rest ? (uint32_t)wanted : rest;
  return give_array(call, gw_items(call->arguments[0]) + from, removed) &&
         gw_reference_splice(call->run, call->arguments, from, removed, call->arguments + 3,
                             call->count > 3 ? call->count - 3 : 0);
}

static gw_value *room_for(gw_method_call *call, uint32_t count) {
  return GW_NEW(gw_run_scratch(call->run), gw_value, count);
}

/* Puts `count` items over those from `from` on, and gives the receiver. */
static bool overwrite(gw_method_call *call, uint32_t from, const gw_value *items, uint32_t count) {
  return gw_reference_splice(call->run, call->arguments, from, count, items, count) &&
         gw_give(call, call->arguments[0]);
}

static bool fill(gw_method_call *call) {
  uint32_t from = position(call, 2, 0), to = position(call, 3, length_of(call)),
           count = from < to ? to - from : 0;
  gw_value *items = room_for(call, count);
  for (uint32_t i = 0; i < count; i++) items[i] = call->arguments[1];
  return overwrite(call, from, items, count);
}

static bool reverse(gw_method_call *call) {
  uint32_t count = length_of(call);
  gw_value *items = room_for(call, count);
  for (uint32_t i = 0; i < count; i++) items[i] = gw_items(call->arguments[0])[count - 1 - i];
  return overwrite(call, 0, items, count);
}

/* What a sort orders: all but undefined and the holes. */
static bool sortable(gw_method_call *call) {
  if (!give_array(call, NULL, 0)) return false;
  for (uint32_t i = 0; i < length_of(call); i++) {
    gw_value item = gw_items(call->arguments[0])[i];
    if (item.type > GW_UNDEFINED && !gw_reference_push(call->run, &call->result, item))
      return false;
  }
  return true;
}

/* Puts the sorted items first, then those that are undefined, then the holes. */
static bool refill(gw_method_call *call, const gw_value *sorted, uint32_t count) {
  uint32_t length = length_of(call), others = 0, filled = count;
  gw_value *items = room_for(call, length + count);
  for (uint32_t i = 0; i < count; i++) items[i] = sorted[i];
  for (uint32_t i = 0; i < length; i++) {
    gw_type type = gw_items(call->arguments[0])[i].type;
    if (type == GW_UNDEFINED) items[filled++] = gw_undefined();
    others += type > GW_UNDEFINED;
  }
  if (others != count)
    return gw_run_fail(call->run, "a comparison must not change the array that is being sorted");
  return overwrite(call, 0, items, length);
}

static bool refill_from_argument(gw_method_call *call) {
  return refill(call, gw_items(call->arguments[1]), gw_count(call->arguments[1]));
}

static bool goes_before(gw_method_call *call) {
  gw_value answer = call->arguments[0];
  if (gw_is_number(answer) && !isnan(gw_real(answer)))
    return gw_give(call, gw_boolean(gw_real(answer) < 0));
  return gw_run_fail(call->run,
                     "a comparison must give a number, as 'a - b' or 'a < b ? -1 : 1' does, not %s",
                     gw_is_number(answer) ? "NaN" : gw_value_kind(answer));
}

typedef struct {
  gw_value text;
  uint32_t index;
} sort_key;

static int compare_keys(const void *left, const void *right) {
  const sort_key *a = left, *b = right;
  gw_order order = gw_js_order_strings(a->text, b->text);
  return order != GW_EQUAL ? order : a->index < b->index ? GW_LESS : GW_GREATER;
}

static bool sort(gw_method_call *call) {
  enum { COMPARISONS_PER_ITEM = 16 };
  if (call->count > 1)
    return gw_run_fail(call->run, "write the function of sort() in place, or give its name");
  if (!sortable(call)) return false;
  gw_value unsorted = call->result, *sorted = room_for(call, gw_count(unsorted));
  sort_key *keys = GW_NEW(gw_run_scratch(call->run), sort_key, gw_count(unsorted));
  for (uint32_t i = 0; i < gw_count(unsorted); i++) {
    keys[i] = (sort_key){gw_items(unsorted)[i], i};
    if (!gw_js_to_text(call->run, &keys[i].text) ||
        !gw_runtime_spend(call->run, COMPARISONS_PER_ITEM + (uint64_t)gw_count(keys[i].text)))
      return false;
  }
  qsort(keys, gw_count(unsorted), sizeof *keys, compare_keys);
  for (uint32_t i = 0; i < gw_count(unsorted); i++) sorted[i] = gw_items(unsorted)[keys[i].index];
  return refill(call, sorted, gw_count(unsorted));
}

/* Makes a copy without holes the receiver. */
static bool copied(gw_method_call *call) {
  return gw_js_items(call->run, call->arguments[0], call->arguments);
}

static bool to_sorted(gw_method_call *call) { return copied(call) && sort(call); }
static bool to_reversed(gw_method_call *call) { return copied(call) && reverse(call); }
static bool to_spliced(gw_method_call *call) {
  return copied(call) && splice(call) && gw_give(call, call->arguments[0]);
}

static bool with(gw_method_call *call) {
  int64_t index = call->arguments[1].integer, length = length_of(call);
  if (index < -length || index >= length)
    return gw_run_fail(call->run, "this position is outside the array; test the length first");
  return copied(call) && overwrite(call, position(call, 1, 0), call->arguments + 2, 1);
}

/* For `[a, ...b]`. */
static bool append_items(gw_method_call *call) {
  return append_all(call->run, call->arguments, call->arguments[1]) &&
         gw_give(call, call->arguments[0]);
}

const gw_method gw_js_arrays[] = {{"Array new:Array", "v*", GW_READS, construct, "r.=0 r.=*"},
                                  {"Array.of", "v*", GW_READS, array_of, "r.=0 r.=*"},
                                  {"Array.isArray", "v", GW_PEEKS, is_array},
                                  {".at", "Ai", GW_PEEKS, at, "r=0."},
                                  {"", "Si", GW_PEEKS, gw_js_string_at},
                                  {".includes", "Avi", GW_PEEKS, includes},
                                  {"", "Sse", GW_PEEKS, gw_js_string_includes},
                                  {".indexOf", "Avi", GW_PEEKS, index_of},
                                  {"", "Sse", GW_PEEKS, gw_js_string_index_of},
                                  {".lastIndexOf", "Avi", GW_PEEKS, last_index_of},
                                  {"", "Ssn", GW_PEEKS, gw_js_string_last_index_of},
                                  {".slice", "Aee", GW_READS, slice, "r.=0."},
                                  {"", "See", GW_READS, gw_js_string_slice},
                                  {".concat", "Av*", GW_READS, concat, "r.=0. r.=* r.=*."},
                                  {"", "Ss*", GW_READS, gw_js_string_concat},
                                  {".join", "Au", GW_PEEKS, join},
                                  {".flat", "Ae", GW_READS, flat, "r.=0. r.=0.."},
                                  {".push", "Av*", GW_EDITS, push, "0.=*"},
                                  {".unshift", "Av*", GW_EDITS, unshift, "0.=*"},
                                  {".pop", "A", GW_EDITS, pop, "r=0."},
                                  {".shift", "A", GW_EDITS, shift, "r=0."},
                                  {".splice", "Aiiv*", GW_EDITS, splice, "r.=0. 0.=*"},
                                  {".fill", "Avee", GW_EDITS, fill, "r=0 0.=*"},
                                  {".reverse", "A", GW_EDITS, reverse, "r=0"},
                                  {".sort", "A", GW_EDITS, sort, "r=0"},
                                  {".toSorted", "A", GW_READS, to_sorted, "r.=0."},
                                  {".toReversed", "A", GW_READS, to_reversed, "r.=0."},
                                  {".toSpliced", "Aiiv*", GW_READS, to_spliced, "r.=0. r.=*"},
                                  {".with", "Aiv", GW_READS, with, "r.=0. r.=*"},
                                  {"@sortable", "A", GW_READS, sortable, "r.=0."},
                                  {"@before", "v", GW_READS, goes_before},
                                  {"@refill", "Av", GW_EDITS, refill_from_argument, "r=0"},
                                  {"@join", "Av", GW_READS, append_items, "r=0 0.=*."},
                                  {0}};
