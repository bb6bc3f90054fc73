libgraphwalker_a_SOURCES += \
  src/engine/plan/suite/fault_paths.h src/engine/plan/suite/fault_paths.c \
  include/graphwalker/suite.h \
  src/engine/plan/suite/aim.h src/engine/plan/suite/aim.c \
  src/engine/plan/suite/shards.h src/engine/plan/suite/shards.c \
  src/engine/plan/suite/shortfall.h src/engine/plan/suite/shortfall.c \
  src/engine/plan/suite/suite.c
