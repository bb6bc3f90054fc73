/* An MCP server at the other end of two pipes. The clocks run only from a request's first byte to
 * its reply's last, and replies are searched, never parsed.
 *
 * After an error or a timeout a server is `broken`: its calls do nothing, and fail. */
#ifndef BENCH_SERVER_H
#define BENCH_SERVER_H
#include <sys/types.h>
#include <time.h>

#include "bench.h"
#include "graphwalker/text.h"

typedef enum { IN_MEMORY, ON_DISK, REFERENCE, FLOOR } server_kind;

enum { ID_SIZE = 64, PEER_SECONDS = 30 };

typedef struct {
  gw_arena arena;
  const char *program;
  pid_t pid;     /* 0 once it has ended. */
  pid_t builder; /* The process that is filling its draft, if any. */
  clockid_t cpu_clock;
  int requests, replies;
  gw_text request, reply;
  bool ours, broken;
  bool observes;    /* Each step is answered with the whole number that it expects, if any. */
  double last_peak; /* Its memory when it was ended by force. */
  double start_up;  /* Seconds until its first reply. */
  char draft[ID_SIZE], execution[ID_SIZE]; /* The latest ids that it has given. */
} server;

/* ON_DISK makes a new database if it is given none. With one, FLOOR commits before each reply. */
server *server_start(server_kind kind, const char *database);
server *server_start_unlimited(void); /* In memory, with room for ten times the usual sizes. */
void server_stop(server *s);

/* The format gives the members of `arguments`, without braces. */
cost server_call(server *s, const char *tool, const char *format, ...) GW_PRINTF(3, 4);
cost server_step(server *s);
void server_hurry(server *s, uint32_t steps); /* Untimed, and many at once; a multiple of 50. */
cost server_start_execution(server *s, const char *model_json);
bool server_replied(const server *s, const char *text); /* Whether the latest reply has it. */
double server_peak_bytes(const server *s);
void server_forget_peak(const server *s);

/* Gives the median wall time and the mean CPU time. */
typedef struct {
  GW_LIST(double) walls;
  double cpu;
  bool stopped;
} series;
void series_add(gw_arena *arena, series *list, cost one);
cost series_cost(series *list);
cost server_steps(server *s, uint32_t count);

/* Adds the model to a new draft, call by call; gives the costs of its edges. */
series server_build_draft(server *s, const gw_model *model);
/* The same in the background, on any core. The server takes no call between the two. */
void server_begin_draft(server *s, const gw_model *model);
void server_await_draft(server *s);
/* Brings the draft's edges that have scripts, and its actions, into line with `model`. */
void server_add_scripts(server *s, const gw_model *model);
#endif
