libgraphwalker_a_SOURCES += include/graphwalker/store.h src/store/connection.c \
  src/store/connection.h src/store/database.h src/store/errors.c src/store/file.c src/store/log.c \
  src/store/migration.c src/store/stamp.c src/store/stamp.h src/store/statements.c \
  src/store/store.c src/store/long_work.c src/store/transaction.c src/store/waiting.c
