/* The step in C that follows sql/format-2/runs-rows.sql. */
#ifndef GW_STORE_RUNS_UPGRADE_H
#define GW_STORE_RUNS_UPGRADE_H
#include "graphwalker/store.h"

void gw_runs_upgrade_from_format_1(gw_store *store);
#endif
