check_PROGRAMS += tests/test-install
TESTS += tests/test-install
tests_test_install_SOURCES = tests/cli/program.h tests/cli/program.c \
  tests/install/completion.c tests/install/man_pages.c
tests_test_install_CPPFLAGS = $(test_cppflags)
tests_test_install_CFLAGS = $(test_cflags)
tests_test_install_LDADD = $(test_ldadd)
