/* Arithmetic on bounds is that of doubles. Its rounding keeps order, so the same operation on the
 * bounds gives bounds for what a script computes. */
#include "script/facts/ranges/range.h"

#include <float.h>
#include <math.h>

#include "script/run/operators.h"
#include "script/run/value.h"

/* Up to here a double is exact for Rhai's integers too. A bound beyond it is moved outward. */
static const double FARTHEST = 0x1p50;
/* More than the relative gap at which Rhai takes two floats for equal. */
static const double RHAI_TOLERANCE = 4 * DBL_EPSILON;

gw_range gw_range_new(unsigned kinds, double low, double high) {
  unsigned sized = kinds & K_SIZED, measured = kinds & (K_SIZED | K_ORDERED);
  bool has_two_measures = sized && (kinds & (K_ORDERED | K_NAN) || sized & (sized - 1));
  if (kinds & K_OTHER || has_two_measures)
    return (gw_range){(kinds & K_UNSET) | K_OTHER, false, INFINITY, -INFINITY};
  if (sized || measured == K_BOOLEAN) low = fmax(low, 0);
  if (measured == K_BOOLEAN) high = fmin(high, 1);
  if (!(kinds & K_REAL)) {
    low = ceil(low);
    high = floor(high);
  }
  if (!measured || low > high) return (gw_range){kinds & ~measured, false, INFINITY, -INFINITY};
  return (gw_range){kinds, false, low < -FARTHEST ? -INFINITY : fmin(low, FARTHEST),
                    high > FARTHEST ? INFINITY : fmax(high, -FARTHEST)};
}

gw_range gw_range_between(gw_range range, double low, double high) {
  gw_range result = gw_range_new(range.kinds, low, high);
  result.steady = range.steady;
  return result;
}

gw_range gw_range_unknown(void) { return gw_range_new(K_UNSET | K_OTHER, 0, 0); }

gw_range gw_range_of_numbers(double low, double high, bool whole) {
  return gw_range_new(whole ? K_WHOLE : K_REAL, low, high);
}

/* JavaScript counts some characters as two. */
gw_range gw_range_of_texts(double shortest, double longest) {
  return gw_range_new(K_TEXT, shortest, 2 * longest);
}

gw_range gw_range_of(gw_value value) {
  static const unsigned kinds[] = {
      [GW_UNSET] = K_UNSET,     [GW_UNDEFINED] = K_ABSENT, [GW_NULL] = K_ABSENT,
      [GW_BOOLEAN] = K_BOOLEAN, [GW_INTEGER] = K_WHOLE,    [GW_FLOAT] = K_REAL,
      [GW_STRING] = K_TEXT,     [GW_ARRAY] = K_ARRAY,      [GW_MAP] = K_RECORD,
      [GW_RECORD] = K_RECORD,   [GW_DICTIONARY] = K_KEYED, [GW_SET] = K_KEYED};
  if (gw_is_collection(value) && value.object->identity) return gw_range_new(K_OTHER, 0, 0);
  double measure = gw_is_object(value) ? gw_value_length(value) : gw_real(value);
  if (value.type == GW_STRING && gw_count(value) != gw_value_length(value))
    return gw_range_of_texts(measure, measure);
  return gw_range_new(isnan(measure) ? K_NAN : kinds[value.type], measure, measure);
}

gw_values gw_range_entries(gw_arena *arena, gw_value whole) {
  enum { MOST_KEYS = 32 }; /* A larger one is more likely to be a table than a set of counters. */
  gw_values entries = {0};
  if (gw_range_of(whole).kinds != K_RECORD || gw_value_length(whole) > MOST_KEYS) return entries;
  for (uint32_t i = 0; i < gw_count(whole); i += 2) {
    if (!gw_range_suits_field(gw_range_of(gw_items(whole)[i + 1]))) continue;
    GW_PUSH(arena, &entries, gw_items(whole)[i]);
    GW_PUSH(arena, &entries, gw_items(whole)[i + 1]);
  }
  return entries;
}

gw_range gw_range_join(gw_range a, gw_range b) {
  if (!a.kinds || !b.kinds) return a.kinds ? a : b;
  return gw_range_new(a.kinds | b.kinds, fmin(a.low, b.low), fmax(a.high, b.high));
}

