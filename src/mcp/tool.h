/* How a tool is described and called. One row drives its listing, its annotations, both of its
 * schemas, the check of its arguments and its dispatch, so they cannot disagree.
 *
 *   static const gw_field input[] = {
 *       GW_FIELD("draft_id", STRING, REQUIRED, NULL),
 *       GW_FIELD("format", STRING, OPTIONAL, "Default: mermaid.", .choices = formats),
 *       GW_GROUP(gw_page_input), {0}};
 *   static const gw_field output[] = {
 *       GW_FIELD("vertices", OBJECTS, REQUIRED, NULL, .fields = vertex_shape), {0}};
 *   const gw_tool gw_some_tools[] = {
 *       {.name = "show", .description = "...", .input = input, .output = output,
 *        .effect = GW_TOOL_READS, .run = show}, {0}};
 *
 * registry.c lists the tables. The dispatcher checks the arguments and runs the handler, which
 * reads them into a request, calls the service and writes the reply as JSON. */
#ifndef GW_TOOL_H
#define GW_TOOL_H
#include "graphwalker/json.h"
#include "service/service.h"

typedef enum {
  GW_FIELD_STRING,
  GW_FIELD_U64,
  GW_FIELD_I32,
  GW_FIELD_NUMBER,
  GW_FIELD_BOOL,
  GW_FIELD_STRINGS,
  GW_FIELD_OBJECT,
  GW_FIELD_OBJECTS,
  GW_FIELD_MODEL, /* Published as an object, but the model reader does the refusing. */
  GW_FIELD_ANY,   /* Any JSON value, of which null is one. */
  GW_FIELD_GROUP  /* Stands for the rows of `fields`. */
} gw_field_type;

typedef enum {
  GW_FIELD_REQUIRED, /* Always there, never null. */
  GW_FIELD_OPTIONAL, /* Input: may be absent, and null or an empty value means the same. */
  GW_FIELD_PATCH,    /* Input: absent keeps, null clears, a value replaces. */
  GW_FIELD_NULLABLE, /* Output: always there, but may be null. */
  GW_FIELD_SOMETIMES /* Output: may be absent, never null. */
} gw_field_presence;

/* A list of rows ends with {0}. */
typedef struct gw_field {
  const char *name;
  gw_field_type type;
  gw_field_presence presence;
  const char *description; /* For an input, NULL stands for that of glossary.h. */
  /* The members of an OBJECT, or of each of OBJECTS; NULL for any. Members that these rows do not
   * name are allowed, and left for the handler. */
  const struct gw_field *fields;
  const char *const *choices;   /* All that a STRING may be, ending with NULL. */
  const struct gw_field *shown; /* More members, which are published but left for the handler. */
  bool or_string;               /* A string may stand for each of OBJECTS. */
  bool keeps_empty;             /* "" is a value of this OPTIONAL row. */
  bool counts_from_one;         /* 0 means unused, for hosts that must fill in every number. */
} gw_field;

/* After the description may come `.fields = rows` or `.choices = names`. */
#define GW_FIELD(name_, type_, presence_, ...)                                   \
  {                                                                              \
    .name = (name_), .type = GW_FIELD_##type_, .presence = GW_FIELD_##presence_, \
    .description = __VA_ARGS__                                                   \
  }
#define GW_GROUP(rows) \
  { .name = "", .type = GW_FIELD_GROUP, .fields = (rows) }

/* All of it lives until the reply is written, in `arena`, which is also that of gw_json_use. */
typedef struct {
  gw_arena *arena;
  gw_store *store;
  const gw_service *service; /* With the same arena, store and warnings. */
  /* The handler adds its output here, with gw_json_add. Borrowed strings and gw_json_raw text are
   * printed after it returns, and must outlive it. Dropped on failure. */
  cJSON *result;
  cJSON *details; /* What a failure carries beside `code` and `message`. Dropped on success. */
  /* Sent as `warnings`, with success or failure, if there are any or the output has such a row. */
  gw_strings warnings;
  bool refuses_misspellings; /* For gw_args_check. */
  gw_strings unknown_names;  /* That it has warned of: each once, and only the first few. */
} gw_call;

/* Gives the annotations. */
typedef enum {
  GW_TOOL_READS, /* readOnlyHint. */
  GW_TOOL_WRITES,
  GW_TOOL_REMOVES, /* destructiveHint. */
  GW_TOOL_ENDS,    /* destructiveHint, and idempotentHint is false. */
  GW_TOOL_RESETS   /* destructiveHint and idempotentHint. */
} gw_tool_effect;

/* A table of tools ends with {0}. */
typedef struct {
  const char *name;
  const char *description; /* Says when to use it. */
  const gw_field *input;   /* NULL for none. */
  const gw_field *output;
  const gw_field *details; /* SOMETIMES rows for what `run` may put in gw_call.details, or NULL. */
  gw_tool_effect effect;
  /* `args` is an object that has passed `input`. */
  bool (*run)(gw_call *call, const cJSON *args, gw_error *err);
} gw_tool;

void gw_call_warn(gw_call *call, const char *format, ...) GW_PRINTF(2, 3);

/* Checks the object `args` against `rows`: GW_INVALID_INPUT names the field that is missing or
 * mistyped, and each unknown one is named in a warning. `within`, such as "operations[3]", or NULL,
 * goes before the field's name in both. For a handler whose arguments hold another tool's. */
bool gw_args_check(gw_call *call, const gw_field *rows, const cJSON *args, const char *within,
                   gw_error *err);
/* The same, after converting them in place as conversion.h does. */
bool gw_args_accept(gw_call *call, const gw_field *rows, cJSON *args, const char *within,
                    gw_error *err);

/* Readers of checked arguments. One that is absent or null gives NULL, nothing or `otherwise`. */
const cJSON *gw_arg(const cJSON *args, const char *name);
const char *gw_arg_string(const cJSON *args, const char *name);
gw_strings gw_arg_strings(gw_arena *arena, const cJSON *args, const char *name);
uint64_t gw_arg_u64(const cJSON *args, const char *name, uint64_t otherwise);
int32_t gw_arg_i32(const cJSON *args, const char *name, int32_t otherwise);
double gw_arg_number(const cJSON *args, const char *name, double otherwise);
bool gw_arg_bool(const cJSON *args, const char *name, bool otherwise);
/* The index of the argument among `choices`. */
unsigned gw_arg_choice(const cJSON *args, const char *name, const char *const *choices,
                       unsigned otherwise);
/* Whether it is there at all, even as null: if so, a patch sets its field to what a reader gives.
 */
bool gw_arg_patches(const cJSON *args, const char *name);

/* Long lists take `offset` and `limit`, and give `total` and `next_offset` (null at the end). */
extern const gw_field gw_page_input[], gw_page_output[];
enum { GW_USUAL_PAGE = 50 };
typedef struct {
  uint32_t offset, limit; /* Each at most INT32_MAX, so that their sum cannot overflow. */
} gw_page;

gw_page gw_arg_page(const cJSON *args, uint32_t usual_limit);
/* Adds the rows of gw_page_output to the result, for a list of `total` items in all. */
void gw_call_end_page(gw_call *call, gw_page page, uint64_t total);
#endif
