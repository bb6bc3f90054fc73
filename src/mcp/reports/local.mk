libgraphwalker_a_SOURCES += src/mcp/reports/tools.c src/mcp/reports/tools.h
