#include "engine/plan/explore/journal.h"

#include <math.h>
#include <string.h>

/* Writing less than a page of the database saves nothing. */
enum { SMALLEST_CHECKPOINT = 4096 };

bool gw_checkpoint_is_due(const gw_explorer *explorer) {
  return explorer->needs_checkpoint ||
         explorer->written > explorer->checkpoint_size + SMALLEST_CHECKPOINT;
}

/* Each byte that is not 0, after the number of zeros before it. */
static void save_sparse(const uint8_t *bytes, uint32_t size, gw_text *out) {
  static const uint8_t zeros[8];
  uint32_t next = 0;
  for (uint32_t i = 0; i < size; i++) {
    while (size - i > sizeof zeros && !memcmp(bytes + i, zeros, sizeof zeros)) i += sizeof zeros;
    if (!bytes[i]) continue;
    gw_pack_number(out, i - next);
    gw_pack_number(out, bytes[i]);
    next = i + 1;
  }
  gw_pack_number(out, size - next);
}

/* Returns how many are not 0. */
static uint32_t load_sparse(uint8_t *bytes, uint32_t size, uint32_t bound, gw_reader *in) {
  uint32_t count = 0;
  for (uint32_t at = 0;
       (at += gw_unpack_below(in, (uint64_t)size - at + 1)) < size && !in->damaged;) {
    bytes[at] = (uint8_t)gw_unpack_below(in, bound);
    count += bytes[at++] > 0;
  }
  return count;
}

void gw_checkpoint_save(gw_explorer *explorer, gw_text *out) {
  size_t before = out->length;
  save_sparse(explorer->status, explorer->faults->list.count, out);
  save_sparse(explorer->experience.counts, explorer->experience.size, out);
  explorer->checkpoint_size = out->length - before;
  explorer->needs_checkpoint = false;
  explorer->written = 0;
  gw_text_clear(&explorer->journal);
}

void gw_checkpoint_load(gw_explorer *explorer, gw_reader *in) {
  gw_arena scratch = {0};
  uint32_t count = explorer->faults->list.count;
  uint8_t *status = GW_NEW(&scratch, uint8_t, count);
  explorer->checkpoint_size = in->size;
  load_sparse(status, count, GW_FAULT_SET_ASIDE + 1, in);
  for (uint32_t i = 0; i < count; i++) gw_explorer_set_status(explorer, i, status[i]);
  explorer->used_cells =
      load_sparse(explorer->experience.counts, explorer->experience.size, GW_MOST_COUNTED + 1, in);
  explorer->needs_checkpoint = false;
  gw_text_clear(&explorer->journal);
  gw_arena_free(&scratch);
}

/* GW_NONE is stored as 0. */
static void save_index(uint32_t index, gw_text *out) { gw_pack_number(out, (uint32_t)(index + 1)); }

static uint32_t load_index(uint32_t count, gw_reader *in) {
  return gw_unpack_below(in, (uint64_t)count + 1) - 1;
}

static void save_suspect(const gw_suspect *suspect, gw_text *out) {
  const gw_wrong_data *data = suspect->infection.data;
  uint32_t worth;
  memcpy(&worth, &suspect->worth, sizeof worth);
  save_index(suspect->infection.fault, out);
  save_index(suspect->cell, out);
  gw_pack_number(out, suspect->infection.vertex);
  gw_pack_number(out, worth);
  gw_pack_number(out, data ? data->count : 0);
  for (uint32_t i = 0; data && i < data->count; i++) {
    gw_pack_number(out, data->items[i].slot);
    gw_value_pack(out, data->items[i].value);
  }
}

