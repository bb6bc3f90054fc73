check_PROGRAMS += tests/test-rest
TESTS += tests/test-rest
tests_test_rest_SOURCES = tests/cli/program.h tests/cli/program.c \
  tests/rest/client.h tests/rest/client.c tests/rest/door.h \
  tests/rest/calls.c tests/rest/http.c tests/rest/verdicts.c
tests_test_rest_CPPFLAGS = $(test_cppflags)
tests_test_rest_CFLAGS = $(test_cflags)
tests_test_rest_LDADD = $(test_ldadd)
