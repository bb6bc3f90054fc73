libgraphwalker_a_SOURCES += src/mcp/suites/tools.h src/mcp/suites/tools.c
