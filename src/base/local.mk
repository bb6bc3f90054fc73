libgraphwalker_a_SOURCES += \
  include/graphwalker/sanitizer.h include/graphwalker/arena.h src/base/arena.c \
  include/graphwalker/blob.h src/base/blob.c \
  include/graphwalker/clock.h src/base/clock.c \
  include/graphwalker/error.h src/base/error.c \
  include/graphwalker/file.h src/base/file.c \
  include/graphwalker/harmless.h src/base/harmless.c \
  include/graphwalker/json.h src/base/json.c src/base/json_parse.c \
  include/graphwalker/meter.h src/base/meter.c \
  include/graphwalker/options.h src/base/options.c \
  include/graphwalker/process.h src/base/process.c \
  include/graphwalker/random.h src/base/random.c \
  include/graphwalker/table.h src/base/table.c \
  include/graphwalker/task.h src/base/task.c \
  include/graphwalker/text.h src/base/text.c \
  include/graphwalker/xml.h src/base/xml.c
