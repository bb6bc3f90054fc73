libgraphwalker_a_SOURCES += \
  src/rest/http.h src/rest/http.c \
  src/rest/origin.h src/rest/origin.c
