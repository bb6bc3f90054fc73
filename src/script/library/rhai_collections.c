/* The methods of arrays and maps, and those that they share with strings. */
#include "script/library/library.h"
#include "script/library/rhai_strings.h"
#include "script/run/access.h"
#include "script/run/operators.h"

static uint32_t position(const gw_method_call *call, uint32_t argument, uint32_t absent) {
  return gw_argument_position(call, argument, gw_value_length(call->arguments[0]), absent);
}

static bool length(gw_method_call *call) {
  return gw_give(call, gw_integer(gw_value_length(call->arguments[0])));
}

static bool is_empty(gw_method_call *call) {
  return gw_give(call, gw_boolean(!gw_count(call->arguments[0])));
}

static bool index_of(gw_method_call *call) {
  call->result = gw_integer(-1);
  return gw_access_search(call->run, call->arguments[0], call->arguments[1], position(call, 2, 0),
                          &call->result.integer);
}

static bool contains(gw_method_call *call) {
  return index_of(call) && gw_give(call, gw_boolean(call->result.integer >= 0));
}

/* As indexing, but unset out of range. */
static bool get(gw_method_call *call) {
  gw_value whole = call->arguments[0], key = call->arguments[1];
  int64_t count = gw_value_length(whole);
  if (whole.type != GW_MAP && gw_access_make_integer(&key) &&
      (key.integer < -count || key.integer >= count))
    return true;
  return gw_access_get(call->run, whole, key, &call->result);
}

static bool set(gw_method_call *call) {
  call->result = call->arguments[2];
  return gw_access_set(call->run, call->arguments, call->arguments[1], call->arguments[2]);
}

static bool remove_part(gw_method_call *call) {
  return gw_access_remove(call->run, call->arguments, call->arguments[1], &call->result);
}

static bool pop_item(gw_method_call *call) {
  if (call->count > 1) return gw_run_fail(call->run, "pop() takes no argument for an array");
  return gw_access_remove(call->run, call->arguments, gw_integer(-1), &call->result);
}

static bool shift(gw_method_call *call) {
  return gw_access_remove(call->run, call->arguments, gw_integer(0), &call->result);
}

static bool insert_arguments(gw_method_call *call, uint32_t at, uint32_t first) {
  return gw_runtime_splice(call->run, call->arguments, at, 0, call->arguments + first,
                           call->count - first) &&
         length(call);
}

static bool push(gw_method_call *call) {
  return insert_arguments(call, gw_count(call->arguments[0]), 1);
}

static bool unshift(gw_method_call *call) { return insert_arguments(call, 0, 1); }

static bool insert(gw_method_call *call) { return insert_arguments(call, position(call, 1, 0), 2); }

/* The end of as many units from `from` as an optional argument says. */
static uint32_t end_after(const gw_method_call *call, uint32_t from, uint32_t argument) {
  uint32_t end = gw_value_length(call->arguments[0]);
  int64_t count = argument < call->count ? call->arguments[argument].integer : end;
  return count < 0 ? from : count < end - from ? from + (uint32_t)count : end;
}

static bool extract(gw_method_call *call) {
  uint32_t from = position(call, 1, 0);
  return gw_access_slice(call->run, call->arguments[0], from, end_after(call, from, 2),
                         &call->result);
}

static bool slice(gw_method_call *call) {
  uint32_t end = position(call, 2, gw_value_length(call->arguments[0]));
  return gw_access_slice(call->run, call->arguments[0], position(call, 1, 0), end, &call->result);
}

/* The new items come one by one, as in JavaScript, or as one array, as in Rhai. */
static bool splice(gw_method_call *call) {
  uint32_t count = call->count > 3 ? call->count - 3 : 0;
  const gw_value *items = count ? call->arguments + 3 : NULL;
  if (count == 1 && items->type == GW_ARRAY) {
    count = gw_count(*items);
    items = gw_items(*items);
  }
  return extract(call) && gw_runtime_splice(call->run, call->arguments, position(call, 1, 0),
                                            gw_count(call->result), items, count);
}