const char *gw_range_describe(gw_arena *arena, gw_range range, const char *name) {
  double low = range.low + 0.0, high = range.high + 0.0; /* Not -0. */
  if (range.kinds == K_UNSET) return gw_format(arena, "%s is never set", name);
  if (range.kinds & K_BOOLEAN)
    return range.kinds == K_BOOLEAN && low == high
               ? gw_format(arena, "%s is always %s", name, low > 0 ? "true" : "false")
               : NULL;
  if (isinf(high) && (isinf(low) || (range.kinds & K_SIZED && low == 0))) return NULL;
  if (range.kinds & K_SIZED)
    name =
        gw_format(arena, range.kinds & (K_TEXT | K_ARRAY) ? "%s.length" : "the size of %s", name);
  if (range.kinds & (K_UNSET | K_ABSENT)) name = gw_format(arena, "%s, if it has a value,", name);
  if (low == high) return gw_format(arena, "%s is always %.14g", name, low);
  if (isinf(high)) return gw_format(arena, "%s never goes below %.14g", name, low);
  if (isinf(low)) return gw_format(arena, "%s never goes above %.14g", name, high);
  return gw_format(arena, "%s stays between %.14g and %.14g", name, low, high);
}

gw_range gw_range_if(gw_range range, bool truth) {
  range = gw_range_only(range, ~(unsigned)(truth ? K_UNSET | K_ABSENT | K_NAN : K_COLLECTION));
  if (!(range.kinds & K_ORDERED)) return range;
  if (!truth) return gw_range_between(range, fmax(range.low, 0), fmin(range.high, 0));
  return gw_range_compared(range, OP_NOT_EQUAL, gw_range_new(K_WHOLE, 0, 0), true, true, true);
}

gw_range gw_range_compared(gw_range range, gw_opcode op, gw_range other, bool outcome, bool is_left,
                           bool javascript) {
  bool allows_nan = (op == OP_NOT_EQUAL || op == OP_NOT_SAME) == outcome;
  if (allows_nan && other.kinds & K_NAN) return range;
  if (!allows_nan) range.kinds &= ~(unsigned)K_NAN;
  bool less = gw_comparison_holds(op, is_left ? GW_LESS : GW_GREATER) == outcome,
       equal = gw_comparison_holds(op, GW_EQUAL) == outcome,
       greater = gw_comparison_holds(op, is_left ? GW_GREATER : GW_LESS) == outcome;
  double least = other.low, most = other.high, low = range.low, high = range.high;
  if (!equal) {
    least = nextafter(least, INFINITY);
    most = nextafter(most, -INFINITY);
  } else if (!javascript && (range.kinds | other.kinds) & K_REAL) {
    least -= RHAI_TOLERANCE * (1 + fabs(least));
    most += RHAI_TOLERANCE * (1 + fabs(most));
  }
  bool lacks_one_value = !equal && other.low == other.high;
  if (!less || (lacks_one_value && low == other.low)) low = fmax(low, least);
  if (!greater || (lacks_one_value && high == other.high)) high = fmin(high, most);
  return gw_range_between(range, low, high);
}

static bool is_endless(gw_range range) { return isinf(range.low) || isinf(range.high); }
static bool has_zero(gw_range range) { return range.low <= 0 && range.high >= 0; }

gw_range gw_range_calculate(gw_opcode op, gw_range a, gw_range b, bool javascript) {
  if (op < OP_ADD || op > OP_REMAINDER || (op == OP_DIVIDE && has_zero(b)))
    return gw_range_unknown();
  unsigned kinds = a.kinds | b.kinds | (javascript && op == OP_DIVIDE ? K_REAL : 0);
  double low = INFINITY, high = -INFINITY;
  bool makes_nan = op >= OP_MULTIPLY && (is_endless(a) || is_endless(b));
  if (op == OP_REMAINDER) {
    double most = fmax(fmax(-b.low, b.high) - !(kinds & K_REAL), 0);
    low = fmax(fmin(a.low, 0), -most);
    high = fmin(fmax(a.high, 0), most);
    makes_nan |= has_zero(b);
  }
  for (unsigned corner = 0; op != OP_REMAINDER && corner < 4; corner++) {
    double result =
        gw_calculate_floats(op, corner & 1 ? a.high : a.low, corner & 2 ? b.high : b.low);
    makes_nan |= isnan(result);
    if (isnan(result)) result = 0; /* As near that corner, where 0 meets a large number. */
    double cut = op == OP_DIVIDE && !javascript ? trunc(result) : result;
    low = fmin(low, fmin(result, cut));
    high = fmax(high, fmax(result, cut));
  }
  if (makes_nan && (javascript || kinds & K_REAL)) kinds |= K_NAN;
  return gw_range_between((gw_range){.kinds = kinds, .steady = a.steady && b.steady}, low, high);
}
