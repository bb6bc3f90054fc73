#include "engine/graph/domains.h"

#include <math.h>
#include <string.h>

#include "engine/graph/show.h"
#include "graphwalker/random.h"

/* A grid's points are exact in a double up to here. */
static const double LARGEST_POINT = 9e15;
enum {
  USUAL_SCALE = 1000 * 1000, /* Six decimals. */
  FEWEST_POINTS = 1000,      /* A narrower range gets more decimals. */
  TRIES_FOR_DATA = 4,        /* Half of all slots are unset, and others have the wrong type. */
  SHORT_STRING = 8,
};

static void lay_grid(gw_graph_parameter *parameter) {
  double minimum = parameter->written.minimum, maximum = parameter->written.maximum;
  double largest = fmax(fabs(minimum), fabs(maximum)), scale = USUAL_SCALE;
  while (largest * scale > LARGEST_POINT) scale /= 10;
  while (minimum < maximum && (maximum - minimum) * scale < FEWEST_POINTS &&
         largest * scale <= LARGEST_POINT / 10 && isfinite(scale * 10))
    scale *= 10;
  parameter->scale = scale;
  parameter->low = (int64_t)floor(minimum * scale);
  parameter->high = minimum < maximum ? (int64_t)ceil(maximum * scale) : parameter->low;
}

bool gw_parameter_prepare(gw_arena *arena, gw_parameter written, gw_dialect dialect,
                          gw_graph_parameter *parameter, gw_error *err) {
  *parameter = (gw_graph_parameter){.written = written, .scale = 1};
  if (written.domain == GW_NUMBER_DOMAIN) lay_grid(parameter);
  if (written.domain == GW_INTEGER_DOMAIN || written.domain == GW_STRING_DOMAIN) {
    parameter->low = (int64_t)written.minimum;
    parameter->high = (int64_t)written.maximum;
  }
  if (written.domain != GW_LISTED_DOMAIN) return true;
  for (const cJSON *item = written.values->child; item; item = item->next) {
    gw_value value;
    if (!gw_value_from_json(arena, dialect, item, &value, err)) return false;
    GW_PUSH(arena, &parameter->values, value);
  }
  return true;
}

static bool is_plain(gw_value value) {
  return value.type == GW_BOOLEAN || value.type == GW_INTEGER || value.type == GW_STRING ||
         (value.type == GW_FLOAT && isfinite(value.real));
}

/* Makes each value what it would be after it was written as JSON and read back. */
static bool pass_through_json(gw_machine *machine, gw_dialect dialect, gw_values *values,
                              gw_error *err) {
  bool copied = false, read = true;
  for (uint32_t i = 0; i < values->count && read; i++) {
    if (is_plain(values->items[i])) continue;
    if (!copied)
      values->items = gw_copy(machine->heap, values->items, values->count * sizeof(gw_value));
    copied = true;
    machine->work += gw_value_weight(values->items[i]);
    gw_arena *before = gw_json_use(machine->heap);
    read = gw_value_from_json(machine->heap, dialect, gw_value_to_json(values->items[i]),
                              &values->items[i], err);
    gw_json_use(before);
  }
  return read;
}

static bool run_list(gw_machine *machine, const gw_value *slots, gw_value_set *set, gw_error *err) {
  const gw_parameter *written = &set->parameter->written;
  gw_value list;
  bool ran =
      gw_expression_value(machine, set->parameter->list, slots, &list, err) &&
      (gw_value_items(list, &set->values) ||
       gw_fail(err, GW_INVALID_DATA, "it gives no array; make it give one, such as [1, 2]")) &&
      pass_through_json(machine, set->dialect, &set->values, err);
  machine->work += set->values.count;
  return ran || gw_fail_at(err, GW_INVALID_DATA, "the list `%s` of '%s'",
                           gw_excerpt(machine->heap, written->script), written->name);
}

bool gw_value_set_at(gw_machine *machine, const gw_signature *signature, uint32_t index,
                     const gw_value *slots, gw_value_set *set, gw_error *err) {
  const gw_graph_parameter *parameter = &signature->items[index];
  *set = (gw_value_set){parameter, signature->dialect, parameter->values, parameter->low,
                        parameter->high};
  if (parameter->list && slots && !run_list(machine, slots, set, err)) return false;
  if (gw_is_list(set)) set->high = (int64_t)set->values.count - 1;
  return true;
}

