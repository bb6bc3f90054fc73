libgraphwalker_a_SOURCES += include/graphwalker/shrinks.h src/store/shrinks/cases.c \
  src/store/shrinks/cases.h src/store/shrinks/shrinks.c src/store/shrinks/upgrade.c \
  src/store/shrinks/upgrade.h
