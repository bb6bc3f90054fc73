#include "cli/signals.h"

#include <signal.h>

static volatile sig_atomic_t stop_signal;

static void on_signal(int number) { stop_signal = number; }

void gw_signals_catch(bool once) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = once ? (int)SA_RESETHAND : 0};
  for (size_t i = 0; i < GW_COUNT(numbers); i++) {
    struct sigaction before;
    sigaction(numbers[i], NULL, &before);
    if (before.sa_handler != SIG_IGN) sigaction(numbers[i], &action, NULL);
  }
}

bool gw_stop_requested(void) { return stop_signal; }

static void cancel_if_requested(void *unused) {
  (void)unused;
  if (stop_signal) gw_task_cancel();
}

gw_observer gw_cancel_on_stop(void) { return (gw_observer){.look = cancel_if_requested}; }

void gw_signals_pass_on(void) {
  if (!stop_signal) return;
  signal(stop_signal, SIG_DFL);
  raise(stop_signal);
}
