check_PROGRAMS += tests/test-mcp
TESTS += tests/test-mcp
tests_test_mcp_SOURCES = \
  tests/mcp/advice.c tests/mcp/files.c \
  tests/mcp/hosts.c tests/mcp/lines.c tests/mcp/long_calls.c tests/mcp/process.c tests/mcp/protocol.c tests/mcp/tools.c
EXTRA_DIST += tests/mcp/reported
tests_test_mcp_CPPFLAGS = $(test_cppflags)
tests_test_mcp_CFLAGS = $(test_cflags)
tests_test_mcp_LDADD = $(test_ldadd)
