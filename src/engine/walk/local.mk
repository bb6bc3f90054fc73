libgraphwalker_a_SOURCES += \
  src/engine/walk/exploring.h src/engine/walk/exploring.c \
  src/engine/walk/save_explorer.h src/engine/walk/save_explorer.c \
  include/graphwalker/walk.h \
  include/graphwalker/items.h src/engine/walk/items.h src/engine/walk/items.c \
  src/engine/walk/choose.h src/engine/walk/choose.c \
  src/engine/walk/decision.h src/engine/walk/decision.c \
  src/engine/walk/stuck.h src/engine/walk/stuck.c \
  src/engine/walk/live.h \
  src/engine/walk/random.h src/engine/walk/random.c \
  src/engine/walk/path.h src/engine/walk/path.c \
  src/engine/walk/results.h src/engine/walk/results.c \
  src/engine/walk/route.c \
  src/engine/walk/save.c \
  src/engine/walk/start.c \
  src/engine/walk/status.c \
  src/engine/walk/step.h src/engine/walk/step.c \
  src/engine/walk/planning.h src/engine/walk/planning.c \
  src/engine/walk/walk.c include/graphwalker/walk_ahead.h
