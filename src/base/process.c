#include "graphwalker/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "graphwalker/clock.h"

extern char **environ;

enum { EXIT_POLL_MS = 2 };

/* Both ends lie above the child's descriptors, so that giving it one cannot close the other. */
static bool open_pipe(int ends[2]) {
  int low[2];
  if (pipe(low) != 0) return false;
  for (int i = 0; i < 2; i++) {
    ends[i] = fcntl(low[i], F_DUPFD_CLOEXEC, GW_CHILD_WRITES + 1);
    close(low[i]);
  }
  return ends[0] >= 0 && ends[1] >= 0;
}

/* Returns 0 or an errno. */
static int spawn(pid_t *id, char *const *words, int reads, int writes) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  if (posix_spawn_file_actions_init(&actions) || posix_spawnattr_init(&attributes) ||
      posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) ||
      posix_spawn_file_actions_adddup2(&actions, reads, GW_CHILD_READS) ||
      posix_spawn_file_actions_adddup2(&actions, writes, GW_CHILD_WRITES) ||
      posix_spawnattr_setsigdefault(&attributes, &ignored_here) ||
      posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF))
    gw_out_of_memory();
  int cause = posix_spawnp(id, words[0], &actions, &attributes, words, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return cause;
}

static void close_end(int *end) {
  if (*end >= 0) close(*end);
  *end = -1;
}

bool gw_process_start(gw_process *process, char *const *words, gw_error *err) {
  int down[2] = {-1, -1}, up[2] = {-1, -1};
  pid_t id = 0;
  int cause = open_pipe(down) && open_pipe(up) ? spawn(&id, words, down[0], up[1]) : errno;
  close_end(&down[0]);
  close_end(&up[1]);
  *process = (gw_process){cause ? 0 : id, down[1], up[0]};
  if (cause) {
    close_end(&process->to);
    close_end(&process->from);
    return gw_fail(err, GW_INVALID_INPUT, "cannot start '%s': %s", words[0], strerror(cause));
  }
  fcntl(process->to, F_SETFL, O_NONBLOCK);
  fcntl(process->from, F_SETFL, O_NONBLOCK);
  return true;
}

/* It is not reaped, so that its id cannot go to another process before its group is killed. */
bool gw_process_has_ended(const gw_process *process) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

void gw_process_end_input(gw_process *process) { close_end(&process->to); }

const char *gw_process_stop(gw_process *process, int64_t deadline, gw_arena *arena) {
  if (!process->id) return NULL;
  gw_process_end_input(process);
  bool ended;
  while (!(ended = gw_process_has_ended(process)) && gw_steady_ms() < deadline)
    poll(NULL, 0, EXIT_POLL_MS);
  kill(-process->id, SIGKILL);
  kill(process->id, SIGKILL); /* It may have left its group. */
  int status = 0;
  while (waitpid(process->id, &status, 0) < 0 && errno == EINTR) continue;
  close_end(&process->from);
  process->id = 0;
  if (!ended) return NULL;
  if (WIFEXITED(status)) return gw_format(arena, "exited with status %d", WEXITSTATUS(status));
  return gw_format(arena, "was ended by signal %d (%s)", WTERMSIG(status),
                   strsignal(WTERMSIG(status)));
}
