libgraphwalker_a_SOURCES += src/mcp/runs/elements.c \
  src/mcp/runs/executions.c src/mcp/runs/runs.h src/mcp/runs/source.c \
  src/mcp/runs/status.c src/mcp/runs/steps.c
