/* A command line as requests to the service, and the service's warnings as notes. */
#ifndef GW_CLI_REQUESTS_H
#define GW_CLI_REQUESTS_H
#include "cli/command.h"
#include "service/suites.h"

const gw_service *gw_command_service(const gw_invocation *call); /* It has no store. */
/* Prints them on standard error and forgets them. Returns `ok`, so that it can wrap a call. */
bool gw_print_warnings(const gw_service *service, bool ok);

/* For a command's table, beside those of models.h. */
extern const gw_option gw_seed_option, gw_reset_cost_option, gw_start_option, gw_global_data_option;

/* Loads the models, and reads those options for a walk with no client. */
bool gw_walk_request_read(const gw_invocation *call, gw_walk_request *request, gw_error *err);
extern const gw_option gw_length_option, gw_shards_option, gw_shard_option;
/* Reads those three. */
bool gw_suite_options_read(const gw_invocation *call, gw_suite_request *request, gw_error *err);
/* For a walk that could not start or go on. */
gw_exit gw_exit_for(const gw_error *err);

/* For a command on one database or more: those of this option, and all plain arguments. */
extern const gw_option gw_databases_option;
bool gw_databases_named(const gw_invocation *call, gw_strings *paths, gw_error *err);
#endif
