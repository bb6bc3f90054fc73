libgraphwalker_a_SOURCES += \
  src/engine/search/arcs.c \
  src/engine/search/boundaries.h src/engine/search/boundaries.c \
  src/engine/search/bounds.h src/engine/search/bounds.c \
  src/engine/search/choices.h src/engine/search/choices.c \
  src/engine/search/lookahead.h src/engine/search/lookahead.c \
  src/engine/search/solver.h src/engine/search/solver.c \
  src/engine/search/collectable.h src/engine/search/collectable.c \
  src/engine/search/diagnosis.h src/engine/search/diagnosis.c \
  src/engine/search/dijkstra.h src/engine/search/dijkstra.c \
  src/engine/search/effort.h src/engine/search/effort.c \
  src/engine/search/flow.h src/engine/search/flow.c \
  src/engine/search/generational.h src/engine/search/generational.c \
  src/engine/search/heap.h src/engine/search/heap.c \
  src/engine/search/probe.h src/engine/search/probe.c \
  src/engine/search/search.h src/engine/search/search.c \
  src/engine/search/space.h src/engine/search/space.c \
  src/engine/search/splice.h src/engine/search/splice.c \
  src/engine/search/reachability.h src/engine/search/reachability.c \
  src/engine/search/tuples.h src/engine/search/tuples.c
