/* Scripts run on ranges of values instead of values: abstract interpretation with intervals (Cousot
 * and Cousot, 1977). A result holds all that a real run could give, and may hold more. */
#ifndef GW_RANGES_H
#define GW_RANGES_H
#include "graphwalker/script.h"

/* A set of values: their kinds, and bounds on the number or on the length. */
typedef struct {
  unsigned kinds;   /* 0 if there is no value. */
  bool steady;      /* It does not creep as a counter does, so its bounds may be limits. */
  double low, high; /* Either may be infinite. If no kind has a measure, `low` is above `high`. */
} gw_range;

gw_range gw_range_unknown(void);
gw_range gw_range_of(gw_value value);
gw_range gw_range_of_numbers(double low, double high, bool whole);
gw_range gw_range_of_texts(double shortest, double longest);        /* In characters. */
gw_range gw_range_between(gw_range range, double low, double high); /* With other bounds. */
gw_range gw_range_join(gw_range a, gw_range b);
static inline bool gw_range_same(gw_range a, gw_range b) {
  return a.kinds == b.kinds && a.low == b.low && a.high == b.high;
}
/* "n stays between 0 and 8", or NULL if there is nothing to say. */
const char *gw_range_describe(gw_arena *arena, gw_range range, const char *name);

/* The range of `whole[key]` has a slot of its own, after those of the program. It counts only while
 * `whole` is known to be an object or a map. */
typedef struct {
  gw_value key;
  uint32_t slot;
} gw_range_field;
typedef GW_LIST(gw_range_field) gw_range_fields;

/* The keys of an object or a map that are worth following, each with its value. */
gw_values gw_range_entries(gw_arena *arena, gw_value whole);

typedef struct {
  gw_range *slots;    /* A global that both dialects use must be unknown: they measure otherwise. */
  uint32_t *place_of; /* Room for an index for each slot, all GW_NONE. */
  const gw_range_fields *fields; /* By slot of the program. */
  gw_arena scratch;              /* For the caller to free. */

  /* Of the latest step, and valid until the next. */
  uint64_t work;
  bool opened;            /* Its guard may be true. */
  gw_indexes touched;     /* The slots that its scripts read or write, and their fields. */
  GW_LIST(double) limits; /* The steady numbers that they compare with, or cut off at. */
} gw_range_machine;

/* Narrows the slots by `guard`, which may be NULL, and changes them by `actions`. Returns false,
 * with the slots as they were, if no values get through. Beyond a fixed amount of work it settles
 * for an unknown result. */
bool gw_range_step(gw_range_machine *machine, const gw_script *guard, gw_scripts actions);
#endif
