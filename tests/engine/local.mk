check_PROGRAMS += tests/test-engine
TESTS += tests/test-engine
tests_test_engine_SOURCES = tests/engine/sketch.h tests/engine/sketch.c tests/engine/cases.c \
  tests/engine/conditions.c tests/engine/generators.c tests/engine/stuck.c \
  tests/engine/validation.c tests/engine/arguments.c tests/engine/results.c \
  tests/engine/argument_oracle.c
tests_test_engine_CPPFLAGS = $(test_cppflags)
tests_test_engine_CFLAGS = $(test_cflags)
tests_test_engine_LDADD = $(test_ldadd)
EXTRA_DIST += tests/cases

check_PROGRAMS += tests/test-bounds
TESTS += tests/test-bounds
tests_test_bounds_SOURCES = tests/engine/sketch.h tests/engine/sketch.c tests/engine/bounds.c \
  tests/engine/ranges.c
tests_test_bounds_CPPFLAGS = $(test_cppflags)
tests_test_bounds_CFLAGS = $(test_cflags)
tests_test_bounds_LDADD = $(test_ldadd)
