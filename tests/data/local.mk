check_PROGRAMS += tests/test-data
TESTS += tests/test-data
tests_test_data_SOURCES = tests/data/models.c tests/data/models.h tests/data/observed.c \
  tests/data/paths.c tests/data/shrinking.c tests/data/violations.c \
  tests/runs/fixtures.c tests/runs/fixtures.h tests/cli/program.c tests/cli/program.h
tests_test_data_CPPFLAGS = $(test_cppflags)
tests_test_data_CFLAGS = $(test_cflags)
tests_test_data_LDADD = $(test_ldadd)
