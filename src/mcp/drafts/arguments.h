/* The arguments of each kind of edit, described and read in one place for the single tools, the
 * operations of edit_model, and create_model. */
#ifndef GW_DRAFT_ARGUMENTS_H
#define GW_DRAFT_ARGUMENTS_H
#include "graphwalker/drafts.h"
#include "mcp/tool.h"

/* Without the draft's id and revision. */
extern const gw_field gw_add_vertex_input[], gw_add_edge_input[], gw_update_vertex_input[],
    gw_update_edge_input[], gw_remove_element_input[], gw_add_model_input[],
    gw_update_model_input[];
extern const char *const gw_edit_names[];      /* By gw_edit_kind, ending with NULL. */
extern const gw_field *const gw_edit_inputs[]; /* By gw_edit_kind. */

/* `args` has passed the rows of `kind`. What is added gets an id if it has none. */
bool gw_read_edit(gw_arena *arena, gw_edit_kind kind, const cJSON *args, gw_edit *edit,
                  gw_error *err);

/* From `draft_id`, and the argument that may name a revision. */
gw_draft_source gw_arg_draft(gw_arena *arena, const cJSON *args, const char *revision_name);

/* Gives the new `revision`, and says so if it has changed the dialect. */
void gw_add_revision(gw_call *call, gw_revised revised);
#endif
