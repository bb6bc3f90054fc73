/* The step in C that follows sql/format-2/shrinks.sql. */
#ifndef GW_STORE_SHRINKS_UPGRADE_H
#define GW_STORE_SHRINKS_UPGRADE_H
#include "graphwalker/store.h"

/* Gives each failed candidate of format 1 its case, as if it had just been reported. */
void gw_shrinks_upgrade(gw_store *store);
#endif
