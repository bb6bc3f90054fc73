/* Says when a long task is due to tell of its progress, and in what words. */
#ifndef GW_METER_H
#define GW_METER_H
#include "graphwalker/arena.h"

/* Start with `{.wait_ms = ...}`, the time from the first reading to the first word. */
typedef struct {
  int64_t wait_ms;
  int64_t began_at, due_at; /* 0 before the first reading. */
} gw_meter;

/* Such as "planning: 3 of 8 (2 s)", a few times a second; between those, NULL. */
const char *gw_meter_read(gw_meter *meter, gw_arena *arena);
#endif
