/* A program's options. One description of each drives its parsing and its line of help. Whatever
 * fails here is bad usage, a GW_INVALID_INPUT that names the option and the right way to write it.
 */
#ifndef GW_OPTIONS_H
#define GW_OPTIONS_H
#include "graphwalker/error.h"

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

/* Start with the first four fields. */
typedef struct {
  gw_arena *arena;                 /* Lasts as long as the program. */
  const char *program;             /* As a user would type it, such as "graphwalker check". */
  const char *started_as;          /* The program's own first word. */
  const gw_option *const *options; /* Up to a NULL. --help is added to them. */
  GW_LIST(gw_argument) arguments;
  gw_strings after_dashes; /* The words after `--`, and a NULL. They end `arguments` too. */
  bool wants_help;
} gw_invocation;

/* `argv[0]` is not read. It uses getopt, so call it once. */
bool gw_options_parse(gw_invocation *call, int argc, char **argv, gw_error *err);
void gw_options_print(const gw_invocation *call); /* A line for each, on standard output. */

bool gw_option_given(const gw_invocation *call, const gw_option *option);
const char *gw_option_value(const gw_invocation *call, const gw_option *option); /* Or NULL. */
gw_strings gw_option_values(const gw_invocation *call, const gw_option *option); /* Of each use. */
/* Each leaves the result alone if the option is absent. */
bool gw_option_truth(const gw_invocation *call, const gw_option *option, bool *truth,
                     gw_error *err);
bool gw_option_number(const gw_invocation *call, const gw_option *option, uint64_t most,
                      uint64_t *number, gw_error *err);
bool gw_option_count(const gw_invocation *call, const gw_option *option, uint32_t most,
                     uint32_t *count, gw_error *err); /* From 1. */
/* Seconds, which may have a fraction, rounded up to milliseconds. */
bool gw_option_seconds(const gw_invocation *call, const gw_option *option, int64_t least_ms,
                       int64_t *ms, gw_error *err);
/* Fails, saying that the option takes `wanted` and not the value that it was given. */
bool gw_option_refuse(const gw_invocation *call, const gw_option *option, const char *wanted,
                      gw_error *err);
#endif
