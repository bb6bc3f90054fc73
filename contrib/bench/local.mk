# The model families, for the benchmark and for tests: link it before libgraphwalker.a.
check_LIBRARIES += contrib/bench/libfamily.a
contrib_bench_libfamily_a_SOURCES = \
  contrib/bench/family.h contrib/bench/family.c \
  contrib/bench/planting.h contrib/bench/planting.c \
  contrib/bench/tour.h contrib/bench/tour.c

EXTRA_PROGRAMS += contrib/bench/print-model
contrib_bench_print_model_SOURCES = contrib/bench/print_model.c
contrib_bench_print_model_LDADD = contrib/bench/libfamily.a $(LDADD)
