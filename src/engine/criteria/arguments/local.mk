libgraphwalker_a_SOURCES += \
  src/engine/criteria/arguments/arguments.c \
  src/engine/criteria/arguments/classes.h src/engine/criteria/arguments/classes.c \
  src/engine/criteria/arguments/membership.c \
  src/engine/criteria/arguments/constructions.h src/engine/criteria/arguments/constructions.c \
  src/engine/criteria/arguments/covering_array.h src/engine/criteria/arguments/covering_array.c \
  src/engine/criteria/arguments/pairs.h src/engine/criteria/arguments/pairs.c \
  src/engine/criteria/arguments/samples.h src/engine/criteria/arguments/samples.c \
  src/engine/criteria/arguments/table.h src/engine/criteria/arguments/table.c \
  src/engine/criteria/arguments/witnesses.c
