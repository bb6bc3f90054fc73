check_PROGRAMS += tests/test-runs
TESTS += tests/test-runs
tests_test_runs_SOURCES = tests/runs/crashes.c tests/runs/faults.c tests/runs/files.c \
  tests/runs/fixtures.c tests/runs/fixtures.h tests/runs/format.c tests/runs/library.c \
  tests/runs/log.c tests/runs/races.c tests/runs/starting.c tests/runs/stepping.c tests/runs/views.c
tests_test_runs_CPPFLAGS = $(test_cppflags)
tests_test_runs_CFLAGS = $(test_cflags)
tests_test_runs_LDADD = $(test_ldadd)
EXTRA_DIST += tests/runs/format-1.db tests/runs/format-2.db docs/database.md docs/queries.md
