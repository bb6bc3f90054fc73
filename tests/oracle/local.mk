check_PROGRAMS += tests/test-flow
TESTS += tests/test-flow
tests_test_flow_SOURCES = tests/oracle/flow.c
tests_test_flow_CPPFLAGS = $(test_cppflags)
tests_test_flow_CFLAGS = $(test_cflags)
tests_test_flow_LDADD = $(test_ldadd)
