check_PROGRAMS += tests/test-base
TESTS += tests/test-base
tests_test_base_SOURCES = tests/base/base.c
tests_test_base_CPPFLAGS = $(test_cppflags)
tests_test_base_CFLAGS = $(test_cflags)
tests_test_base_LDADD = $(test_ldadd)
