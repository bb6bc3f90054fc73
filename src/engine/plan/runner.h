/* A trial walk in the making, and how it takes moves and legs. */
#ifndef GW_RUNNER_H
#define GW_RUNNER_H
#include "engine/plan/guide.h"
#include "engine/plan/trial.h"

typedef struct {
  const gw_trial_request *request;
  gw_arena *arena;
  gw_progress progress;
  gw_legs legs;
  gw_guide guide;
  uint32_t node;
  uint32_t wanted_at_laying;
  bool has_strayed;                 /* From the order that the tour was laid for. */
  uint32_t guards_done_in;          /* The component whose guarded edges have been seen to. */
  uint32_t urgent_in, urgent_tried; /* A component, and how many edges were tried there. */
  bool has_searched;    /* If not, it has only followed a tour, which is exact if it is not cut. */
  uint32_t prepared_in; /* The component where the gates have been seen to. */
  gw_groups set_within;
  bool *rescue_tried; /* By element. */
  gw_trial trial;
  uint32_t useful_moves; /* Up to the last gain. */
} gw_runner;

void gw_take(gw_runner *r, gw_arc move);
void gw_take_all(gw_runner *r, gw_arcs moves); /* Or as many as it takes to end the trial. */
/* To `target`, or if that is GW_NONE to anything; or first to an edge which that would spoil. */
bool gw_take_leg(gw_runner *r, gw_range range, uint32_t target);
uint32_t gw_current_component(const gw_runner *r);
#endif
