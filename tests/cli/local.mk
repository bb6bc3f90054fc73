check_PROGRAMS += tests/test-cli
TESTS += tests/test-cli
tests_test_cli_SOURCES = tests/cli/program.h tests/cli/program.c \
  tests/cli/models.c tests/cli/offline.c tests/cli/usage.c
tests_test_cli_CPPFLAGS = $(test_cppflags)
tests_test_cli_CFLAGS = $(test_cflags)
tests_test_cli_LDADD = $(test_ldadd)
