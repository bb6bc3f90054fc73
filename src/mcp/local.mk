libgraphwalker_a_SOURCES += \
  src/mcp/tool.h src/mcp/arguments.c src/mcp/page.c \
  src/mcp/dispatch.h src/mcp/delivery.c src/mcp/delivery.h src/mcp/dispatch.c \
  src/mcp/inbox.h src/mcp/inbox.c \
  src/mcp/lines.h src/mcp/lines.c \
  src/mcp/outline.h src/mcp/outline.c \
  src/mcp/protocol.h src/mcp/protocol.c \
  src/mcp/registry.h src/mcp/registry.c \
  src/mcp/rows.h src/mcp/rows.c \
  src/mcp/schema.h src/mcp/schema.c \
  src/mcp/serve.h src/mcp/serve.c

bin_PROGRAMS += graphwalker-mcp
graphwalker_mcp_SOURCES = src/mcp/main.c
