libgraphwalker_a_SOURCES += src/mcp/tool.h
