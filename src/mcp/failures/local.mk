libgraphwalker_a_SOURCES += src/mcp/failures/tools.c src/mcp/failures/tools.h
