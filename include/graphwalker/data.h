/* The variables of one live execution. Every change is atomic, and memory stays in proportion to
 * the values held, however long the run. */
#ifndef GW_DATA_H
#define GW_DATA_H
#include "graphwalker/json.h"
#include "graphwalker/script.h"

typedef struct gw_data gw_data;

gw_data *gw_data_new(const gw_program *program); /* Borrows the linked program. */
void gw_data_free(gw_data *data);                /* Accepts NULL. */

/* The program's slots. They, and the objects they point to, are valid until the next run, apply or
 * load, also one that fails or changes nothing. */
const gw_value *gw_data_slots(const gw_data *data);
/* Grows whenever a variable gets a new value or is created, and only then. */
uint64_t gw_data_version(const gw_data *data);

/* Runs all of `actions` in order, or on failure none. */
bool gw_data_run(gw_data *data, gw_scripts actions, gw_error *err);

/* The same in two phases. The slots show what was tried, perhaps by several calls, until
 * gw_data_settle keeps or undoes all of it. That must follow, also after a failure. Keeping fails,
 * and undoes, if the data would be too large. */
bool gw_data_try(gw_data *data, gw_scripts actions, gw_error *err);
bool gw_data_settle(gw_data *data, bool keep, gw_error *err);
/* Copies an argument into a parameter's slot, or clears that. It makes no variable and no version.
 */
void gw_data_bind(gw_data *data, uint32_t slot, gw_value value);

/* Data from the client, which may bring names that the program does not have. */
typedef struct {
  uint32_t model;      /* Whose plain names are meant; GW_NONE makes them global. */
  const cJSON *values; /* An object, or NULL. A key is `name` or `global.name`. */
  const char *script;  /* Runs after `values` are stored; may be NULL. */
} gw_data_input;

/* Data from the client, given when `after_step` steps had been issued. */
typedef struct {
  uint64_t after_step;
  gw_data_input input;
} gw_data_call;
typedef GW_LIST(gw_data_call) gw_data_calls;

typedef struct {
  gw_indexes changed; /* The program's slots that have a new value. */
  gw_strings unread;  /* Names in `values` that no script of the program reads. */
} gw_data_effect;

/* Applies all of `input`, or on failure none of it. The effect is in `arena`. */
bool gw_data_apply(gw_data *data, const gw_data_input *input, gw_arena *arena,
                   gw_data_effect *effect, gw_error *err);

/* What `model` sees: its own variables, then the globals as `global.name`, in order of creation. */
typedef struct {
  const char *name;
  bool global;
  gw_value value;
  gw_dialect dialect; /* To print it in. */
} gw_variable;
typedef GW_LIST(gw_variable) gw_variables;
gw_variables gw_data_variables(const gw_data *data, uint32_t model, gw_arena *arena);
void gw_data_print(const gw_data *data, uint32_t model, gw_text *out); /* `a=1;global.b=2` */
cJSON *gw_data_to_json(const gw_data *data, uint32_t model);           /* The same, as an object. */

/* The stored form goes by name, not by slot, and is part of the database format. */
void gw_data_save(const gw_data *data, gw_text *out);
bool gw_data_load(gw_data *data, gw_reader *in); /* Replaces all variables; false if damaged. */
#endif
