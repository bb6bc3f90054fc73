/* The stored form of an execution's options. Those that queries need have columns, and the rest are
 * packed in the order below, which is part of the database format. */
#include <stdlib.h>
#include <string.h>

#include "graphwalker/blob.h"
#include "store/runs/live.h"
#include "store/runs/packing.h"

enum { OPTIONS_VERSION = 2 }; /* Version 1 ends with the schedule. */

static void pack_call(gw_text *out, const gw_data_call *call) {
  gw_pack_number(out, call->after_step);
  gw_pack_number(out, call->input.model == GW_NONE ? 0 : call->input.model + 1);
  gw_pack_text(out, call->input.values ? gw_json_text(out->arena, call->input.values) : NULL);
  gw_pack_text(out, call->input.script);
}

static gw_data_call unpack_call(gw_reader *in, uint32_t model_count, gw_arena *arena) {
  gw_data_call call = {.after_step = gw_unpack_number(in)};
  uint32_t model = gw_unpack_below(in, model_count + 1);
  call.input.model = model == 0 ? GW_NONE : model - 1;
  const char *json = gw_unpack_text(in);
  call.input.script = gw_unpack_text(in);
  if (!json) return call;
  gw_error ignored;
  call.input.values = gw_json_parse(arena, json, strlen(json), &ignored);
  in->damaged |= !cJSON_IsObject(call.input.values);
  return call;
}

void gw_options_pack(const gw_run_options *options, gw_text *out) {
  const gw_walk_options *walk = &options->walk;
  gw_pack_version(out, OPTIONS_VERSION);
  gw_pack_text(out, options->name);
  for (uint32_t i = 0; i < walk->generators.count; i++)
    gw_pack_text(out, walk->generators.items[i]);
  gw_pack_text(out, walk->global_data);
  gw_pack_number(out, walk->has_start);
  if (walk->has_start) gw_pack_number(out, walk->start);
  gw_pack_indexes(out, walk->avoid);
  gw_pack_indexes(out, walk->path);
  gw_pack_number(out, walk->patience);
  gw_pack_number(out, walk->offline);
  gw_pack_number(out, options->schedule.count);
  for (uint32_t i = 0; i < options->schedule.count; i++)
    pack_call(out, &options->schedule.items[i]);
  gw_pack_number(out, walk->may_reset ? walk->reset_cost + 1 : 0);
  gw_pack_number(out, walk->path_arguments.count);
  for (uint32_t i = 0; i < walk->path_arguments.count; i++)
    gw_pack_text(out, walk->path_arguments.items[i]);
  gw_pack_number(out, walk->path_items);
  gw_pack_number(out, walk->has_since);
  if (walk->has_since) gw_pack_indexes(out, walk->changed);
}

static void unpack(gw_reader *in, const gw_document *document, gw_arena *arena,
                   gw_run_options *options) {
  gw_walk_options *walk = &options->walk;
  uint32_t element_count = 0;
  uint32_t version = gw_unpack_version(in, OPTIONS_VERSION);
  options->name = gw_unpack_text(in);
  for (uint32_t i = 0; i < document->models.count; i++) {
    const gw_model *model = &document->models.items[i];
    element_count += model->vertices.count + model->edges.count;
    GW_PUSH(arena, &walk->generators, gw_unpack_text(in));
  }
  walk->global_data = gw_unpack_text(in);
  walk->has_start = gw_unpack_below(in, 2);
  if (walk->has_start) walk->start = gw_unpack_below(in, element_count);
  walk->avoid = gw_unpack_indexes(in, element_count, arena);
  walk->path = gw_unpack_indexes(in, element_count, arena);
  walk->patience = (uint32_t)gw_unpack_number(in);
  walk->offline = gw_unpack_below(in, 2);
  for (uint32_t left = gw_unpack_count(in); left > 0; left--)
    GW_PUSH(arena, &options->schedule, unpack_call(in, document->models.count, arena));
  if (version == 1) return;
  uint32_t reset = gw_unpack_below(in, GW_MAX_RESET_COST + 2);
  walk->may_reset = reset > 0;
  walk->reset_cost = reset - walk->may_reset;
  for (uint32_t left = gw_unpack_count(in); left > 0; left--)
    GW_PUSH(arena, &walk->path_arguments, gw_unpack_text(in));
  walk->path_items = gw_unpack_below(in, GW_LISTS_ITEMS + 1);
  walk->has_since = gw_unpack_below(in, 2);
  if (walk->has_since) walk->changed = gw_unpack_indexes(in, element_count, arena);
}

uint64_t gw_row_seed(gw_row *row, int column) {
  const char *digits = gw_row_text(row, column);
  return digits ? strtoull(digits, NULL, 10) : 0;
}

bool gw_options_read(gw_store *store, gw_row *row, const gw_document *document, gw_arena *arena,
                     gw_run_options *options, gw_error *err) {
  *options =
      (gw_run_options){.walk = {.seed = gw_row_seed(row, 1), .walk_blocked = gw_row_int(row, 2)},
                       .draft_id = gw_row_copy_text(row, 3, arena),
                       .revision = gw_row_count(row, 4),
                       .label = gw_row_copy_text(row, 5, arena)};
  gw_reader packed = gw_row_copy_blob(row, 0, arena);
  unpack(&packed, document, arena, options);
  return !packed.damaged || gw_db_damaged(store, "the execution's options", err);
}
