libgraphwalker_a_SOURCES += include/graphwalker/coverage.h \
  src/engine/criteria/criteria.h src/engine/criteria/criteria.c \
  src/engine/criteria/request.h src/engine/criteria/request.c
