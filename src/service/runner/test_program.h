/* The user's test program, as the runner talks to it: one line of JSON out, and one back.
 *
 * Nothing here blocks but gw_test_programs_wait, so one thread serves many programs. A program that
 * dies, is silent for too long or says what the protocol does not allow is broken: it is stopped,
 * and the next request starts it again. Only a well-formed reply can pass a step. */
#ifndef GW_TEST_PROGRAM_H
#define GW_TEST_PROGRAM_H
#include "graphwalker/json.h"
#include "graphwalker/process.h"

enum { GW_MAX_JOBS = 256, GW_LONGEST_REPLY = 16 << 20 };

/* Start with the first two fields. */
typedef struct {
  char *const *command; /* NULL for whoever is at our standard input and output. */
  int64_t timeout_ms;   /* For each reply; 0 is for ever. */

  gw_process process;
  gw_arena arena;
  gw_text request, received;
  size_t sent, taken, searched; /* Of `request`, and twice of `received`. */
  int64_t deadline;
  bool awaits_reply, is_readable, has_closed;
} gw_test_program;

typedef struct {
  const char *failure, *signature; /* NULL if it has passed. */
  bool is_broken;                  /* Then the failure is in our words. */
  const cJSON *observed, *values;  /* NULL if absent, as is `missing`. */
  const cJSON *missing;
  bool cannot_reset;
} gw_test_reply;

/* Into a zeroed reply. Gives NULL, or what is wrong with the line. */
const char *gw_test_reply_read(gw_arena *arena, const char *line, size_t length,
                               gw_test_reply *reply);

/* Starts the command if it is not running, which may fail with GW_INVALID_INPUT. */
bool gw_test_program_send(gw_test_program *program, const cJSON *request, gw_error *err);
/* Until one of them may have a reply, or a signal comes, or a moment has passed. */
void gw_test_programs_wait(gw_test_program *const *programs, uint32_t count);
/* False while the reply is still to come. It is in `arena`. */
bool gw_test_program_receive(gw_test_program *program, gw_arena *arena, gw_test_reply *reply);

/* Ends its input, and gives it `grace_ms` to clean up. Gives NULL, or what went wrong with it. */
const char *gw_test_program_stop(gw_test_program *program, int64_t grace_ms, gw_arena *arena);
#endif
