/* What a command line says about a walk: the models, where to start and how to choose. */
#ifndef GW_WALK_OPTIONS_H
#define GW_WALK_OPTIONS_H
#include "cli/command.h"
#include "graphwalker/walk.h"

/* For a command's table, beside those of models.h. */
extern const gw_option gw_seed_option, gw_start_option, gw_global_data_option;

/* Fills `options` for a walk with no client, on the graph that it returns. */
const gw_graph *gw_walk_options_read(const gw_invocation *call, gw_walk_options *options,
                                     gw_error *err);
/* For a walk that could not start or go on. */
gw_exit gw_exit_for(const gw_error *err);
#endif
