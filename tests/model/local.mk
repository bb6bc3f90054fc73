check_PROGRAMS += tests/test-model
TESTS += tests/test-model
tests_test_model_SOURCES = tests/model/documents.h tests/model/documents.c \
  tests/model/generator.c tests/model/graphml.c tests/model/json.c tests/model/label.c \
  tests/model/graphml_write.c tests/model/model_json.c tests/model/parameters.c
EXTRA_DIST += tests/model/reported
tests_test_model_CPPFLAGS = $(test_cppflags)
tests_test_model_CFLAGS = $(test_cflags)
tests_test_model_LDADD = $(test_ldadd)
