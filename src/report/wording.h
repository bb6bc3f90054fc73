/* The names and sentences that all formats share, as plain text that is not yet escaped. */
#ifndef GW_WORDING_H
#define GW_WORDING_H
#include "report/section.h"

/* Bytes that are shown of a name, of a step's variables and of a message. */
enum { GW_SHOWN_NAME = 200, GW_SHOWN_DATA = 400, GW_SHOWN_MESSAGE = 8000 };
enum { GW_SHOWN_NAMES = 8 }; /* Of the elements that have one requirement. */

const char *gw_number_text(gw_arena *arena, uint64_t number);                  /* "12,000" */
const char *gw_count_text(gw_arena *arena, uint64_t number, const char *noun); /* "2 steps" */
const char *gw_percent_text(gw_arena *arena, gw_share share); /* Rounded down: "99.9%". */
const char *gw_share_text(gw_arena *arena, gw_share share);   /* "12 of 14" */

const char *gw_document_title(gw_arena *arena, const gw_document *document);
const char *gw_model_name(gw_arena *arena, const gw_model *model);
/* Its name, or else its id. */
const char *gw_element_name(gw_arena *arena, const gw_graph *graph, uint32_t element);
/* The same, after its model's name if there are several. */
const char *gw_element_full_name(gw_arena *arena, const gw_graph *graph, uint32_t element);
/* The full names of the first few. */
const char *gw_element_names(gw_arena *arena, const gw_graph *graph, gw_indexes elements);
/* An edge's "[guard]" or a vertex's "⇄ SHARED_STATE"; NULL if it has none. */
const char *gw_element_note(gw_arena *arena, const gw_graph *graph, uint32_t element);
/* "vertex", or for an edge "v_From → v_To [guard]". */
const char *gw_element_place(gw_arena *arena, const gw_graph *graph, uint32_t element);

const char *gw_outcome_title(gw_outcome outcome); /* "Passed" */
const char *gw_requirement_status_name(gw_requirement_status status);
/* "12 of 14 edges and 7 of 7 vertices covered in 31 steps.", and one for each condition. */
const char *gw_coverage_sentence(gw_arena *arena, const gw_section *section);
/* "7 of 9 passed, 2 untested, 1 more infeasible" */
const char *gw_condition_sentence(gw_arena *arena, const gw_condition_result *condition);
/* That attempts are gone from memory; NULL if none is. */
const char *gw_cut_note(gw_arena *arena, const gw_section *section);
/* "5 passed, 1 failed, 2 untested" */
const char *gw_requirements_sentence(gw_arena *arena, const gw_section *section);
/* How many failures are not shown; NULL if all are. */
const char *gw_failures_note(gw_arena *arena, const gw_section *section);

/* Its label, or else its model and generator; and which path of a suite it walks. */
const char *gw_execution_name(gw_arena *arena, const gw_graph *graph, const gw_attempt *attempt);
/* How it ended, or that it has not. */
const char *gw_attempt_sentence(gw_arena *arena, const gw_graph *graph, const gw_attempt *attempt);
/* The same in a few words, for an attempt among a section's `stops`. */
const char *gw_stop_title(gw_arena *arena, const gw_attempt *attempt);
/* Which run it is, and what would walk it again. `alike` runs have ended the same way. */
const char *gw_origin_sentence(gw_arena *arena, const gw_section *section,
                               const gw_attempt *attempt, uint32_t alike);
#endif
