libgraphwalker_a_SOURCES += \
  include/graphwalker/model.h \
  include/graphwalker/model_json.h src/model/json_file.c src/model/json_read.c \
  src/model/json_write.c \
  include/graphwalker/dialect.h include/graphwalker/parameters.h src/model/parameters.c \
  include/graphwalker/inference.h src/model/inference.c \
  include/graphwalker/generator.h src/model/generator.c \
  include/graphwalker/graphml.h src/model/graphml/graphml.c \
  src/model/graphml/drawing.h src/model/graphml/drawing.c \
  src/model/graphml/figure.h src/model/graphml/figure.c \
  src/model/graphml/key_properties.h src/model/graphml/key_properties.c \
  src/model/graphml/label_write.h src/model/graphml/label_write.c \
  src/model/graphml/layout.h src/model/graphml/layout.c src/model/graphml/write.c \
  src/model/graphml/label.h src/model/graphml/label.c \
  src/model/graphml/label_text.h src/model/graphml/label_text.c \
  include/graphwalker/stubs.h src/model/stubs.c \
  include/graphwalker/test_methods.h src/model/test_methods.c \
  src/model/model_id.h src/model/model_id.c \
  src/model/spelling.h src/model/spelling.c
