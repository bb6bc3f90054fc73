libgraphwalker_a_SOURCES += include/graphwalker/suite.h src/engine/suite/suite.c \
  src/engine/suite/aim.h src/engine/suite/aim.c \
  src/engine/suite/atlas.h src/engine/suite/atlas.c \
  src/engine/suite/bare_tour.c \
  src/engine/suite/cover.h src/engine/suite/cover.c \
  src/engine/suite/pack.c \
  src/engine/suite/scout.c \
  src/engine/suite/shards.h src/engine/suite/shards.c \
  src/engine/suite/shortfall.h src/engine/suite/shortfall.c \
  src/engine/suite/sketch.h src/engine/suite/sketch.c \
  src/engine/suite/split.c \
  src/engine/suite/start.h src/engine/suite/start.c \
  src/engine/suite/stitch.c
