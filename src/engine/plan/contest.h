/* The best of many trial walks, each of which learns from those before it. */
#ifndef GW_CONTEST_H
#define GW_CONTEST_H
#include "engine/plan/trial.h"

/* Start with the first three. */
typedef struct {
  gw_arena *arena;
  gw_trial_request trial;
  uint32_t slack_percent; /* How far above the lower bound is short enough. */
  gw_trial best;
  uint64_t least_cost; /* Of any walk that finishes; 0 if that is not known. */
  uint64_t work_of_last, random;
  bool *perishable, *is_gate; /* By element. */
} gw_contest;

/* Runs one trial, and another if that gains nothing but shows what to prepare for. */
void gw_contest_run(gw_contest *contest);
/* Runs more, within a budget, until the contest is won. */
void gw_contest_improve(gw_contest *contest);
/* Whether the best walk is short enough, or is only the first part of a plan. */
bool gw_contest_is_won(const gw_contest *contest);
#endif
