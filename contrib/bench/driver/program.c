#include "program.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { TIMED_OUT = 124, OUR_SECONDS = 60 };

static double children_cpu(void) {
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

program_run run_program_expecting(gw_arena *arena, const char *line, bool ours, int exit_status) {
  /* A child of ours would inherit our own peak memory; one of `time` does not. */
  const char *peak_file = gw_format(arena, "%s/peak", bench.folder);
  char *whole = gw_format(arena, "time|-q|-f|%%M|-o|%s|timeout|%d|%s", peak_file,
                          ours ? OUR_SECONDS : PROGRAM_SECONDS, line);
  GW_LIST(char *) words = {0};
  for (char *word = strtok(whole, "|"); word; word = strtok(NULL, "|"))
    GW_PUSH(arena, &words, word);
  GW_PUSH(arena, &words, NULL);

  program_run run = {.output = gw_format(arena, "%s/output", bench.folder)};
  unlink(run.output);
  posix_spawn_file_actions_t plumbing;
  posix_spawn_file_actions_init(&plumbing);
  posix_spawn_file_actions_addopen(&plumbing, STDOUT_FILENO, run.output, O_WRONLY | O_CREAT, 0600);
  const char *errors = gw_format(arena, "%s/errors", bench.folder);
  posix_spawn_file_actions_addopen(&plumbing, STDERR_FILENO, errors, O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  pid_t pid;
  int status = -1;
  double cpu = children_cpu(), wall = now();
  if (posix_spawnp(&pid, "time", &plumbing, NULL, words.items, environ) == 0)
    waitpid(pid, &status, 0);
  run.cost = cost_measured(now() - wall, children_cpu() - cpu);
  posix_spawn_file_actions_destroy(&plumbing);
  run.peak_bytes = 1024 * strtod(read_text(arena, peak_file), NULL);
  bool timed_out = WIFEXITED(status) && WEXITSTATUS(status) == TIMED_OUT;
  run.cost.stopped = timed_out && !ours;
  if ((WIFEXITED(status) && WEXITSTATUS(status) == exit_status) || run.cost.stopped) return run;
  fprintf(stderr, "bench: this %s: %s\n%.300s\n", timed_out ? "ran out of time" : "failed", line,
          read_text(arena, errors));
  return (program_run){cost_of_failure(ours), NAN, run.output};
}

program_run run_program(gw_arena *arena, const char *line, bool ours) {
  return run_program_expecting(arena, line, ours, 0);
}

double floor_seconds(gw_arena *arena, const char *what) {
  program_run run = run_program(arena, gw_format(arena, "%s|%s", bench.floor, what), false);
  return isnan(run.cost.wall) ? NAN : strtod(read_text(arena, run.output), NULL);
}
