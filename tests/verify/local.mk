check_PROGRAMS += tests/test-verify
TESTS += tests/test-verify
tests_test_verify_SOURCES = tests/engine/sketch.h tests/engine/sketch.c \
  tests/cli/program.h tests/cli/program.c \
  tests/verify/answers.c tests/verify/brute_force.c tests/verify/front_ends.c
tests_test_verify_CPPFLAGS = $(test_cppflags)
tests_test_verify_CFLAGS = $(test_cflags)
tests_test_verify_LDADD = $(test_ldadd)
