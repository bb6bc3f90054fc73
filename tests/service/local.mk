check_PROGRAMS += tests/test-service
TESTS += tests/test-service
tests_test_service_SOURCES = tests/cli/program.h tests/cli/program.c \
  tests/rest/client.h tests/rest/client.c \
  tests/service/front_ends.c tests/service/long_work.c tests/service/terminal.c
tests_test_service_CPPFLAGS = $(test_cppflags)
tests_test_service_CFLAGS = $(test_cflags)
tests_test_service_LDADD = $(test_ldadd)
