libgraphwalker_a_SOURCES += src/mcp/drafts/tools.h src/mcp/drafts/arguments.h \
  src/mcp/drafts/arguments.c src/mcp/drafts/documents.c src/mcp/drafts/edits.c \
  src/mcp/drafts/history.c src/mcp/drafts/verification.h src/mcp/drafts/verification.c
