check_PROGRAMS += tests/test-runner
TESTS += tests/test-runner
tests_test_runner_SOURCES = tests/cli/program.h tests/cli/program.c \
  tests/runner/counter.h tests/runner/counter.c tests/runner/failures.c tests/runner/jobs.c \
  tests/runner/misbehaviour.c
tests_test_runner_CPPFLAGS = $(test_cppflags)
tests_test_runner_CFLAGS = $(test_cflags)
tests_test_runner_LDADD = $(test_ldadd)
