libgraphwalker_a_SOURCES += include/graphwalker/case.h include/graphwalker/shrink.h \
  include/graphwalker/trace.h \
  src/engine/shrink/batches.c src/engine/shrink/case_json.c src/engine/shrink/cycles.c \
  src/engine/shrink/detours.c src/engine/shrink/dry_run.c src/engine/shrink/fitting.c \
  src/engine/shrink/likeness.c src/engine/shrink/likeness.h src/engine/shrink/merges.c \
  src/engine/shrink/paths.c src/engine/shrink/simplify.c \
  src/engine/shrink/replay.c src/engine/shrink/save.c src/engine/shrink/shortcut.c \
  src/engine/shrink/shrink.c src/engine/shrink/state.h
