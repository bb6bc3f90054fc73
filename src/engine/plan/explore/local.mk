libgraphwalker_a_SOURCES += \
  src/engine/plan/explore/situations.h src/engine/plan/explore/situations.c \
  src/engine/plan/explore/suspects.h src/engine/plan/explore/suspects.c \
  src/engine/plan/explore/explorer.h src/engine/plan/explore/explorer.c \
  src/engine/plan/explore/advance.h src/engine/plan/explore/advance.c \
  src/engine/plan/explore/fault_goals.h src/engine/plan/explore/fault_goals.c \
  src/engine/plan/explore/next_moves.h src/engine/plan/explore/next_moves.c \
  src/engine/plan/explore/journal.h src/engine/plan/explore/journal.c
