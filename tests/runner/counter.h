/* A counter to test with `graphwalker run`: its model, and its test program as a shell script. */
#ifndef GW_TEST_COUNTER_H
#define GW_TEST_COUNTER_H
#include "cli/program.h"

/* Writes m.json, with e_Up, e_Down, e_Look and e_Back, and steps.sh. That counts in $n, logs each
 * request in `log`, and replies with $reply, which is {} unless the branches of `faults` change it.
 * They belong to a `case $name:$n in`, where a reset is named `reset`. */
void write_counter(const char *faults);
/* With a seed, and a report in r.md. */
outcome run_counter(const char *options);
const char *scratch_text(const char *name);
#define FAIL(text) "reply='{\"failure\":\"" text "\"}';;"
#endif
