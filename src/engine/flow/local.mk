libgraphwalker_a_SOURCES += src/engine/flow/flow.h src/engine/flow/flow.c \
  src/engine/flow/splice.h src/engine/flow/splice.c
