/* The stored form of an execution's variables, in packed numbers and counted bytes:
 *
 *   data     = version, count, then each variable in order of creation
 *   variable = 0 for a global or 1 + its model, name, value
 *   value    = its type's place in `stored_types`, then for a boolean 0 or 1; an integer, with the
 *              sign as its lowest bit; the bits of a float; a string; or a count of units and each
 *              as a value
 *
 * Version 2 adds JavaScript's types, and an identity before a collection's count. */
#include <string.h>

#include "graphwalker/blob.h"
#include "script/compile/lexer.h"
#include "script/live_data.h"
#include "script/run/unicode.h"

enum { VERSION = 2 };
static const gw_type stored_types[] = {GW_UNSET,  GW_BOOLEAN, GW_INTEGER,    GW_FLOAT,
                                       GW_STRING, GW_ARRAY,   GW_MAP,        GW_UNDEFINED,
                                       GW_NULL,   GW_RECORD,  GW_DICTIONARY, GW_SET};

static void save_value(gw_text *out, gw_value value) {
  uint64_t bits = (uint64_t)value.integer;
  uint32_t code = 0;
  while (stored_types[code] != value.type) code++;
  gw_pack_number(out, code);
  if (value.type == GW_STRING) {
    gw_pack_bytes(out, gw_bytes(value), gw_count(value));
  } else if (gw_is_collection(value)) {
    gw_pack_number(out, value.object->identity);
    gw_pack_number(out, gw_count(value));
    for (uint32_t i = 0; i < gw_count(value); i++) save_value(out, gw_items(value)[i]);
  } else if (!gw_is_absent(value)) {
    gw_pack_number(out, value.type == GW_INTEGER ? bits << 1 ^ (0 - (bits >> 63)) : bits);
  }
}

void gw_data_save(const gw_data *data, gw_text *out) {
  gw_pack_version(out, VERSION);
  gw_pack_number(out, data->created.count);
  for (uint32_t i = 0; i < data->created.count; i++) {
    const gw_table_key *name = gw_scope_variable(&data->scope, data->created.items[i]);
    gw_pack_number(out, name->scope == GW_NONE ? 0 : name->scope + UINT64_C(1));
    gw_pack_bytes(out, name->text, strlen(name->text));
    save_value(out, data->slots.items[data->created.items[i]]);
  }
}

typedef struct {
  uint32_t model;
  const char *name;
  gw_value value;
} stored_variable;
typedef GW_LIST(stored_variable) stored_variables;

static gw_value damage(gw_reader *in) {
  *in = (gw_reader){.damaged = true};
  return gw_unset();
}

static gw_value load_value(gw_reader *in, gw_arena *arena, uint32_t version, uint32_t depth);

static gw_value load_string(gw_reader *in, gw_arena *arena) {
  size_t size;
  const char *bytes = gw_unpack_bytes(in, &size);
  if (size > GW_MAX_WEIGHT || gw_unicode_valid(bytes, size) < size) return damage(in);
  return gw_value_new(arena, GW_STRING, bytes, size);
}

static gw_value load_collection(gw_reader *in, gw_arena *arena, uint32_t version, gw_type type,
                                uint32_t depth) {
  uint32_t identity = version > 1 ? gw_unpack_below(in, GW_MAX_DATA_WEIGHT / GW_ITEM_WEIGHT) : 0;
  uint32_t count = gw_unpack_below(in, GW_MAX_WEIGHT / GW_ITEM_WEIGHT + 1);
  if (depth == GW_MAX_DEPTH || (gw_has_keys((gw_value){.type = type}) && count % 2))
    return damage(in);
  bool text_keys = type == GW_MAP || type == GW_RECORD;
  gw_values units = {0};
  for (uint32_t i = 0; i < count; i++) {
    gw_value unit = load_value(in, arena, version, depth + 1);
    if (in->damaged || (text_keys && i % 2 == 0 && unit.type != GW_STRING)) return damage(in);
    GW_PUSH(arena, &units, unit);
  }
  gw_value value =
      gw_value_identified(arena, gw_value_new(arena, type, units.items, units.count), identity);
  return gw_weight(value) > GW_MAX_WEIGHT ? damage(in) : value;
}

static gw_value load_value(gw_reader *in, gw_arena *arena, uint32_t version, uint32_t depth) {
  gw_type type = stored_types[gw_unpack_below(in, GW_COUNT(stored_types))];
  if (type <= GW_NULL) return (gw_value){.type = type};
  if (type == GW_BOOLEAN) return gw_boolean(gw_unpack_below(in, 2));
  if (type == GW_STRING) return load_string(in, arena);
  if (type > GW_STRING) return load_collection(in, arena, version, type, depth);
  uint64_t bits = gw_unpack_number(in);
  if (type == GW_INTEGER) return gw_integer((int64_t)(bits >> 1 ^ (0 - (bits & 1))));
  return gw_float(gw_integer((int64_t)bits).real);
}

void gw_value_pack(gw_text *out, gw_value value) { save_value(out, value); }
gw_value gw_value_unpack(gw_reader *in, gw_arena *arena) {
  return load_value(in, arena, VERSION, 0);
}

/* Reads and checks everything before the data is touched. */
static stored_variables load_variables(gw_reader *in, gw_arena *arena, uint32_t model_count) {
  stored_variables variables = {0};
  gw_table seen = {.arena = arena};
  uint64_t weight = 0;
  uint32_t version = gw_unpack_version(in, VERSION);
  for (uint64_t left = gw_unpack_number(in); left && !in->damaged; left--) {
    uint32_t model = gw_unpack_below(in, model_count + UINT64_C(1)) - 1;
    size_t size;
    const char *bytes = gw_unpack_bytes(in, &size), *name = gw_copy_span(arena, bytes, size);
    gw_value value = load_value(in, arena, version, 0);
    weight += gw_variable_weight(name) + gw_weight(value);
    if (strlen(name) < size || !gw_is_name(name) || weight > GW_MAX_DATA_WEIGHT ||
        gw_table_add(&seen, model, name) != variables.count)
      damage(in);
    GW_PUSH(arena, &variables, (stored_variable){model, name, value});
  }
  return variables;
}

bool gw_data_load(gw_data *data, gw_reader *in) {
  gw_arena scratch = {0};
  stored_variables variables = load_variables(in, &scratch, data->program->model_count);
  if (!in->damaged) {
    bool emptied = data->created.count && !variables.count;
    gw_data_clear(data);
    for (uint32_t i = 0; i < variables.count; i++) {
      stored_variable variable = variables.items[i];
      uint32_t slot = gw_scope_add(&data->scope, variable.model, variable.name);
      gw_data_resize(data, gw_scope_slot_count(&data->scope));
      gw_data_store(data, slot, gw_value_copy(&data->heap, variable.value));
    }
    gw_error err;
    gw_data_finish(data, true, &data->scope, NULL, NULL, &err);
    data->version += emptied;
  }
  gw_arena_free(&scratch);
  return !in->damaged;
}
