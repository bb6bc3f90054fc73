#include "engine/plan/errands.h"

#include <math.h>
#include <string.h>

#include "engine/plan/enablers.h"
#include "engine/plan/readers.h"

enum {
  CANDIDATES = 8, /* Guards that are compared for a variable that nothing holds. */
  /* For one guard. Errands cannot be taken back, so one that needs more gets a leg, which can. */
  MOST_MOVES = 512,
  LEAST_MOVES = 8, /* That even the shortest errand counts for. */
  MOST_LINKS = 32, /* Of a chain. A longer one is probably a circle. */
  MOST_NOISE = 3,  /* In a gap, so that restarts take the guards in other orders. */
  VARIABLE_WORK = 6,
};
#define OPEN_GUARDS (GW_NONE - 1) /* As the holder of a variable, which they can share. */

typedef struct {
  uint32_t moves; /* That its errands have taken. */
  uint32_t term;  /* The name of the one that is being worked on. */
} guard;

struct gw_errands {
  gw_arena *arena;
  gw_router *router;
  const gw_variable_index *index;
  gw_readers readers;
  guard *guards;       /* By element. */
  uint32_t *holder;    /* By column. */
  gw_indexes pursued;  /* Oldest first. */
  gw_pairs held;       /* The columns of the latest chain, by their former holders. */
  uint32_t in_the_way; /* A guard that its end would spoil, or GW_NONE. */
  gw_targets targets;
};

gw_errands *gw_errands_new(gw_arena *arena, gw_router *router) {
  const gw_space *space = router->problem->space;
  uint32_t *holder = GW_NEW(arena, uint32_t, space->columns.count);
  gw_errands *errands = GW_NEW(arena, gw_errands, 1);
  *errands = (gw_errands){.arena = arena,
                          .router = router,
                          .index = router->problem->variables,
                          .readers = gw_readers_new(arena, router),
                          .guards = GW_NEW(arena, guard, space->graph->element_count),
                          .holder = holder,
                          .targets.holder = holder};
  return errands;
}

void gw_errands_clear(gw_errands *errands) { errands->readers.component = GW_NONE; }

static void target_open_guards(gw_errands *e) {
  GW_EACH (edge, e->readers.open) {
    if (gw_would_spoil(e->router, edge)) continue;
    GW_PUSH(e->arena, &e->targets.open_guards, edge);
    GW_EACH (column, gw_group(&e->index->reads, edge)) e->holder[column] = OPEN_GUARDS;
  }
}

static bool is_free(const gw_errands *e, uint32_t column) {
  return e->holder[column] == GW_NONE ||
         (e->holder[column] == OPEN_GUARDS && !e->readers.of[column].is_contested);
}

static bool are_free_for(const gw_errands *e, gw_indexes columns, uint32_t holder) {
  GW_EACH (column, columns)
    if (!is_free(e, column) && e->holder[column] != holder) return false;
  return true;
}

static void hold(gw_errands *e, gw_indexes columns, uint32_t holder) {
  GW_EACH (column, columns) {
    if (e->holder[column] != holder)
      GW_PUSH(e->arena, &e->held, (gw_pair){e->holder[column], column});
    e->holder[column] = holder;
  }
}

/* It keeps to one term until that is true, or the enablers of two could undo each other. */
static gw_indexes enablers_of(gw_errands *e, uint32_t edge) {
  gw_closed_terms terms = gw_closed_terms_of(e->router, e->readers.node, edge);
  if (!terms.count) return (gw_indexes){0};
  uint32_t chosen = 0;
  for (uint32_t i = 0; i < terms.count; i++)
    if (terms.items[i].name == e->guards[edge].term) chosen = i;
  e->guards[edge].term = terms.items[chosen].name;
  return terms.items[chosen].enablers;
}

/* An open edge of the kind; else the one that is nearest to opening, or GW_NONE. */
static uint32_t readiest_of(gw_errands *e, uint32_t kind, uint32_t link, double *gap) {
  gw_indexes alike = gw_group(&e->index->alike, kind);
  uint32_t readiest = GW_NONE;
  *gap = INFINITY;
  for (uint32_t i = 0; *gap > 0 && i < alike.count; i++) {
    uint32_t edge = alike.items[i];
    if (edge == link || !gw_is_at_hand(&e->readers, edge)) continue;
    double own = gw_gap(e->router, e->readers.node, edge);
    if (own >= *gap) continue;
    *gap = own;
    readiest = edge;
  }
  return readiest;
}

