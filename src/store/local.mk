libgraphwalker_a_SOURCES += include/graphwalker/store.h src/store/connection.c \
  src/store/connection.h src/store/database.h src/store/migration.c \
  src/store/statements.c src/store/store.c
