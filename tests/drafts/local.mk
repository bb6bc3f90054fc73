EXTRA_DIST += docs/drafts.md

check_PROGRAMS += tests/test-drafts
TESTS += tests/test-drafts
tests_test_drafts_SOURCES = tests/drafts/fixture.h tests/drafts/fixture.c tests/drafts/batches.c \
  tests/drafts/data.c tests/drafts/documents.c tests/drafts/edits.c tests/drafts/expiry.c tests/drafts/files.c \
  tests/drafts/format.c tests/drafts/history.c tests/drafts/manual.c tests/drafts/random_edits.c
tests_test_drafts_CPPFLAGS = $(test_cppflags)
tests_test_drafts_CFLAGS = $(test_cflags)
tests_test_drafts_LDADD = $(test_ldadd)
