/* The one error type. A function that can fail returns false or NULL and fills a gw_error, whose
 * message names the place, the cause and the fix. */
#ifndef GW_ERROR_H
#define GW_ERROR_H
#include <stdbool.h>

#include "graphwalker/arena.h"

/* Each code with the name that clients see. */
#define GW_CODES(X)                                        \
  X(GW_INTERNAL, "internal")                               \
  X(GW_INVALID_INPUT, "invalid_input")                     \
  X(GW_INVALID_MODEL, "invalid_model")                     \
  X(GW_INVALID_GENERATOR, "invalid_generator")             \
  X(GW_INVALID_DATA, "invalid_data")                       \
  X(GW_INVALID_ELEMENT, "invalid_element")                 \
  X(GW_INVALID_WEIGHT, "invalid_weight")                   \
  X(GW_INVALID_DEPENDENCY, "invalid_dependency")           \
  X(GW_DUPLICATE_ELEMENT_ID, "duplicate_element_id")       \
  X(GW_UNKNOWN_VERTEX, "unknown_vertex")                   \
  X(GW_MISSING_TARGET_VERTEX, "missing_target_vertex")     \
  X(GW_REFERENCED_ELEMENT, "referenced_element")           \
  X(GW_MODEL_LIMIT_REACHED, "model_limit_reached")         \
  X(GW_DRAFT_NOT_FOUND, "draft_not_found")                 \
  X(GW_DRAFT_EXPIRED, "draft_expired")                     \
  X(GW_DRAFT_LIMIT_REACHED, "draft_limit_reached")         \
  X(GW_REVISION_CONFLICT, "revision_conflict")             \
  X(GW_EXECUTION_NOT_FOUND, "execution_not_found")         \
  X(GW_EXECUTION_LIMIT_REACHED, "execution_limit_reached") \
  X(GW_EXECUTION_HALTED, "execution_halted")               \
  X(GW_STEP_CONFLICT, "step_conflict")                     \
  X(GW_STORAGE_ERROR, "storage_error")

#define GW_CODE_CONSTANT(constant, name) constant,
typedef enum { GW_CODES(GW_CODE_CONSTANT) } gw_code;

typedef struct {
  gw_code code;
  char message[1024]; /* Valid UTF-8, also when it had to be cut. */
} gw_error;

const char *gw_code_name(gw_code code);

void gw_error_set(gw_error *err, gw_code code, const char *format, ...) GW_PRINTF(3, 4);
/* Puts "<place>: " before the message, for a caller that knows more of where it happened. */
void gw_error_place(gw_error *err, gw_code code, const char *format, ...) GW_PRINTF(3, 4);

/* Always false, so that `return gw_fail(...)` ends a function; macros, so that analysers see it. */
#define gw_fail(...) gw_false((gw_error_set(__VA_ARGS__), 0))
#define gw_fail_at(...) gw_false((gw_error_place(__VA_ARGS__), 0))
static inline bool gw_false(int unused) {
  (void)unused;
  return false;
}
#endif
