libgraphwalker_a_SOURCES += \
  src/engine/goals/goals.h src/engine/goals/goals.c \
  src/engine/goals/chains.h src/engine/goals/chains.c \
  src/engine/goals/criterion.h \
  src/engine/goals/empty.c \
  src/engine/goals/marks.h src/engine/goals/marks.c \
  src/engine/goals/progress.h src/engine/goals/progress.c
