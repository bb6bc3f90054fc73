/* JavaScript's collections while a script runs.
 *
 * Between runs every value is a tree that never changes, which search can hash and intern. A run
 * that needs more thaws a value into references, which have an address and change in place, and at
 * its end freezes what has changed (slots.h). References live in an arena of the run. */
#ifndef GW_REFERENCES_H
#define GW_REFERENCES_H
#include "script/run/runtime.h"

typedef struct gw_js_reference {
  gw_object object;        /* First, so that a value leads here. Its collections are references. */
  const gw_object *origin; /* What it was thawed from, until it is edited. */
  bool edited, owns_buffer;
  uint32_t additions; /* Of keys, which a loop over it must not meet. */

  /* For a large one, a hash table of where its keys are, made once it has been searched often. */
  uint32_t *index;
  uint32_t index_size, searches;

  /* For freezing. */
  uint32_t holders, first_slot;
  bool seen, holds_edit, freezing;
  const gw_object *frozen;
} gw_js_reference;

typedef struct {
  uint32_t slot;
  gw_value value;
  bool stored, changed;
} gw_thawed_slot;

typedef struct {
  uint32_t group;
  gw_values by_identity;
} gw_shared_objects;

typedef struct gw_js_references {
  gw_arena arena;
  GW_LIST(gw_shared_objects) shared;
  GW_LIST(gw_thawed_slot) slots;
  bool any_edit;
} gw_js_references;

gw_js_references *gw_run_references(gw_runtime *run); /* Made when they are first needed. */
void gw_run_free_references(gw_runtime *run);
static inline gw_arena *gw_run_scratch(gw_runtime *run) { return &gw_run_references(run)->arena; }

static inline bool gw_is_reference(gw_value v) { return gw_traits(v) & GW_MUTABLE; }
static inline bool gw_is_frozen(gw_value v) { return gw_is_collection(v) && !gw_is_reference(v); }
static inline gw_js_reference *gw_reference_of(gw_value v) { return (gw_js_reference *)v.object; }

bool gw_reference_new(gw_runtime *run, gw_type type, const gw_value *units, uint32_t count,
                      gw_value *result);
/* As gw_runtime_splice, which it is for a frozen target. `units` may not lie in the target; NULL
 * stands for holes. */
bool gw_reference_splice(gw_runtime *run, gw_value *target, uint32_t at, uint32_t removed,
                         const gw_value *units, uint32_t count);
static inline bool gw_reference_push(gw_runtime *run, gw_value *array, gw_value item) {
  return gw_reference_splice(run, array, gw_count(*array), 0, &item, 1);
}

/* JavaScript's SameValueZero: `===`, but NaN is itself. */
static inline bool gw_same_key(gw_value a, gw_value b) {
  if (a.type != b.type) return gw_is_number(a) && gw_is_number(b) && gw_real(a) == gw_real(b);
  if (a.integer == b.integer) return true;
  if (a.type == GW_FLOAT) return a.real == b.real;
  return a.type == GW_STRING && gw_same_text(a, b);
}
/* The unit at which an object, a Map or a Set has `key`, or GW_NONE. It may be frozen. */
bool gw_reference_find(gw_runtime *run, gw_value whole, gw_value key, uint32_t *at);

/* Parts with one identity in one `group` become one reference, also across calls. */
bool gw_thaw(gw_runtime *run, uint32_t group, gw_value *value);
/* Into the run's heap. A reference with several `holders` takes the next of `*identities`. */
bool gw_freeze(gw_runtime *run, uint32_t *identities, gw_value *value);
/* For code that recurses into references, which may even hold themselves. */
bool gw_run_may_nest(gw_runtime *run, uint32_t depth);
#endif
