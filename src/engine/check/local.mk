libgraphwalker_a_SOURCES += \
  include/graphwalker/validate.h \
  src/engine/check/analyse.c \
  src/engine/check/script_warnings.h src/engine/check/script_warnings.c \
  src/engine/check/validate.c
