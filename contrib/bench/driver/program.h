/* Runs a program to its end, under GNU time and timeout. */
#ifndef BENCH_PROGRAM_H
#define BENCH_PROGRAM_H
#include "bench.h"

enum { PROGRAM_SECONDS = 10 }; /* For a peer. */

typedef struct {
  cost cost;
  double peak_bytes;
  const char *output; /* The file that has its standard output, until the next run. */
} program_run;

/* Words of `line` are parted by |. */
program_run run_program(gw_arena *arena, const char *line, bool ours);
program_run run_program_expecting(gw_arena *arena, const char *line, bool ours, int exit_status);
double floor_seconds(gw_arena *arena, const char *what); /* From the floor program. */
#endif
