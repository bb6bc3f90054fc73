check_PROGRAMS += tests/test-cli
TESTS += tests/test-cli
tests_test_cli_SOURCES = tests/cli/program.h tests/cli/program.c \
  tests/cli/docs.c tests/cli/files.c tests/cli/models.c tests/cli/offline.c tests/cli/source.c \
  tests/cli/usage.c
tests_test_cli_CPPFLAGS = $(test_cppflags)
tests_test_cli_CFLAGS = $(test_cflags)
tests_test_cli_LDADD = $(test_ldadd)

check_PROGRAMS += tests/test-corpus
TESTS += tests/test-corpus
tests_test_corpus_SOURCES = tests/cli/program.h tests/cli/program.c \
  tests/cli/corpus.c tests/cli/corpus_facts.c
tests_test_corpus_CPPFLAGS = $(test_cppflags)
tests_test_corpus_CFLAGS = $(test_cflags)
tests_test_corpus_LDADD = $(test_ldadd)

EXTRA_DIST += tests/peers/run tests/peers/altwalker.test.js tests/peers/referee.js \
  tests/peers/online.test.js tests/peers/walks.test.js
