/* Runs the built `graphwalker` as a user would: from a shell, in the test's scratch folder, with
 * `graphwalker` and `gw` on PATH and $EXAMPLES naming the folder of example models. */
#ifndef GW_TEST_PROGRAM_H
#define GW_TEST_PROGRAM_H
#include "support/test.h"

typedef struct {
  int status; /* 128 + the signal, if one ended it. */
  const char *output, *errors;
} outcome;

/* The command line is in printf's format. */
outcome shell(const char *format, ...) GW_PRINTF(1, 2);
/* The same, but checks that it succeeds in silence, and gives its output. */
const char *output_of(const char *format, ...) GW_PRINTF(1, 2);

/* The names in the output of `offline`, with spaces between them. */
const char *names_in(const char *steps);
const char *replaced(const char *text, const char *part, const char *replacement);
/* Writes a scratch file, with each ' of the text made a ". */
void write_json(const char *name, const char *text);
#endif
