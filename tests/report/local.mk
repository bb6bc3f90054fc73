check_PROGRAMS += tests/test-report
TESTS += tests/test-report
tests_test_report_SOURCES = tests/report/fixture.h tests/report/fixture.c \
  tests/report/diagrams.c tests/report/drawing.c tests/report/escaping.c \
  tests/report/explaining.c tests/report/merging.c tests/report/verdicts.c \
  tests/report/watching.c tests/cli/program.h tests/cli/program.c \
  tests/rest/client.h tests/rest/client.c
tests_test_report_CPPFLAGS = $(test_cppflags)
tests_test_report_CFLAGS = $(test_cflags)
tests_test_report_LDADD = $(test_ldadd)
