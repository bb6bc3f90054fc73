/* Which dialect holds for a model that names none. It is decided for a whole file, from the
 * spellings in its scripts and the dialects that its other models name. O(size of the scripts). */
#ifndef GW_INFERENCE_H
#define GW_INFERENCE_H
#include "graphwalker/model.h"

/* Of several, the greatest counts. These numbers are stored with drafts. */
typedef enum {
  GW_NO_EVIDENCE,
  GW_JAVASCRIPT_EVIDENCE,
  GW_RHAI_NAME_EVIDENCE, /* As in dialect.h. */
  GW_OWN_NAME_EVIDENCE,
  GW_RHAI_EVIDENCE
} gw_dialect_evidence;

gw_dialect_evidence gw_element_evidence(const gw_element *element);
gw_dialect_evidence gw_model_evidence(const gw_model *model); /* Without that of its elements. */

/* `otherwise` holds where there is no evidence. */
static inline gw_dialect gw_dialect_from(gw_dialect_evidence evidence, gw_dialect otherwise) {
  if (evidence == GW_NO_EVIDENCE) return otherwise;
  return evidence == GW_RHAI_EVIDENCE || evidence == GW_RHAI_NAME_EVIDENCE ? GW_RHAI
                                                                           : GW_JAVASCRIPT;
}
gw_dialect gw_inferred_dialect(const gw_document *document, gw_dialect otherwise);

/* Sets the dialect of each model that names none. Every reader does; to change `otherwise` for one
 * file, call it again before that is joined to others. */
void gw_infer_dialects(gw_document *document, gw_dialect otherwise);
#endif