static bool truncate_to(gw_method_call *call) {
  return gw_access_slice(call->run, call->arguments[0], 0, end_after(call, 0, 1), call->arguments);
}

static bool clear(gw_method_call *call) {
  call->arguments[0] = gw_value_empty(call->arguments[0].type);
  return true;
}

static bool append(gw_method_call *call) {
  for (uint32_t i = 1; i < call->count; i++)
    if (!gw_operate(call->run, OP_ADD_TO, call->arguments, call->arguments[i])) return false;
  return true;
}

static bool concat(gw_method_call *call) {
  return append(call) && gw_give(call, call->arguments[0]);
}

/* An array of `count` values, from `first` on and `stride` apart. */
static bool gather(gw_method_call *call, const gw_value *first, uint32_t count, int stride) {
  gw_value *items = GW_NEW(call->run->heap, gw_value, count);
  for (int64_t i = 0; i < count; i++) items[i] = first[i * stride];
  return gw_runtime_new(call->run, GW_ARRAY, items, count, &call->result);
}

static bool reverse(gw_method_call *call) {
  gw_value array = call->arguments[0];
  if (!gw_count(array)) return gw_give(call, array);
  if (!gather(call, gw_items(array) + gw_count(array) - 1, gw_count(array), -1)) return false;
  call->arguments[0] = call->result;
  return true;
}

static bool sort(gw_method_call *call) {
  enum { COMPARISONS_PER_ITEM = 16 };
  gw_value array = call->arguments[0];
  uint32_t count = gw_count(array);
  if (!gw_runtime_scan(call->run, COMPARISONS_PER_ITEM * gw_weight(array))) return false;
  for (uint32_t i = 1; i < count; i++)
    if (gw_value_order(gw_items(array)[0], gw_items(array)[i]) == GW_UNORDERED)
      return gw_run_fail(call->run, "%s and %s have no order; sort only numbers or only strings",
                         gw_value_kind(gw_items(array)[0]), gw_value_kind(gw_items(array)[i]));
  const gw_value **order = gw_values_sort(call->run->heap, gw_items(array), count, 1);
  gw_value *items = GW_NEW(call->run->heap, gw_value, count);
  for (uint32_t i = 0; i < count; i++) items[i] = *order[i];
  return gw_runtime_new(call->run, GW_ARRAY, items, count, call->arguments) &&
         gw_give(call, call->arguments[0]);
}

static bool sort_descending(gw_method_call *call) {
  return reverse(call) && sort(call) && reverse(call);
}

static bool keep_between(gw_method_call *call, uint32_t from, uint32_t to) {
  return gw_access_slice(call->run, call->arguments[0], from, to, call->arguments);
}

/* The position of the first of the last `count` units. */
static uint32_t start_of_last(const gw_method_call *call, int64_t count) {
  uint32_t all = gw_value_length(call->arguments[0]);
  return count <= 0 ? all : count < all ? all - (uint32_t)count : 0;
}

static bool chop(gw_method_call *call) {
  return keep_between(call, start_of_last(call, call->arguments[1].integer),
                      gw_value_length(call->arguments[0]));
}

static bool crop(gw_method_call *call) {
  uint32_t from = position(call, 1, 0);
  return keep_between(call, from, end_after(call, from, 2));
}

static bool cut_at(gw_method_call *call, uint32_t at) {
  return gw_access_slice(call->run, call->arguments[0], at, gw_value_length(call->arguments[0]),
                         &call->result) &&
         keep_between(call, 0, at);
}

/* An array loses its end, and gives that. A string stays, and gives both parts. */
static bool split_at(gw_method_call *call) {
  gw_value whole = call->arguments[0];
  bool keeps_all = whole.type == GW_STRING && !call->arguments[1].integer; /* As Rhai has it. */
  if (!cut_at(call, keeps_all ? gw_value_length(whole) : position(call, 1, 0))) return false;
  if (whole.type == GW_ARRAY) return true;
  gw_value parts[] = {call->arguments[0], call->result};
  call->arguments[0] = whole;
  return gw_runtime_new(call->run, GW_ARRAY, parts, 2, &call->result);
}

