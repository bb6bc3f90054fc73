# The model families, for the benchmark and for tests: link it before libgraphwalker.a.
check_LIBRARIES += contrib/bench/libfamily.a
contrib_bench_libfamily_a_SOURCES = \
  contrib/bench/family.h contrib/bench/family.c \
  contrib/bench/planting.h contrib/bench/planting.c \
  contrib/bench/tour.h contrib/bench/tour.c

EXTRA_PROGRAMS += contrib/bench/print-model
contrib_bench_print_model_SOURCES = contrib/bench/print_model.c
contrib_bench_print_model_LDADD = contrib/bench/libfamily.a $(LDADD)

EXTRA_PROGRAMS += contrib/bench/floor
contrib_bench_floor_SOURCES = contrib/bench/floor.c contrib/bench/clock.h contrib/bench/clock.c

EXTRA_PROGRAMS += contrib/bench/rest-client
contrib_bench_rest_client_SOURCES = contrib/bench/clients/rest_client.c \
  contrib/bench/clock.h contrib/bench/clock.c

EXTRA_PROGRAMS += contrib/bench/bench
contrib_bench_bench_SOURCES = contrib/bench/clock.h contrib/bench/clock.c \
  contrib/bench/driver/bench.h contrib/bench/driver/main.c \
  contrib/bench/driver/figures.c contrib/bench/driver/inputs.c \
  contrib/bench/driver/server.h contrib/bench/driver/server.c contrib/bench/driver/drafts.c \
  contrib/bench/driver/program.h contrib/bench/driver/program.c \
  contrib/bench/driver/operations.h contrib/bench/driver/operations.c \
  contrib/bench/driver/commands.c contrib/bench/driver/footprint.c contrib/bench/driver/steps.c \
  contrib/bench/driver/growth.c contrib/bench/driver/tools.c contrib/bench/driver/lengths.c contrib/bench/driver/walks.c
contrib_bench_bench_LDADD = contrib/bench/libfamily.a $(LDADD)

EXTRA_DIST += contrib/bench/run contrib/bench/main.js contrib/stdio-server.js \
  contrib/bench/clients contrib/bench/common contrib/bench/planning contrib/bench/faults contrib/bench/verifying
