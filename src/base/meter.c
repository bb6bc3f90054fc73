#include "graphwalker/meter.h"

#include <inttypes.h>

#include "graphwalker/clock.h"
#include "graphwalker/task.h"

enum { PERIOD_MS = 250 }; /* Looks alive, and is still cheap for a client to follow. */

const char *gw_meter_read(gw_meter *meter, gw_arena *arena) {
  int64_t now = gw_steady_ms();
  if (!meter->due_at) *meter = (gw_meter){.began_at = now, .due_at = now + meter->wait_ms};
  if (now < meter->due_at) return NULL;
  meter->due_at = now + PERIOD_MS;
  const char *stage = gw_task.stage ? gw_task.stage : "working";
  if (gw_task.total)
    stage = gw_format(arena, "%s: %" PRIu64 " of %" PRIu64, stage, gw_task.done, gw_task.total);
  return gw_format(arena, "%s (%" PRId64 " s)", stage, (now - meter->began_at) / 1000);
}