static void target_enabler(gw_errands *e, uint32_t edge, uint32_t holder) {
  gw_indexes reads = gw_group(&e->index->reads, edge), writes = gw_group(&e->index->writes, edge);
  if (!are_free_for(e, reads, holder) || !are_free_for(e, writes, holder)) return;
  if (gw_would_spoil(e->router, edge)) {
    e->in_the_way = e->router->notes[edge].spoils;
    return;
  }
  if (gw_closes_open_reader(&e->readers, edge)) return;
  hold(e, reads, holder);
  hold(e, writes, holder);
  GW_PUSH(e->arena, &e->targets.enablers, e->index->kind_of[edge]);
}

/* Targets the open enablers of a link, and returns GW_NONE. If there are none, returns the next
 * link: the closed one that is nearest to opening. */
static uint32_t target_enablers(gw_errands *e, uint32_t link, uint32_t holder) {
  uint32_t nearest = GW_NONE;
  double least = INFINITY, gap;
  GW_EACH (kind, enablers_of(e, link)) {
    uint32_t edge = readiest_of(e, kind, link, &gap);
    if (gap == 0) target_enabler(e, edge, holder);
    if (gap >= least) continue;
    least = gap;
    nearest = edge;
  }
  return least > 0 ? nearest : GW_NONE;
}

/* If the guard's chain ends in no target, it holds nothing, and this returns false. */
static bool follow_chain(gw_errands *e, uint32_t edge) {
  uint32_t targets = e->targets.enablers.count;
  e->held.count = 0;
  e->in_the_way = GW_NONE;
  for (uint32_t link = edge, links = 0; link != GW_NONE && links < MOST_LINKS; links++) {
    gw_indexes reads = gw_group(&e->index->reads, link);
    if (!are_free_for(e, reads, edge)) break;
    hold(e, reads, edge);
    link = target_enablers(e, link, edge);
  }
  if (e->targets.enablers.count > targets) return true;
  for (uint32_t i = 0; i < e->held.count; i++)
    e->holder[e->held.items[i].item] = e->held.items[i].group;
  return false;
}

/* The gap of a closed guard that could be pursued now; else infinite. */
static double gap_to_pursue(const gw_errands *e, uint32_t edge) {
  if (!are_free_for(e, gw_group(&e->index->reads, edge), edge) ||
      e->guards[edge].moves >= MOST_MOVES || gw_reads_only_locals(e->index, edge) ||
      !gw_is_at_hand(&e->readers, edge) || !gw_may_gain(e->router->progress, edge))
    return INFINITY;
  double gap = gw_gap(e->router, e->readers.node, edge);
  return gap > 0 ? gap : INFINITY;
}

/* Takes on the guard, or else one that has to come before it. */
static void pursue(gw_errands *e, uint32_t edge) {
  for (uint32_t tried = 0;
       edge != GW_NONE && tried < MOST_LINKS && gap_to_pursue(e, edge) < INFINITY; tried++) {
    if (follow_chain(e, edge)) {
      GW_PUSH(e->arena, &e->pursued, edge);
      return;
    }
    edge = e->in_the_way;
  }
}

static void pursue_some_reader(gw_errands *e, uint32_t column) {
  uint32_t nearest = GW_NONE;
  double least = INFINITY;
  for (uint32_t i = 0; i < CANDIDATES && i < e->readers.of[column].wanted.count; i++) {
    uint32_t edge = gw_next_reader(&e->readers, column);
    double gap = edge == GW_NONE ? INFINITY : gap_to_pursue(e, edge);
    if (e->router->salt) gap += (double)(gw_mix(e->router->salt + edge) % (MOST_NOISE + 1));
    if (gap >= least) continue;
    least = gap;
    nearest = edge;
  }
  pursue(e, nearest);
}

gw_targets gw_errands_from(gw_errands *e, uint32_t node) {
  gw_space *space = e->router->space;
  gw_readers_update(&e->readers, node);
  e->targets.last_component = e->readers.component;
  e->targets.enablers.count = e->targets.open_guards.count = 0;
  memset(e->holder, UINT8_MAX, space->columns.count * sizeof *e->holder);
  gw_spend(space->effort, VARIABLE_WORK * (uint64_t)space->columns.count);
  target_open_guards(e);
  gw_indexes earlier = e->pursued;
  e->pursued.count = 0;
  GW_EACH (edge, earlier) pursue(e, edge);
  for (uint32_t column = 0; column < space->columns.count; column++)
    if (is_free(e, column)) pursue_some_reader(e, column);
  return e->targets;
}

void gw_errand_taken(gw_errands *e, uint32_t edge, uint32_t moves) {
  gw_indexes written = gw_group(&e->index->writes, edge);
  uint32_t holder = written.count ? e->holder[written.items[0]] : GW_NONE;
  if (holder < OPEN_GUARDS) e->guards[holder].moves += moves > LEAST_MOVES ? moves : LEAST_MOVES;
}
