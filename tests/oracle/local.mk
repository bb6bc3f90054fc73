check_PROGRAMS += tests/test-flow
TESTS += tests/test-flow
tests_test_flow_SOURCES = tests/oracle/flow.c tests/oracle/paths.c
tests_test_flow_CPPFLAGS = $(test_cppflags)
tests_test_flow_CFLAGS = $(test_cflags)
tests_test_flow_LDADD = $(test_ldadd)

check_PROGRAMS += tests/test-small-models
TESTS += tests/test-small-models
tests_test_small_models_SOURCES = tests/oracle/small_models.c \
  tests/oracle/judge.h tests/oracle/judge.c tests/oracle/twin.h tests/oracle/twin.c \
  tests/oracle/toy.h tests/oracle/toy_document.c tests/oracle/toy_draw.c \
  tests/oracle/toy_rules.c tests/oracle/toy_search.c
tests_test_small_models_CPPFLAGS = $(test_cppflags)
tests_test_small_models_CFLAGS = $(test_cflags)
tests_test_small_models_LDADD = $(test_ldadd)

check_PROGRAMS += tests/test-planner
TESTS += tests/test-planner
tests_test_planner_SOURCES = tests/oracle/strategies.c tests/oracle/hard_models.c \
  tests/oracle/greedy.c tests/oracle/planning.h tests/oracle/planning.c \
  tests/oracle/drawing.h tests/oracle/drawing.c tests/oracle/fields.c tests/oracle/interference.c \
  tests/oracle/resets.c tests/engine/sketch.h tests/engine/sketch.c
tests_test_planner_CPPFLAGS = $(test_cppflags)
tests_test_planner_CFLAGS = $(test_cflags)
tests_test_planner_LDADD = $(test_ldadd)
check_PROGRAMS += tests/test-tour-lengths
TESTS += tests/test-tour-lengths
tests_test_tour_lengths_SOURCES = tests/oracle/tour_lengths.c
tests_test_tour_lengths_CPPFLAGS = $(test_cppflags) -I$(srcdir)/contrib/bench
tests_test_tour_lengths_CFLAGS = $(test_cflags)
tests_test_tour_lengths_LDADD = contrib/bench/libfamily.a $(test_ldadd)
