/* Commands and their options. One description of each drives parsing, dispatch and help. */
#ifndef GW_COMMAND_H
#define GW_COMMAND_H
#include "graphwalker/error.h"

typedef enum {
  GW_EXIT_SUCCESS,
  GW_EXIT_FINDINGS, /* Issues in a model, or a run that did not finish. */
  GW_EXIT_TROUBLE,  /* Bad usage, or a file that cannot be read or written. */
} gw_exit;

typedef struct {
  const char *name;
  const char *letters;   /* Its short forms; help shows the first. */
  const char *values[2]; /* What help calls each value that it takes. */
  const char *help;
} gw_option;

typedef struct {
  const gw_option *option; /* NULL for a plain argument. */
  const char *values[2];
} gw_argument;

typedef struct {
  gw_arena *arena; /* Lasts as long as the program. */
  GW_LIST(gw_argument) arguments;
  bool wants_help;
} gw_invocation;

typedef struct {
  const char *name, *synopsis, *summary;
  const gw_option *const *options; /* Up to a NULL. */
  /* If it leaves a message in `err`, the caller prints that. */
  gw_exit (*run)(const gw_invocation *call, gw_error *err);
} gw_command;

extern const gw_command gw_offline_command, gw_suite_command, gw_check_command, gw_convert_command,
    gw_methods_command, gw_requirements_command, gw_report_command, gw_prune_command;

/* `argv` starts with the command's name. */
bool gw_command_parse(const gw_command *command, int argc, char **argv, gw_invocation *call,
                      gw_error *err);
void gw_command_help(const gw_command *command, gw_arena *arena);

bool gw_option_given(const gw_invocation *call, const gw_option *option);
const char *gw_option_value(const gw_invocation *call, const gw_option *option); /* Or NULL. */
/* Each leaves the result alone if the option is absent. */
bool gw_option_truth(const gw_invocation *call, const gw_option *option, bool *truth,
                     gw_error *err);
bool gw_option_number(const gw_invocation *call, const gw_option *option, uint64_t most,
                      uint64_t *number, gw_error *err);
bool gw_option_count(const gw_invocation *call, const gw_option *option, uint32_t most,
                     uint32_t *count, gw_error *err); /* From 1. */
/* Fails, saying that the option takes `wanted` and not the value that it was given. */
bool gw_option_refuse(const gw_invocation *call, const gw_option *option, const char *wanted,
                      gw_error *err);

/* For a command on one database or more: those of this option, and all plain arguments. */
extern const gw_option gw_databases_option;
bool gw_databases_named(const gw_invocation *call, gw_strings *paths, gw_error *err);
#endif
