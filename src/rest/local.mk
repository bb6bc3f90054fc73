libgraphwalker_a_SOURCES += \
  src/rest/calls.h src/rest/calls.c \
  src/rest/http.h src/rest/http.c \
  src/rest/origin.h src/rest/origin.c \
  src/rest/statistics.h src/rest/statistics.c \
  src/rest/step_printer.h src/rest/step_printer.c \
  src/rest/values.h src/rest/values.c \
  src/rest/watcher.h src/rest/watcher.c
