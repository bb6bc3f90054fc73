libgraphwalker_a_SOURCES += \
  include/graphwalker/graph.h \
  src/engine/graph/components.h src/engine/graph/components.c \
  src/engine/graph/explain.h src/engine/graph/explain.c \
  src/engine/graph/findings.h src/engine/graph/findings.c \
  src/engine/graph/flood.h src/engine/graph/flood.c \
  src/engine/graph/graph.c \
  src/engine/graph/groups.h src/engine/graph/groups.c \
  src/engine/graph/subgraph.h src/engine/graph/subgraph.c \
  src/engine/graph/move.h src/engine/graph/move.c \
  src/engine/graph/start.h src/engine/graph/start.c \
  src/engine/graph/arguments.h src/engine/graph/arguments.c \
  src/engine/graph/domains.h src/engine/graph/domains.c \
  src/engine/graph/json_match.h src/engine/graph/json_match.c \
  src/engine/graph/scripts.h src/engine/graph/scripts.c \
  src/engine/graph/show.h src/engine/graph/show.c \
  src/engine/graph/weights.h
