/* The walks that all formats show of an attempt, each with the message that it gave, and the words
 * for their steps. Texts are not yet escaped. */
#ifndef GW_WALKS_H
#define GW_WALKS_H
#include "graphwalker/history.h"
#include "graphwalker/text.h"

#define GW_CASE_CAPTION "The case, for start_execution or graphwalker run --case"

/* Any string but the caption may be NULL. */
typedef struct {
  const char *introduction; /* A sentence of ours about the message. */
  const char *message;      /* To be shown as it is. NULL if an earlier walk has given the same. */
  const char *caption;      /* "Shrunk to 5 steps" */
  gw_past_steps steps;      /* The last ones. */
  uint64_t length;
  const char *advice;    /* For a reader who misses the earlier steps. */
  const char *case_json; /* On one line, of any length. */
  bool failed;           /* At its last step. */
} gw_shown_walk;
typedef GW_LIST(gw_shown_walk) gw_shown_walks;

/* The first is the one to read: the shortest. If that is not the attempt's own walk, that one comes
 * next, and then the reruns that gave other messages. */
gw_shown_walks gw_walks_of(gw_arena *arena, const gw_attempt *attempt);

/* That only its last `shown` steps are there; NULL if those are all. */
const char *gw_omission_note(gw_arena *arena, const gw_shown_walk *walk, uint32_t shown);

/* What the step should have shown: a value, "one of [...]", or NULL. */
const char *gw_expected_text(gw_arena *arena, const gw_past_step *step);
/* The variables that the step has changed, as "a=1; b=2"; all of them if that is not known. */
const char *gw_changes_text(gw_arena *arena, const gw_past_step *step);

typedef struct {
  const char *name, *value;
} gw_step_fact;
typedef GW_LIST(gw_step_fact) gw_step_facts;
/* Those that it has of its arguments, what was expected and observed, and the data around it. */
gw_step_facts gw_facts_of(gw_arena *arena, const gw_past_step *step);

/* A line for each of its last steps, with the data that it changed; then the facts of the last one
 * if it failed. Earlier steps are left out, with a note, beyond about `room` bytes. */
const char *gw_steps_text(gw_arena *arena, const gw_graph *graph, const gw_shown_walk *walk,
                          size_t room);
#endif
