check_PROGRAMS += tests/test-script
TESTS += tests/test-script
tests_test_script_SOURCES = tests/script/scripts.h tests/script/scripts.c \
  tests/script/language.c tests/script/data.c tests/script/facts.c tests/script/soundness.c \
  tests/script/dialects.c tests/script/mutants.c tests/script/sharing.c
tests_test_script_CPPFLAGS = $(test_cppflags)
tests_test_script_CFLAGS = $(test_cflags)
tests_test_script_LDADD = $(test_ldadd)

# For tests/dialects, which compares what it prints with Node and with GraphWalker.
check_PROGRAMS += tests/run-scripts
tests_run_scripts_SOURCES = tests/script/run_scripts.c

EXTRA_DIST += tests/script/language.txt tests/script/javascript.txt docs/scripts.md \
  tests/dialects/run tests/dialects/compare.js tests/dialects/everyday.txt \
  tests/dialects/grammar.js tests/dialects/javascript.js tests/dialects/rhai.js
