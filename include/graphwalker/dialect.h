/* The two meanings that a script can have. docs/scripts.md says how they differ. */
#ifndef GW_DIALECT_H
#define GW_DIALECT_H

typedef enum { GW_RHAI, GW_JAVASCRIPT } gw_dialect;

static inline const char *gw_dialect_name(gw_dialect dialect) {
  return dialect == GW_JAVASCRIPT ? "javascript" : "rhai";
}
#endif
