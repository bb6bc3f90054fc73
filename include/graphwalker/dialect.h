/* The two meanings that a script can have. docs/scripts.md says how they differ. */
#ifndef GW_DIALECT_H
#define GW_DIALECT_H

typedef enum { GW_RHAI, GW_JAVASCRIPT } gw_dialect;

static inline const char *gw_dialect_name(gw_dialect dialect) {
  return dialect == GW_JAVASCRIPT ? "javascript" : "rhai";
}

enum {
  GW_RHAI_SPELLING = 1,
  GW_JAVASCRIPT_SPELLING = 2,
  /* Such as `round()`, which is Rhai's unless some JavaScript in the file defines such a name. */
  GW_USES_RHAI_NAME = 4,
  GW_DEFINES_RHAI_NAME = 8,
};
/* A bit for each dialect of which the script has a spelling that the other lacks. Takes any text.
 */
unsigned gw_script_spellings(const char *source);
#endif
