check_PROGRAMS += tests/test-failures
TESTS += tests/test-failures
tests_test_failures_SOURCES = tests/failures/planted.c tests/failures/rig.c tests/failures/rig.h \
  tests/failures/engine.c tests/failures/minimal.c tests/failures/tool.c \
  tests/failures/blame.c tests/failures/cases.c tests/failures/ring.c tests/failures/ring.h
tests_test_failures_CPPFLAGS = $(test_cppflags)
tests_test_failures_CFLAGS = $(test_cflags)
tests_test_failures_LDADD = $(test_ldadd)
EXTRA_DIST += tests/failures/format-1.db tests/failures/run tests/failures/shop.test.js
