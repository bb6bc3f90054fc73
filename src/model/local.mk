libgraphwalker_a_SOURCES += \
  include/graphwalker/model.h \
  include/graphwalker/model_json.h src/model/json_file.c src/model/json_read.c \
  src/model/json_write.c \
  include/graphwalker/generator.h src/model/generator.c \
  include/graphwalker/graphml.h \
  src/model/model_id.h src/model/model_id.c \
  src/model/spelling.h src/model/spelling.c