static gw_suspect load_suspect(gw_explorer *explorer, gw_reader *in) {
  const gw_graph *graph = explorer->subgraph->graph;
  gw_suspect suspect = {.infection.fault = load_index(explorer->faults->list.count, in)};
  suspect.cell = load_index(explorer->experience.size, in);
  suspect.infection.vertex = gw_unpack_below(in, graph->element_count);
  uint32_t worth = gw_unpack_below(in, UINT32_MAX), count = gw_unpack_count(in);
  memcpy(&suspect.worth, &worth, sizeof worth);
  gw_wrong_data *data = count ? gw_wrong_data_new(&explorer->aftermath_arena, count) : NULL;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t slot = gw_unpack_below(in, explorer->mutator.slot_count);
    gw_wrong_data_add(data, slot, gw_value_unpack(in, &explorer->aftermath_arena));
  }
  suspect.infection.data = data;
  in->damaged |= !isfinite(suspect.worth) ||
                 graph->elements[suspect.infection.vertex].kind != GW_VERTEX ||
                 (suspect.infection.fault != GW_NONE &&
                  gw_shows_at_once(&explorer->faults->list.items[suspect.infection.fault]));
  return suspect;
}

static void save_past(const gw_past *past, gw_text *out) {
  gw_pack_number(out, past->all_moves);
  gw_pack_number(out, past->length);
  gw_pack_number(out, past->streak);
  for (const gw_past_move *move = past->moves; move < past->moves + GW_MOVES_REMEMBERED; move++) {
    gw_pack_number(out, move->element);
    gw_pack_number(out, move->branch);
    for (int i = 0; i < GW_ARGUMENTS_REMEMBERED; i++) gw_pack_number(out, move->arguments[i]);
  }
}

static void load_past(gw_past *past, uint32_t element_count, gw_reader *in) {
  past->all_moves = gw_unpack_number(in);
  past->length = (uint32_t)gw_unpack_number(in);
  past->streak = (uint32_t)gw_unpack_number(in);
  for (gw_past_move *move = past->moves; move < past->moves + GW_MOVES_REMEMBERED; move++) {
    move->element = gw_unpack_below(in, (uint64_t)element_count + 1);
    move->branch = (uint32_t)gw_unpack_number(in);
    for (int i = 0; i < GW_ARGUMENTS_REMEMBERED; i++)
      move->arguments[i] = (uint32_t)gw_unpack_number(in);
  }
}

void gw_journal_save(gw_explorer *explorer, gw_text *out) {
  const gw_aftermath *aftermath = &explorer->aftermath;
  gw_pack_bytes(out, gw_text_string(&explorer->journal), explorer->journal.length);
  explorer->written += explorer->journal.length;
  gw_pack_number(out, explorer->written);
  gw_pack_number(out, explorer->idle);
  gw_pack_indexes(out, explorer->just_shown);
  save_past(&aftermath->past, out);
  gw_pack_number(out, aftermath->suspects.count);
  for (uint32_t i = 0; i < aftermath->suspects.count; i++)
    save_suspect(&aftermath->suspects.items[i], out);
}

static void replay(gw_explorer *explorer, gw_reader *in) {
  gw_reader entries = {0};
  entries.bytes = (const unsigned char *)gw_unpack_bytes(in, &entries.size);
  while (entries.size && !in->damaged) {
    uint64_t entry = gw_unpack_number(&entries), index = entry / GW_ENTRY_KINDS;
    bool is_cell = entry % GW_ENTRY_KINDS == GW_CELL_ENTRY;
    in->damaged = entries.damaged ||
                  index >= (is_cell ? explorer->experience.size : explorer->faults->list.count);
    if (in->damaged) return;
    if (is_cell)
      gw_explorer_count(explorer, (uint32_t)index);
    else
      gw_explorer_set_status(explorer, (uint32_t)index, entry % GW_ENTRY_KINDS);
  }
}

void gw_journal_load(gw_explorer *explorer, gw_reader *in) {
  gw_aftermath *aftermath = &explorer->aftermath;
  replay(explorer, in);
  explorer->written = gw_unpack_number(in);
  explorer->idle = gw_unpack_number(in);
  explorer->just_shown =
      gw_unpack_indexes(in, explorer->faults->list.count, &explorer->aftermath_arena);
  load_past(&aftermath->past, explorer->subgraph->graph->element_count, in);
  for (uint32_t count = gw_unpack_count(in); count && !in->damaged; count--)
    GW_PUSH(&explorer->aftermath_arena, &aftermath->suspects, load_suspect(explorer, in));
}
