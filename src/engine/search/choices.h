/* The arguments that a search tries for an edge, remembered by the data that they depend on.
 *
 * The solver varies only the parameters that bear on the guard or on tracked slots. The others are
 * free: they get random values, so that a plan tests with more than the simplest. */
#ifndef GW_CHOICES_H
#define GW_CHOICES_H
#include "engine/search/effort.h"
#include "engine/search/solver.h"
#include "engine/search/tuples.h"

typedef struct {
  uint32_t edge;
  gw_solutions solutions;
  const bool *varies; /* By parameter. */
  bool has_free;
  bool steers; /* Other arguments may lead to other tracked values, or to other marks. */
} gw_choice;

typedef struct {
  gw_arena *arena;
  gw_effort *effort;
  const gw_stepper *stepper; /* Has the data, and says which scripts run. */
  const bool *tracked;       /* By slot; may be NULL. */
  /* By slot: its value is known although it is not stored, as with a constant or an argument. */
  bool *fixed;
  bool *watched; /* By slot: goals read it. */
  gw_tuples views;
  GW_LIST(gw_choice *) by_view;
} gw_choices;

gw_choices gw_choices_new(gw_arena *arena, gw_effort *effort, const bool *tracked,
                          const gw_stepper *stepper);
/* The slots that the choice for an edge with parameters depends on. */
gw_indexes gw_choice_reads(gw_choices *choices, uint32_t edge);
/* With the stepper's data, where `view` is a hash of those slots. */
const gw_choice *gw_choice_for(gw_choices *choices, uint32_t edge, uint64_t view);
/* The same with no parameter left free. It is not remembered. */
const gw_choice *gw_choice_of_all(gw_choices *choices, uint32_t edge);
/* Open solution `index`, with values for the free parameters, in the effort's arena. */
const gw_value *gw_choice_arguments(gw_choices *choices, const gw_choice *choice, uint32_t index,
                                    uint64_t *random);

/* For a whole state, outside any space: `move` with each of the arguments that are worth trying. If
 * it has no parameters, or none open it, that is one move. */
gw_moves gw_moves_to(gw_effort *effort, gw_state state, gw_move move);
/* Whether the guard of any element is open with this data, for some arguments that can be found. */
bool gw_is_open_at(gw_effort *effort, gw_state state, uint32_t element);
#endif
