check_PROGRAMS += tests/test-verdicts
TESTS += tests/test-verdicts
tests_test_verdicts_SOURCES = tests/verdicts/batches.c tests/verdicts/blame.c tests/verdicts/delivery.c \
  tests/verdicts/fixture.c tests/verdicts/fixture.h tests/verdicts/honest_client.c \
  tests/verdicts/outcomes.c tests/verdicts/queries.c tests/verdicts/upgrade.c \
  tests/runs/fixtures.c tests/runs/fixtures.h tests/cli/program.c tests/cli/program.h
tests_test_verdicts_CPPFLAGS = $(test_cppflags)
tests_test_verdicts_CFLAGS = $(test_cflags)
tests_test_verdicts_LDADD = $(test_ldadd)
EXTRA_DIST += tests/verdicts/format-1.db tests/cases/no-requirements.json
