libgraphwalker_a_SOURCES += \
  include/graphwalker/validate.h include/graphwalker/verify.h \
  src/engine/check/analyse.c \
  src/engine/check/counterexample.h src/engine/check/counterexample.c \
  src/engine/check/exhaustive.h src/engine/check/exhaustive.c \
  src/engine/check/packing.h src/engine/check/packing.c \
  src/engine/check/script_warnings.h src/engine/check/script_warnings.c \
  src/engine/check/successors.h src/engine/check/successors.c \
  src/engine/check/tracking.h src/engine/check/tracking.c \
  src/engine/check/trial.h src/engine/check/trial.c \
  src/engine/check/validate.c \
  src/engine/check/verify.c
