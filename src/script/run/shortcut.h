/* Most guards compare a few numbers with constants, and most actions set or step a few. A search
 * runs them millions of times, so they have a form that needs no machine. It serves only while the
 * values are of the usual types, and counts the same work as the instructions that it stands for.
 */
#ifndef GW_SHORTCUT_H
#define GW_SHORTCUT_H
#include "script/run/chunk.h"
#include "script/run/quick.h"

/* In a guard, a term: `slot[index] operator amount relation constant`, of which any part but the
 * slot may be missing, and the constant may be an `other` slot. In an action, a statement: `target
 * = constant`, or `= slot[index] operator amount`. */
typedef struct {
  uint32_t slot, target, index, other; /* GW_NONE if missing. */
  uint8_t operation, relation; /* Opcodes; OP_NONE if missing. The relation may be OP_NOT. */
  uint16_t work;               /* Of the script up to its end. */
  gw_value amount, constant;
} gw_plain_step;

typedef GW_LIST(gw_plain_step) gw_shortcut;
enum { GW_MOST_PLAIN_STORES = 8 }; /* An action's are undone if a later one does not serve. */

/* Empty unless the whole chunk has that form. */
gw_shortcut gw_shortcut_find(gw_arena *arena, const gw_chunk *chunk, bool is_guard);

static inline bool gw_plain_operand(const gw_plain_step *step, const gw_value *slots,
                                    gw_value *value) {
  *value = slots[step->slot];
  return (step->index == GW_NONE || gw_index_quickly(value, gw_integer(step->index))) &&
         (step->operation ? gw_calculate_quickly(step->operation, value, step->amount)
                          : gw_is_plain(*value));
}

/* Each is false, and has changed nothing, if the machine must do it after all. */

static inline bool gw_shortcut_test(gw_shortcut shortcut, const gw_value *slots, bool *open,
                                    uint64_t *work) {
  for (const gw_plain_step *step = shortcut.items;; step++) {
    gw_value value;
    if (!gw_plain_operand(step, slots, &value)) return false;
    if (GW_IS_COMPARISON(step->relation) &&
        !gw_compare_quickly(step->relation, &value,
                            step->other == GW_NONE ? step->constant : slots[step->other]))
      return false;
    *open = gw_is_true(value) != (step->relation == OP_NOT);
    if (*open && step + 1 < shortcut.items + shortcut.count) continue;
    *work += step->work;
    return true;
  }
}

bool gw_shortcut_act(gw_shortcut shortcut, gw_value *slots, uint64_t *work);
#endif
