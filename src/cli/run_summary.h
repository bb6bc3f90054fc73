/* What `graphwalker run` tells people at its end, on standard error. */
#ifndef GW_CLI_RUN_SUMMARY_H
#define GW_CLI_RUN_SUMMARY_H
#include "service/runner/runner.h"

/* The words as a shell must be given them. */
const char *gw_shell_words(gw_arena *arena, gw_strings words);
/* A failure is repeated by `before`, its case, and `after`, which are shell words. */
void gw_print_test_result(gw_arena *arena, const gw_test_result *result, const char *before,
                          const char *after);
#endif
