/* What a walk has tested so far: the faults that it has shown, the situations that it has been in,
 * and the systems that it suspects. All of this is bounded by the size of the model, however long
 * the walk. advance.h says what one more move would add. */
#ifndef GW_EXPLORER_H
#define GW_EXPLORER_H
#include "engine/criteria/faults/criterion.h"
#include "engine/plan/explore/suspects.h"

typedef enum { GW_FAULT_SOUGHT, GW_FAULT_SHOWN, GW_FAULT_SET_ASIDE } gw_fault_status;

/* An entry of the journal is a fault with its new status, or a cell that was counted. */
enum { GW_CELL_ENTRY = GW_FAULT_SET_ASIDE + 1, GW_ENTRY_KINDS };
enum { GW_MOST_COUNTED = 100 }; /* A search adds to a count, and must not overflow it. */

/* What a walk carries from move to move, beside its state. */
typedef struct {
  gw_past past;
  gw_suspects suspects;
} gw_aftermath;

/* What a move has tested. */
typedef struct {
  gw_indexes faults; /* That it shows for the first time. */
  gw_indexes cells;  /* Of its situations. */
  float worth;       /* Of those situations. */
} gw_yield;

typedef struct gw_explorer {
  const gw_subgraph *subgraph;
  const gw_faults *faults;
  gw_mutator mutator;
  uint8_t *status;  /* A gw_fault_status, by fault. */
  uint32_t *sought; /* By element: how many of its faults are. */
  uint32_t sought_count;
  bool has_criterion;
  const gw_moves *witnesses; /* As in gw_fault_criterion. */
  const bool
      *models; /* As the latest search has set it: by model, or NULL for all, whose are sought. */
  uint64_t *stamps, stamp;  /* By fault: the advance in which it was last seen to be infected. */
  gw_experience experience; /* It has no counts if only the faults are followed. */
  uint32_t used_cells;
  gw_aftermath aftermath;
  gw_arena aftermath_arena;
  uint64_t idle;         /* Moves since one showed a fault. */
  gw_indexes just_shown; /* By the latest move. It is in the aftermath's arena. */
  gw_arena search_arena,
      search_scratch; /* Empty between searches, which come at every few moves. */

  /* For saving (journal.h): the changes since the last checkpoint. */
  gw_arena journal_arena;
  gw_text journal;
  bool needs_checkpoint;
  uint64_t checkpoint_size, written;
} gw_explorer;

typedef struct {
  const gw_subgraph *subgraph;
  const gw_fault_criterion *criterion; /* If NULL, it lists the faults itself. */
  const bool *optional;
  uint32_t start;
  const gw_value *fresh; /* It is copied. */
  bool has_situations;
} gw_explorer_request;

gw_explorer *gw_explorer_new(gw_arena *arena, const gw_explorer_request *request);
void gw_explorer_free(gw_explorer *explorer); /* Accepts NULL. */

/* What a move tests, worked out before it is known to be made. */
typedef struct {
  gw_arena arena; /* Holds all the rest. */
  gw_aftermath aftermath;
  gw_yield yield;
} gw_tested;

/* Makes the move part of the walk, and takes over its arena. */
void gw_explorer_keep(gw_explorer *explorer, gw_tested *tested);
void gw_explorer_set_status(gw_explorer *explorer, uint32_t fault, gw_fault_status status);
void gw_explorer_count(gw_explorer *explorer, uint32_t cell);
/* Stops seeking the faults that have not been shown. */
void gw_explorer_set_aside(gw_explorer *explorer);

static inline bool gw_is_sought(const gw_explorer *explorer, uint32_t fault) {
  if (explorer->status[fault] != GW_FAULT_SOUGHT) return false;
  uint32_t element = explorer->faults->list.items[fault].element;
  return !explorer->models || explorer->models[explorer->subgraph->graph->elements[element].model];
}
#endif
