check_PROGRAMS += tests/test-suites
TESTS += tests/test-suites
tests_test_suites_SOURCES = tests/suites/brute_force.h tests/suites/brute_force.c \
  tests/suites/small_models.c tests/suites/large_models.c tests/suites/tool.c \
  tests/suites/command.c tests/cli/program.h tests/cli/program.c \
  tests/oracle/toy.h tests/oracle/toy_document.c tests/oracle/toy_draw.c tests/oracle/toy_rules.c
tests_test_suites_CPPFLAGS = $(test_cppflags) -I$(srcdir)/contrib/bench
tests_test_suites_CFLAGS = $(test_cflags)
tests_test_suites_LDADD = contrib/bench/libfamily.a $(test_ldadd)
