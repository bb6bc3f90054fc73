#include "engine/walk/save_explorer.h"

#include "engine/plan/explore/journal.h"
#include "graphwalker/blob.h"

enum { VERSION = 1 };

bool gw_explorer_save(gw_walk *walk, gw_walk_part part, gw_text *out) {
  if (!walk->unsaved[GW_PART_JOURNAL]) return false;
  if (part == GW_PART_CHECKPOINT && !gw_checkpoint_is_due(walk->explorer)) return false;
  gw_pack_version(out, VERSION);
  if (part == GW_PART_CHECKPOINT) {
    gw_checkpoint_save(walk->explorer, out);
    return true;
  }
  gw_pack_number(out, walk->cursor.search_work);
  gw_journal_save(walk->explorer, out);
  walk->unsaved[GW_PART_JOURNAL] = false;
  return true;
}

bool gw_explorer_load(gw_walk *walk, gw_reader checkpoint, gw_reader journal) {
  if (checkpoint.size) {
    gw_unpack_version(&checkpoint, VERSION);
    gw_checkpoint_load(walk->explorer, &checkpoint);
  }
  if (journal.size) {
    gw_unpack_version(&journal, VERSION);
    walk->cursor.search_work = gw_unpack_number(&journal);
    gw_journal_load(walk->explorer, &journal);
  }
  return !checkpoint.damaged && !journal.damaged && !checkpoint.size && !journal.size;
}
