libgraphwalker_a_SOURCES += \
  include/graphwalker/graph.h include/graphwalker/validate.h include/graphwalker/walk.h \
  src/engine/choose.c \
  src/engine/components.h src/engine/components.c \
  src/engine/explain.h src/engine/explain.c \
  src/engine/findings.h src/engine/findings.c \
  src/engine/flood.h src/engine/flood.c \
  src/engine/goals.h src/engine/goals.c \
  src/engine/graph.c \
  src/engine/groups.h src/engine/groups.c \
  src/engine/moves.h src/engine/moves.c \
  src/engine/path.h src/engine/path.c \
  src/engine/progress.h src/engine/progress.c \
  src/engine/terrain.h src/engine/terrain.c \
  src/engine/validate.c \
  src/engine/walk.c \
  src/engine/walk_save.c \
  src/engine/walk_start.c \
  src/engine/walk_state.h
