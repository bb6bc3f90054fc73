#include "script/facts/ranges/loops.h"

#include <math.h>

typedef struct gw_loop_place {
  enum { UNCHANGED, EDITED, REPLACED } change; /* By the rounds so far. */
  gw_range range;                              /* At the start of a round. */
} loop_place;

gw_range_loop gw_loop_new(const gw_range_path *entry) {
  loop_place *places = GW_NEW(entry->run->arena, loop_place, entry->places.count);
  for (uint32_t i = 0; i < entry->places.count; i++)
    places[i].range = gw_symbol_range(entry, entry->places.items[i]);
  return (gw_range_loop){entry, entry->frame->loop_ends[entry->next], places, .grew = true};
}

gw_range_path gw_loop_begin_round(gw_range_loop *loop) {
  loop->is_settled = !loop->grew;
  loop->grew = false;
  gw_range_path p = gw_range_path_copy(loop->entry);
  p.loop = loop;
  for (uint32_t i = 0; i < p.places.count; i++) {
    loop_place place = loop->places[i];
    if (!place.change) continue;
    uint32_t old = p.places.items[i], fresh = gw_symbol_new(&p, place.range);
    if (place.change == REPLACED) {
      /* The place may still hold the old object, which would then have two symbols. */
      gw_symbol_escape(&p, old);
      gw_symbol_escape(&p, fresh);
      p.places.items[i] = fresh;
    } else if (place.range.kinds & K_OTHER) {
      gw_symbol_escape(&p, old);
    } else {
      p.symbols.items[old].length = gw_symbol_length(&p, fresh);
      p.symbols.items[old].fields = NULL;
    }
  }
  return p;
}

/* A bound that moves is given up, so that the rounds are few. */
static gw_range widened(gw_range old, gw_range added) {
  gw_range all = gw_range_join(old, added);
  return gw_range_between(all, all.low < old.low ? -INFINITY : all.low,
                          all.high > old.high ? INFINITY : all.high);
}

void gw_loop_end_round(gw_range_path *p) {
  gw_range_loop *loop = p->loop;
  const gw_range_path *entry = loop->entry;
  for (uint32_t i = 0; i < entry->places.count; i++) {
    if (p->places.items[i] == entry->places.items[i]) continue;
    loop->grew |= loop->places[i].change != REPLACED;
    loop->places[i].change = REPLACED;
    gw_symbol_escape(p, p->places.items[i]);
  }
  for (uint32_t i = 0; i < entry->places.count; i++) {
    loop_place *place = &loop->places[i];
    uint32_t now = p->places.items[i];
    /* An edit that may change a field also gives a new symbol for the length. */
    if (!place->change && gw_symbol_length(p, now) == gw_symbol_length(entry, now)) continue;
    gw_range old = place->range;
    place->range = widened(old, gw_symbol_range(p, now));
    loop->grew |= !place->change || !gw_range_same(old, place->range);
    if (!place->change) place->change = EDITED;
  }
  p->run->machine->work += 2 * (uint64_t)entry->places.count;
}
