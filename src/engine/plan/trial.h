/* One trial walk through a space: along the guide's tour where it can, and leg by leg where not. */
#ifndef GW_TRIAL_H
#define GW_TRIAL_H
#include "engine/plan/legs.h"

typedef struct {
  gw_space *space;
  uint32_t root;
  const gw_progress *progress;
  uint64_t elapsed_ms;
  uint64_t *random; /* May be NULL. */
  gw_range range;
  const bool *perishable; /* By element. */
  gw_arcs opening;        /* The moves that it begins with. */
  gw_indexes urgent;      /* Edges to go for before all else, in this order. */
  /* Guarded edges behind one-way edges, which it works toward while it still can. */
  gw_indexes gates;
  bool jumps_to_visit, guided, hasty, first_gain_only;
  /* Guarded edges are seen to first, by way of the tour's edges, so that most of the way there is
   * walking that had to be done anyway. */
  bool guards_first;
  bool rescues_at_any_cost; /* Even if that sets back the edge that it was going for. */
  uint8_t closed_surcharge;
  uint64_t work;        /* After this much it stops at the next gain. */
  uint64_t last_resort; /* The work for the last resort of its first leg. */
} gw_trial_request;

typedef enum {
  GW_STUCK,
  GW_CUT_SHORT, /* By its budget, or because a generator that does not plan takes over. */
  GW_FINISHED,
} gw_ending;

typedef struct {
  gw_arcs moves;
  gw_ending ending;
  bool out_of_work;
  uint32_t missed; /* Marks. */
  uint64_t cost;
  uint64_t least_cost;     /* Of any walk that finishes; 0 if that is not known. */
  gw_indexes missed_edges; /* Those that it wanted and did not take. */
  gw_indexes barred;       /* Edges on its way that it could not open, and guarded one-way edges. */
  gw_indexes spoiled_guards; /* Those of them that it led further from opening. */
} gw_trial;

/* The result is in `arena`. */
gw_trial gw_trial_run(gw_arena *arena, const gw_trial_request *request);
#endif
