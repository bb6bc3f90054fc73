check_PROGRAMS += tests/test-limits tests/starved-mcp
TESTS += tests/test-limits
tests_test_limits_SOURCES = tests/limits/allocation.c tests/limits/refusals.c tests/limits/soak.c
tests_test_limits_CPPFLAGS = $(test_cppflags)
tests_test_limits_CFLAGS = $(test_cflags)
tests_test_limits_LDADD = $(test_ldadd)

tests_starved_mcp_SOURCES = tests/limits/starve.h tests/limits/starve.c
tests_starved_mcp_CPPFLAGS = $(test_cppflags)
tests_starved_mcp_CFLAGS = $(test_cflags)
tests_starved_mcp_LDADD = $(graphwalker_mcp_OBJECTS) $(LDADD)
EXTRA_tests_starved_mcp_DEPENDENCIES = $(graphwalker_mcp_OBJECTS) libgraphwalker.a
