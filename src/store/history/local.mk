libgraphwalker_a_SOURCES += include/graphwalker/history.h src/store/history/history.c
