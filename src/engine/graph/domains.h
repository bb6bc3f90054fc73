/* The values that a parameter may have with given data.
 *
 * Every domain is a row of whole points, so that one kind of search serves all: the index in a
 * list, an integer, a number on a grid of six decimals or so, or the length of a string. An
 * argument is always a value that JSON holds exactly, so a path replays as it was walked. */
#ifndef GW_DOMAINS_H
#define GW_DOMAINS_H
#include "graphwalker/graph.h"

#define GW_ENDLESS_SET UINT64_MAX

typedef struct {
  const gw_graph_parameter *parameter;
  gw_dialect dialect;
  gw_values values;  /* Of a list. */
  int64_t low, high; /* Its first and last point. */
} gw_value_set;

/* Fills in all of a parameter but its slot and its script. Fails if a listed value is too large. */
bool gw_parameter_prepare(gw_arena *arena, gw_parameter written, gw_dialect dialect,
                          gw_graph_parameter *parameter, gw_error *err);

/* For parameter `index`. A scripted list runs on `machine`, and may borrow from `slots`; it fails
 * if the script does, or gives no list. With no slots, such a list is empty. */
bool gw_value_set_at(gw_machine *machine, const gw_signature *signature, uint32_t index,
                     const gw_value *slots, gw_value_set *set, gw_error *err);
/* The same for each parameter, in the machine's heap; NULL on failure. */
gw_value_set *gw_value_sets_at(gw_machine *machine, const gw_signature *signature,
                               const gw_value *slots, gw_error *err);

static inline bool gw_is_list(const gw_value_set *set) {
  gw_domain domain = set->parameter->written.domain;
  return domain == GW_LISTED_DOMAIN || domain == GW_SCRIPTED_DOMAIN;
}

/* GW_ENDLESS_SET if its points are not all of its values, as with numbers and strings. */
uint64_t gw_value_set_size(const gw_value_set *set);
/* Whether it has `value`. `member` is then that value as an argument: 7.0 for a number, say. */
bool gw_value_set_has(const gw_value_set *set, gw_value value, gw_value *member);
/* The value at a point, from `low` to `high`. A string begins as `like` does, if that is one. */
gw_value gw_value_at_point(gw_arena *arena, const gw_value_set *set, int64_t point, gw_value like);
/* The nearest point to a member of a range. */
int64_t gw_point_of(const gw_value_set *set, gw_value member);
/* The point of the simplest value: the first of a list, the nearest to zero, or the shortest. */
int64_t gw_simplest_point(const gw_value_set *set);

/* A random member of a set that is not empty. It favours the ends of a range, small values, and
 * those that are in `slots` already; and strings that are empty, blank, long or not Latin. */
gw_value gw_value_draw(gw_arena *arena, const gw_value_set *set, gw_values slots, uint64_t *random);

/* False unless the value is an integer or a float. */
bool gw_value_as_number(gw_value value, double *number);
#endif
