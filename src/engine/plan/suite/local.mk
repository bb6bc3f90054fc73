libgraphwalker_a_SOURCES += \
  include/graphwalker/suite.h \
  src/engine/plan/suite/aim.h src/engine/plan/suite/aim.c \
  src/engine/plan/suite/atlas.h src/engine/plan/suite/atlas.c \
  src/engine/plan/suite/bare_tour.c \
  src/engine/plan/suite/cover.h src/engine/plan/suite/cover.c \
  src/engine/plan/suite/pack.c \
  src/engine/plan/suite/scout.c \
  src/engine/plan/suite/shards.h src/engine/plan/suite/shards.c \
  src/engine/plan/suite/shortfall.h src/engine/plan/suite/shortfall.c \
  src/engine/plan/suite/sketch.h src/engine/plan/suite/sketch.c \
  src/engine/plan/suite/split.c \
  src/engine/plan/suite/stitch.c \
  src/engine/plan/suite/suite.c