gw_value_set *gw_value_sets_at(gw_machine *machine, const gw_signature *signature,
                               const gw_value *slots, gw_error *err) {
  gw_value_set *sets = gw_alloc(machine->heap, signature->count * sizeof *sets);
  for (uint32_t i = 0; i < signature->count; i++)
    if (!gw_value_set_at(machine, signature, i, slots, &sets[i], err)) return NULL;
  return sets;
}

uint64_t gw_value_set_size(const gw_value_set *set) {
  gw_domain domain = set->parameter->written.domain;
  if ((domain == GW_NUMBER_DOMAIN && set->low < set->high) ||
      (domain == GW_STRING_DOMAIN && set->high > 0))
    return GW_ENDLESS_SET;
  return (uint64_t)(set->high - set->low + 1);
}

bool gw_value_as_number(gw_value value, double *number) {
  if (value.type != GW_INTEGER && value.type != GW_FLOAT) return false;
  *number = value.type == GW_INTEGER ? (double)value.integer : value.real;
  return true;
}

static bool begins_character(char byte) { return (byte & 0xc0) != 0x80; }

static int64_t length_of(gw_value string) {
  gw_arena scratch = {0};
  int64_t length = 0;
  for (const char *byte = gw_value_text(&scratch, string); *byte; byte++)
    length += begins_character(*byte);
  gw_arena_free(&scratch);
  return length;
}

static bool list_has(gw_values values, gw_value value, gw_value *member) {
  double wanted, number;
  bool is_number = gw_value_as_number(value, &wanted), found = false;
  for (uint32_t i = 0; i < values.count; i++) {
    bool same = gw_value_same(values.items[i], value);
    bool equal = is_number && values.items[i].type != value.type &&
                 gw_value_as_number(values.items[i], &number) && number == wanted;
    if (same || equal) *member = values.items[i];
    if (same) return true;
    found |= equal;
  }
  return found;
}

bool gw_value_set_has(const gw_value_set *set, gw_value value, gw_value *member) {
  const gw_parameter *written = &set->parameter->written;
  if (gw_is_list(set)) return list_has(set->values, value, member);
  *member = value;
  if (written->domain == GW_STRING_DOMAIN) {
    int64_t length = value.type == GW_STRING ? length_of(value) : -1;
    return length >= set->low && length <= set->high;
  }
  double number;
  if (!gw_value_as_number(value, &number) ||
      !(number >= written->minimum && number <= written->maximum))
    return false;
  if (written->domain == GW_NUMBER_DOMAIN) {
    *member = gw_value_of_number(set->dialect, number);
    return true;
  }
  *member = (gw_value){GW_INTEGER, {(int64_t)number}};
  return number == trunc(number);
}

static gw_value string_of_length(gw_arena *arena, int64_t length, gw_value like) {
  const char *start = like.type == GW_STRING ? gw_value_text(arena, like) : "";
  size_t kept = 0;
  for (; start[kept] && (length || !begins_character(start[kept])); kept++)
    length -= begins_character(start[kept]);
  char *text = gw_alloc(arena, kept + (size_t)length + 1);
  memcpy(text, start, kept);
  memset(text + kept, 'a', (size_t)length);
  text[kept + (size_t)length] = '\0';
  return gw_value_of_text(arena, text);
}

gw_value gw_value_at_point(gw_arena *arena, const gw_value_set *set, int64_t point, gw_value like) {
  const gw_parameter *written = &set->parameter->written;
  if (gw_is_list(set)) return set->values.items[point];
  if (written->domain == GW_INTEGER_DOMAIN) return (gw_value){GW_INTEGER, {point}};
  if (written->domain == GW_STRING_DOMAIN) return string_of_length(arena, point, like);
  double number =
      fmin(fmax((double)point / set->parameter->scale, written->minimum), written->maximum);
  if (point == set->low) number = written->minimum;
  if (point == set->high) number = written->maximum;
  return gw_value_of_number(set->dialect, number);
}

static int64_t clamp(const gw_value_set *set, int64_t point) {
  return point < set->low ? set->low : point > set->high ? set->high : point;
}

