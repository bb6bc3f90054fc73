check_PROGRAMS += tests/test-conditions tests/test-condition-runs
TESTS += tests/test-conditions tests/test-condition-runs
tests_test_conditions_SOURCES = tests/conditions/items.h tests/conditions/items.c \
  tests/conditions/arguments.c tests/conditions/changes.c tests/conditions/sequences.c \
  tests/conditions/sequence_oracle.c tests/conditions/targets.c \
  tests/engine/sketch.h tests/engine/sketch.c
tests_test_conditions_CPPFLAGS = $(test_cppflags)
tests_test_conditions_CFLAGS = $(test_cflags)
tests_test_conditions_LDADD = $(test_ldadd)
tests_test_condition_runs_SOURCES = tests/conditions/runs.c \
  tests/runs/fixtures.c tests/runs/fixtures.h tests/cli/program.c tests/cli/program.h
tests_test_condition_runs_CPPFLAGS = $(test_cppflags)
tests_test_condition_runs_CFLAGS = $(test_cflags)
tests_test_condition_runs_LDADD = $(test_ldadd)