static bool pop_text(gw_method_call *call) {
  if (call->count > 1) return cut_at(call, start_of_last(call, call->arguments[1].integer));
  return !gw_count(call->arguments[0]) || cut_at(call, start_of_last(call, 1));
}

/* Gives what it removes. */
static bool retain(gw_method_call *call) {
  gw_value array = call->arguments[0];
  uint32_t from = position(call, 1, 0), to = end_after(call, from, 2);
  if (from == to) return gw_give(call, gw_value_empty(GW_ARRAY));
  return gw_access_slice(call->run, array, 0, from, &call->result) &&
         gw_runtime_append(call->run, &call->result, gw_items(array) + to, gw_count(array) - to) &&
         keep_between(call, from, to);
}

static bool pad(gw_method_call *call) {
  while (gw_count(call->arguments[0]) < call->arguments[1].integer)
    if (!gw_runtime_append(call->run, call->arguments, call->arguments + 2, 1)) return false;
  return true;
}

static bool dedup(gw_method_call *call) {
  gw_value array = call->arguments[0], kept = gw_value_empty(GW_ARRAY);
  if (!gw_runtime_scan(call->run, gw_weight(array))) return false;
  for (uint32_t i = 0; i < gw_count(array); i++)
    if ((!i || !gw_value_equal(gw_items(kept)[gw_count(kept) - 1], gw_items(array)[i])) &&
        !gw_runtime_append(call->run, &kept, gw_items(array) + i, 1))
      return false;
  call->arguments[0] = kept;
  return true;
}

static bool fill_with(gw_method_call *call) {
  gw_value filled = call->arguments[1];
  if (!gw_operate(call->run, OP_ADD, &filled, call->arguments[0])) return false;
  call->arguments[0] = filled;
  return true;
}

static bool take(gw_method_call *call) {
  call->result = call->arguments[0];
  call->arguments[0] = gw_unset();
  return true;
}

static bool replace_whole(gw_method_call *call) {
  call->arguments[0] = call->arguments[1];
  return gw_give(call, call->arguments[2]);
}

/* What a sort makes of its comparison's answer. */
static bool goes_before(gw_method_call *call) {
  gw_value answer = call->arguments[0];
  if (answer.type == GW_BOOLEAN) return gw_give(call, answer);
  if (answer.type == GW_INTEGER) return gw_give(call, gw_boolean(answer.integer < 0));
  return gw_run_fail(call->run,
                     "a comparison must give an integer or a boolean, as 'a < b' does, not %s",
                     gw_value_kind(answer));
}

static bool range(gw_method_call *call) {
  gw_value next = call->arguments[0], step = call->arguments[2];
  gw_order direction = gw_value_order(gw_integer(0), step);
  if (direction == GW_EQUAL || direction == GW_UNORDERED)
    return gw_run_fail(call->run, "the step of a range cannot be 0");
  call->result = gw_value_empty(GW_ARRAY);
  while (gw_value_order(next, call->arguments[1]) == direction)
    if (!gw_runtime_append(call->run, &call->result, &next, 1) ||
        !gw_operate(call->run, OP_ADD, &next, step))
      return false;
  return true;
}

static bool is_set(gw_method_call *call) {
  return gw_give(call, gw_boolean(call->arguments->type != GW_UNSET));
}

static bool keys(gw_method_call *call) {
  gw_value whole = call->arguments[0];
  if (whole.type == GW_MAP) return gather(call, gw_items(whole), gw_value_length(whole), 2);
  call->result = gw_value_empty(GW_ARRAY);
  for (gw_value at = gw_integer(0); at.integer < gw_value_length(whole); at.integer++)
    if (!gw_runtime_append(call->run, &call->result, &at, 1)) return false;
  return true;
}

