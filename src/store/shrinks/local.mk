libgraphwalker_a_SOURCES += include/graphwalker/shrinks.h src/store/shrinks/shrinks.c
