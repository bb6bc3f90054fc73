/* The state of one script run, and the ways to make and edit objects within its limits.
 *
 * Editing an object copies it. The run then remembers that one variable alone holds the copy, and
 * edits it in place until it is shared, so filling an array or a map in a loop takes linear time.
 * Work is counted from the values alone, never from how they lie in memory: a search must spend the
 * same after its data was saved and loaded. */
#ifndef GW_RUNTIME_H
#define GW_RUNTIME_H
#include "script/run/value.h"

enum {
  GW_EXCLUSIVE_OBJECTS = 4,
  GW_FIRST_REFERENCES = 4096, /* Bytes, which spare most runs a call of malloc. */
};

typedef struct {
  gw_arena *heap;
  size_t heap_limit; /* What `heap->used` may reach. */
  gw_error *err;
  uint64_t work;
  uint64_t made; /* Bytes of objects, as if none had room to spare from an earlier run. */
  struct gw_js_references *references; /* NULL until JavaScript needs one. */
  gw_comparisons *comparisons;         /* May be NULL. */
  const void *site;                    /* The instruction that may make one. */
  const gw_object *last_edited;
  const gw_object *exclusive[GW_EXCLUSIVE_OBJECTS];
  uint8_t next_exclusive;
  bool javascript, in_guard, must_be_cheap;
  uint8_t absent_operand; /* 1 or 2 after a failure that the first or a later operand caused, */
  uint8_t absent_type;    /* by being this. */
  _Alignas(gw_value) char room[GW_FIRST_REFERENCES];
} gw_runtime;

/* Field by field, since compilers clear a struct of this size with a slow instruction. */
static inline void gw_runtime_start(gw_runtime *run, gw_arena *heap, gw_error *err) {
  run->heap = heap;
  run->heap_limit = heap->used + GW_MAX_ALLOCATION;
  run->err = err;
  run->work = run->made = 0;
  run->references = NULL;
  run->comparisons = NULL;
  run->site = run->last_edited = NULL;
  for (int i = 0; i < GW_EXCLUSIVE_OBJECTS; i++) run->exclusive[i] = NULL;
  run->next_exclusive = run->absent_operand = run->absent_type = 0;
  run->javascript = run->in_guard = run->must_be_cheap = false;
}

#define gw_run_fail(run, ...) gw_fail((run)->err, GW_INVALID_DATA, __VA_ARGS__)
/* Fails because an operand, counted from 0, is unset, undefined or null; the machine adds its name.
 */
bool gw_runtime_fail_absent(gw_runtime *run, uint32_t operand, gw_value value);
static inline bool gw_runtime_fail_unset(gw_runtime *run, uint32_t operand) {
  return gw_runtime_fail_absent(run, operand, gw_unset());
}
/* For arithmetic with an unset operand. In a guard the result is unset in turn, and so false. */
bool gw_runtime_meet_unset(gw_runtime *run, gw_value *left);
bool gw_runtime_fail_memory(gw_runtime *run);

static inline bool gw_runtime_is_costly(const gw_runtime *run) {
  return run->work + run->made > GW_CHEAP_WORK;
}

static inline void gw_runtime_note_comparison(gw_runtime *run, gw_value left, gw_value right) {
  gw_comparisons *list = run->comparisons;
  if (list && list->count < list->capacity)
    list->items[list->count++] = (gw_comparison){run->site, left, right};
}

/* Each counts work, and fails once the run is past its limit of work or memory. */
bool gw_runtime_spend(gw_runtime *run, uint64_t work);
static inline bool gw_runtime_scan(gw_runtime *run, uint64_t bytes) {
  return bytes < GW_ITEM_WEIGHT || gw_runtime_spend(run, bytes / GW_ITEM_WEIGHT);
}

/* gw_value_new, within the limits. */
bool gw_runtime_new(gw_runtime *run, gw_type type, const void *units, size_t count,
                    gw_value *result);
/* Replaces `removed` units of a collection, from `at` on, with `count` others. */
bool gw_runtime_splice(gw_runtime *run, gw_value *target, uint32_t at, uint32_t removed,
                       const gw_value *units, uint32_t count);
/* Appends units to a string or an array. */
bool gw_runtime_append(gw_runtime *run, gw_value *target, const void *units, uint32_t count);
/* Appends any value to a string, as the `data` string shows it. */
bool gw_runtime_append_text(gw_runtime *run, gw_value *string, gw_value value);

/* Call this before a value that may have been edited gets a second holder. */
static inline void gw_runtime_share(gw_runtime *run, gw_value value) {
  for (int i = 0; gw_is_collection(value) && i < GW_EXCLUSIVE_OBJECTS; i++)
    if (run->exclusive[i] == value.object) run->exclusive[i] = NULL;
}
#endif