static bool values(gw_method_call *call) {
  gw_value whole = call->arguments[0];
  if (whole.type == GW_STRING) return gw_access_characters(call->run, whole, &call->result);
  if (whole.type == GW_ARRAY) return gw_give(call, whole);
  return gather(call, gw_items(whole) + (gw_count(whole) > 0), gw_value_length(whole), 2);
}

static bool elements(gw_method_call *call) {
  return call->arguments[0].type == GW_MAP ? keys(call) : values(call);
}

static bool itself(gw_method_call *call) { return gw_give(call, call->arguments[0]); }

static bool is_array(gw_method_call *call) {
  return gw_give(call, gw_boolean(call->arguments[0].type == GW_ARRAY));
}

static bool equals(gw_method_call *call) {
  call->result = call->arguments[0];
  return gw_operate(call->run, OP_EQUAL, &call->result, call->arguments[1]);
}

const gw_method gw_rhai_collections[] = {
    {"@set", NULL, GW_EDITS, set},
    {"@elements", "O", GW_READS, elements},
    {"@items", "Q", GW_READS, values},
    {"@map", "M", GW_READS, itself},
    {".len .length .size", "O", GW_PEEKS, length},
    {".is_empty .isEmpty", "O", GW_PEEKS, is_empty},
    {".contains .includes .has .hasOwnProperty", "OV", GW_PEEKS, contains},
    {".index_of .indexOf", "QVi", GW_PEEKS, index_of},
    {".get .at", "OV", GW_PEEKS, get},
    {".set", "CVV", GW_EDITS, set},
    {".remove", "CV", GW_EDITS, remove_part},
    {"", "SS", GW_EDITS, gw_rhai_string_remove},
    {".push", "AV*", GW_EDITS, push},
    {".pop", "Ai", GW_EDITS, pop_item},
    {"", "Si", GW_EDITS, pop_text},
    {".shift", "A", GW_EDITS, shift},
    {".unshift", "AV*", GW_EDITS, unshift},
    {".insert", "AIV", GW_EDITS, insert},
    {".splice", "AIiv*", GW_EDITS, splice},
    {".append .mixin", "OV", GW_EDITS, append},
    {".truncate", "QI", GW_EDITS, truncate_to},
    {".clear", "O", GW_EDITS, clear},
    {".reverse", "A", GW_EDITS, reverse},
    {".sort", "A", GW_EDITS, sort},
    {".sort_desc", "A", GW_EDITS, sort_descending},
    {".order", "A", GW_READS, sort},
    {".order_desc", "A", GW_READS, sort_descending},
    {".chop", "AI", GW_EDITS, chop},
    {".crop", "SIi", GW_EDITS, crop},
    {".drain", "AII", GW_EDITS, splice},
    {".retain", "AII", GW_EDITS, retain},
    {".dedup", "A", GW_EDITS, dedup},
    {".fill_with", "MM", GW_EDITS, fill_with},
    {".take", "V", GW_EDITS, take},
    {".pad", "AIV", GW_EDITS, pad},
    {"", "SIS", GW_EDITS, gw_rhai_string_pad},
    {"@split_at", "QI", GW_EDITS, split_at},
    {"range", "NNN", GW_READS, range},
    {"@replace", "VVV", GW_EDITS, replace_whole},
    {"@before", "V", GW_READS, goes_before},
    {"@array", "A", GW_READS, itself},
    {"@is_set", "V", GW_PEEKS, is_set},
    {".concat", "Qv*", GW_READS, concat},
    {".slice", "Qii", GW_READS, slice},
    {".extract .sub_string .substr", "QIi", GW_READS, extract},
    {".keys Object.keys", "O", GW_READS, keys},
    {".values Object.values .chars .to_chars", "O", GW_READS, values},
    {"Array.isArray", "V", GW_PEEKS, is_array},
    {".equals", "VV", GW_PEEKS, equals},
    {0}};
