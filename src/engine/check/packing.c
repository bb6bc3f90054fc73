#include "engine/check/packing.h"

#include <string.h>

enum {
  VALUE_WORK = 6,       /* To look a value up, */
  WEIGHT_PER_WORK = 32, /* and this much of an array or a string takes a unit more. */
};

static void add_bit(gw_packing *packing, uint32_t column) {
  gw_indexes *bits = &packing->columns.items[column].bits;
  GW_PUSH(&packing->arena, &packing->owners, (gw_pair){column, UINT32_C(1) << bits->count});
  GW_PUSH(&packing->arena, bits, packing->owners.count - 1);
}

static uint32_t number_of(gw_packing *packing, uint32_t index, gw_value value) {
  gw_packed_column *column = &packing->columns.items[index];
  int64_t ceiling = packing->tracking->ceilings[column->slot];
  if (value.type == GW_INTEGER && value.integer > ceiling) value.integer = ceiling;
  uint64_t hash = gw_value_hash(value);
  /* Values with one hash differ in the last word of their keys. */
  for (uint32_t key[] = {index, (uint32_t)(hash ^ hash >> GW_ROW_WORD_BITS), 0};; key[2]++) {
    *packing->work += VALUE_WORK + gw_value_weight(value) / WEIGHT_PER_WORK;
    uint32_t known = gw_tuples_add(&packing->keys, key);
    if (known == packing->numbers.count) break;
    uint32_t number = packing->numbers.items[known];
    if (gw_value_same(column->values.items[number], value)) return number;
  }
  uint32_t number = column->values.count;
  GW_PUSH(&packing->arena, &packing->numbers, number);
  GW_PUSH(&packing->arena, &column->values, gw_value_copy(&packing->arena, value));
  if (number >> column->bits.count) add_bit(packing, index);
  return number;
}

static void set_loaded(gw_packing *packing, const gw_packed_column *column) {
  packing->slots[column->slot] = packing->loaded[column->slot] =
      column->values.items[column->loaded];
}

void gw_packing_begin(gw_packing *packing, const gw_tracking *tracking, uint64_t *work) {
  const gw_graph *graph = tracking->subgraph->graph;
  uint32_t slot_count = gw_program_slot_count(graph->program);
  gw_arena *arena = &packing->arena;
  *packing = (gw_packing){.tracking = tracking, .width = 1, .keys = {.arena = arena, .width = 3}};
  packing->work = work;
  packing->column_of = gw_no_indexes(arena, slot_count);
  packing->loaded_row = GW_NEW(arena, uint32_t, packing->width);
  packing->slots = gw_copy(arena, tracking->fresh, slot_count * sizeof(gw_value));
  packing->loaded = gw_copy(arena, tracking->fresh, slot_count * sizeof(gw_value));
  while (packing->vertex_mask < graph->element_count) {
    packing->vertex_mask = 2 * packing->vertex_mask + 1;
    GW_PUSH(arena, &packing->owners, (gw_pair){GW_NONE, 0});
  }
  for (uint32_t slot = 0; slot < slot_count; slot++) {
    if (!gw_tracking_stores(tracking, slot)) continue;
    uint32_t column = packing->column_of[slot] = packing->columns.count;
    GW_PUSH(arena, &packing->columns, (gw_packed_column){.slot = slot});
    number_of(packing, column, tracking->fresh[slot]);
    set_loaded(packing, &packing->columns.items[column]);
  }
}

/* Runs the next statement with `owner` as that of each variable's bit in which the rows differ. */
#define EACH_DIFFERENCE(owner, packing, row)                                                      \
  for (uint32_t word = 0; word < (packing)->width; word++)                                        \
    for (uint32_t left =                                                                          \
             ((row)[word] ^ (packing)->loaded_row[word]) & ~(word ? 0 : (packing)->vertex_mask);  \
         left &&                                                                                  \
         ((owner) =                                                                               \
              &(packing)->owners.items[word * GW_ROW_WORD_BITS + (uint32_t)__builtin_ctz(left)]); \
         left &= left - 1)

void gw_packing_load(gw_packing *packing, const uint32_t *row) {
  uint32_t same = 0;
  while (same < packing->width && row[same] == packing->loaded_row[same]) same++;
  *packing->work += packing->width;
  if (same == packing->width) return;
  const gw_pair *owner;
  EACH_DIFFERENCE(owner, packing, row) packing->columns.items[owner->group].loaded ^= owner->item;
  EACH_DIFFERENCE(owner, packing, row) set_loaded(packing, &packing->columns.items[owner->group]);
  for (uint32_t i = 0; i < packing->width; i++) packing->loaded_row[i] = row[i];
}

static void flip(const gw_packing *packing, uint32_t bit, uint32_t *row) {
  if (bit / GW_ROW_WORD_BITS < packing->width)
    row[bit / GW_ROW_WORD_BITS] ^= UINT32_C(1) << bit % GW_ROW_WORD_BITS;
}

void gw_packing_take_back(gw_packing *packing, uint32_t slot, uint32_t *delta) {
  gw_value value = packing->slots[slot], before = packing->loaded[slot];
  if (value.type == before.type && value.integer == before.integer) return;
  packing->slots[slot] = before;
  uint32_t index = packing->column_of[slot];
  if (!delta || index == GW_NONE) return;
  const gw_packed_column *column = &packing->columns.items[index];
  for (uint32_t left = number_of(packing, index, value) ^ column->loaded; left; left &= left - 1)
    flip(packing, column->bits.items[__builtin_ctz(left)], delta);
}

void gw_packing_mask(const gw_packing *packing, uint32_t column, uint32_t *mask) {
  GW_EACH (bit, packing->columns.items[column].bits) flip(packing, bit, mask);
}

void gw_packing_widen(gw_packing *packing) {
  enum { SPARE = 4 }; /* A long row grows by this part of itself, so that it does so seldom. */
  uint32_t width = (packing->owners.count - 1) / GW_ROW_WORD_BITS + 1 + packing->width / SPARE;
  packing->loaded_row = memcpy(GW_NEW(&packing->arena, uint32_t, width), packing->loaded_row,
                               packing->width * sizeof(uint32_t));
  packing->width = width;
}
