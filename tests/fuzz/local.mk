check_LIBRARIES += tests/libfuzz.a
tests_libfuzz_a_SOURCES = tests/fuzz/fuzz.h tests/fuzz/fuzz.c tests/fuzz/walk.c \
  tests/fuzz/script.c tests/fuzz/generator.c tests/fuzz/label.c tests/fuzz/model.c \
  tests/fuzz/calls.c tests/fuzz/http.c tests/fuzz/reply.c
tests_libfuzz_a_CPPFLAGS = $(test_cppflags)
tests_libfuzz_a_CFLAGS = $(test_cflags)

check_PROGRAMS += tests/test-fuzz
TESTS += tests/test-fuzz
tests_test_fuzz_SOURCES = tests/fuzz/replay.c
tests_test_fuzz_CPPFLAGS = $(test_cppflags)
tests_test_fuzz_CFLAGS = $(test_cflags)
tests_test_fuzz_LDADD = tests/libfuzz.a $(test_ldadd)

# Needs clang, so only `contrib/dev fuzz` builds it.
EXTRA_PROGRAMS += tests/fuzzer
tests_fuzzer_SOURCES = tests/fuzz/main.c tests/fuzz/mutate.h tests/fuzz/mutate.c
tests_fuzzer_CPPFLAGS = $(test_cppflags)
tests_fuzzer_CFLAGS = $(test_cflags)
tests_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzzer_LDADD = tests/libfuzz.a $(LDADD)

EXTRA_DIST += tests/fuzz/campaign tests/fuzz/inputs tests/fuzz/words
