libgraphwalker_a_SOURCES += \
  src/engine/criteria/faults/sight.h src/engine/criteria/faults/sight.c \
  src/engine/criteria/faults/faults.h src/engine/criteria/faults/faults.c \
  src/engine/criteria/faults/mutants.h src/engine/criteria/faults/mutants.c \
  src/engine/criteria/faults/candidates.h src/engine/criteria/faults/candidates.c \
  src/engine/criteria/faults/witness.h src/engine/criteria/faults/witness.c \
  src/engine/criteria/faults/criterion.h src/engine/criteria/faults/criterion.c
