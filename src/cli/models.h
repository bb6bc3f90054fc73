/* The model files that a command line names, as one document. */
#ifndef GW_MODELS_H
#define GW_MODELS_H
#include "cli/command.h"
#include "graphwalker/model.h"

/* For a command's table. The first takes a file and a generator, and excludes the second. */
extern const gw_option gw_model_and_generator_option, gw_gw_option;
extern const gw_option gw_model_option, gw_input_option, gw_blocked_option, gw_since_option;
/* These change the models as they are read. A MODEL is a name, an id, or a file for its first. */
extern const gw_option gw_generator_of_option, gw_start_of_option, gw_dialect_option;

/* Reads the files of those options and all plain arguments, in order. What a drawing's reader
 * left out goes to `warnings` or, if that is NULL, to standard error. */
gw_document *gw_models_load(const gw_invocation *call, gw_strings *warnings, gw_error *err);
/* The files of --since, as one document. It is NULL, and that is no failure, if there are none. */
bool gw_earlier_models_load(const gw_invocation *call, const gw_document **since, gw_error *err);
/* As gw_models_load, less the blocked elements unless `--blocked false` was given. */
gw_document *gw_models_load_unblocked(const gw_invocation *call, gw_strings *warnings,
                                      gw_error *err);
void gw_models_remove_blocked(gw_arena *arena, gw_document *document);
gw_strings gw_model_files(const gw_invocation *call); /* Their paths. */
#endif
