/* What a move does to the guards of the edges that are still wanted. */
#ifndef GW_WATCH_H
#define GW_WATCH_H
#include "engine/goals/progress.h"
#include "engine/search/space.h"

typedef struct {
  gw_space *space;
  const gw_progress *progress;
  const bool *perishable; /* By element: edges that might not open again once they close. */
  bool *dead;             /* By element: edges that are proved never to open again. */
  gw_groups readers;      /* By column of the space: the wanted edges whose guards read it. */
  uint32_t guard_count;   /* How many edges that is. */
} gw_watch;

typedef enum {
  GW_HARMLESS,
  GW_HINDERS, /* A guard gets further from opening. */
  GW_SPOILS,  /* That guard is perishable. */
  GW_RUINS,   /* Through a variable that only moves one way. */
} gw_harm;

typedef struct {
  bool helps; /* A guard comes nearer to opening, and is within a few such moves of it. */
  gw_harm harm;
} gw_effect;

/* For the progress as it is now. It may then advance. */
gw_watch gw_watch_of(gw_arena *arena, gw_space *space, const gw_progress *progress,
                     const bool *perishable);
gw_effect gw_effect_of(const gw_watch *watch, uint32_t node, gw_arc move);
/* The edges that are still wanted and that `moves` from `node` have hindered, the earliest first.
 */
gw_indexes gw_hindered_by(gw_arena *arena, const gw_watch *watch, uint32_t node, gw_arcs moves);
#endif
