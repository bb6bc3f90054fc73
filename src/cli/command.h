/* Commands. One description of each drives its parsing, dispatch and help. */
#ifndef GW_COMMAND_H
#define GW_COMMAND_H
#include "graphwalker/options.h"

typedef enum {
  GW_EXIT_SUCCESS,
  GW_EXIT_FINDINGS, /* Issues in a model, or a run that did not finish. */
  GW_EXIT_TROUBLE,  /* Bad usage, or a file that cannot be read or written. */
} gw_exit;

typedef struct {
  const char *name, *synopsis, *summary;
  const gw_option *const *options; /* Up to a NULL. */
  /* If it leaves a message in `err`, the caller prints that. */
  gw_exit (*run)(const gw_invocation *call, gw_error *err);
} gw_command;

extern const gw_command gw_offline_command, gw_suite_command, gw_check_command, gw_convert_command,
    gw_methods_command, gw_requirements_command, gw_report_command, gw_watch_command,
    gw_prune_command, gw_source_command, gw_run_command, gw_online_command, gw_verify_command;
#endif
