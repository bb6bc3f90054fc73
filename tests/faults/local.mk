check_PROGRAMS += tests/test-faults
TESTS += tests/test-faults
tests_test_faults_SOURCES = tests/engine/sketch.h tests/engine/sketch.c \
  tests/faults/machine.h tests/faults/machine.c tests/faults/brute_force.c \
  tests/faults/coverage.c tests/faults/exploring.c tests/faults/resuming.c
tests_test_faults_CPPFLAGS = $(test_cppflags)
tests_test_faults_CFLAGS = $(test_cflags)
tests_test_faults_LDADD = $(test_ldadd)
EXTRA_DIST += tests/faults/room-bookings.json
