libgraphwalker_a_SOURCES += \
  include/graphwalker/walk.h \
  src/engine/walk/choose.c \
  src/engine/walk/impasse.h src/engine/walk/impasse.c \
  src/engine/walk/live.h \
  src/engine/walk/moves.h src/engine/walk/moves.c \
  src/engine/walk/path.h src/engine/walk/path.c \
  src/engine/walk/route.c \
  src/engine/walk/save.c \
  src/engine/walk/start.c \
  src/engine/walk/steering.h src/engine/walk/steering.c \
  src/engine/walk/walk.c