int64_t gw_point_of(const gw_value_set *set, gw_value member) {
  double number;
  if (!gw_value_as_number(member, &number)) return length_of(member);
  return clamp(set, (int64_t)round(number * set->parameter->scale));
}

int64_t gw_simplest_point(const gw_value_set *set) { return clamp(set, 0); }

static int64_t any_point(int64_t low, int64_t high, uint64_t *random) {
  return low + (int64_t)(gw_random_next(random) % (uint64_t)(high - low + 1));
}

/* Any slot's value, or any key or item inside it. */
static gw_value any_in_data(gw_values slots, uint64_t *random) {
  gw_value value = {0};
  for (gw_values inside = slots; inside.count;) {
    value = inside.items[gw_random_below(random, inside.count)];
    if (!gw_value_items(value, &inside) && !gw_value_entries(value, &inside)) break;
  }
  return value;
}

/* Each order of magnitude, counted from the simplest point, is as likely. */
static int64_t small_point(const gw_value_set *set, uint64_t *random) {
  int bits = 64 - __builtin_clzll((uint64_t)(set->high - set->low) | 1);
  int64_t reach = INT64_C(1) << gw_random_below(random, (uint32_t)bits),
          middle = gw_simplest_point(set);
  return any_point(clamp(set, middle - reach), clamp(set, middle + reach), random);
}

static int64_t draw_point(const gw_value_set *set, uint64_t *random) {
  switch (gw_random_below(random, 12)) {
    case 0:
    case 1:
      return set->low;
    case 2:
    case 3:
      return set->high;
    case 4:
      return clamp(set, gw_random_below(random, 2) ? set->low + 1 : set->high - 1);
    case 5:
      return gw_simplest_point(set);
    case 6:
    case 7:
      return small_point(set, random);
    default:
      return any_point(set->low, set->high, random);
  }
}

/* Most numbers that systems meet are whole, or have two decimals. */
static int64_t round_off(const gw_value_set *set, int64_t point, uint64_t *random) {
  static const double units[] = {1, 0.01, 0};
  double unit = units[gw_random_below(random, GW_COUNT(units))] * set->parameter->scale;
  if (unit < 1 || unit > LARGEST_POINT || point == set->low || point == set->high) return point;
  return clamp(set, point - point % (int64_t)round(unit));
}

static gw_value draw_string(gw_arena *arena, const gw_value_set *set, uint64_t *random) {
  static const char *const alphabets[] = {
      "ab", /* Few letters, so that two arguments are often equal. */
      "abcdefghijklmnopqrstuvwxyz",
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
      "0123456789",
      " ",
      "a \t\n'\"\\<>&%;/.-_*",
      "\u00e9\u00df\u00f1\u0416\u03a9\u05d0\u0639\u4e2d\u3042\U0001f600"};
  const char *alphabet = alphabets[gw_random_below(random, GW_COUNT(alphabets))];
  size_t size = strlen(alphabet);
  int64_t length = gw_random_below(random, 2)
                       ? draw_point(set, random)
                       : any_point(set->low, clamp(set, set->low + SHORT_STRING), random);
  gw_text text = {.arena = arena};
  while (length--) {
    size_t at = gw_random_below(random, (uint32_t)size);
    while (!begins_character(alphabet[at])) at--;
    gw_text_add_bytes(&text, alphabet + at, gw_utf8_size(alphabet + at, size - at));
  }
  return gw_value_of_text(arena, gw_text_string(&text));
}

gw_value gw_value_draw(gw_arena *arena, const gw_value_set *set, gw_values slots,
                       uint64_t *random) {
  if (gw_is_list(set)) return set->values.items[gw_random_below(random, set->values.count)];
  gw_value member;
  if (!gw_random_below(random, 4))
    for (int i = 0; i < TRIES_FOR_DATA; i++)
      if (gw_value_set_has(set, any_in_data(slots, random), &member)) return member;
  gw_domain domain = set->parameter->written.domain;
  if (domain == GW_STRING_DOMAIN) return draw_string(arena, set, random);
  int64_t point = draw_point(set, random);
  if (domain == GW_NUMBER_DOMAIN) point = round_off(set, point, random);
  return gw_value_at_point(arena, set, point, (gw_value){0});
}
