libgraphwalker_a_SOURCES += \
  src/mcp/tool.h src/mcp/arguments.c src/mcp/page.c \
  src/mcp/dispatch.h src/mcp/delivery.c src/mcp/delivery.h src/mcp/dispatch.c \
  src/mcp/conversion.h src/mcp/conversion.c \
  src/mcp/glossary.h src/mcp/glossary.c \
  src/mcp/files.h src/mcp/files.c \
  src/mcp/manual.h src/mcp/manual.c \
  src/mcp/inbox.h src/mcp/inbox.c \
  src/mcp/lines.h src/mcp/lines.c \
  src/mcp/outline.h src/mcp/outline.c \
  src/mcp/protocol.h src/mcp/protocol.c \
  src/mcp/registry.h src/mcp/registry.c \
  src/mcp/rows.h src/mcp/rows.c \
  src/mcp/schema.h src/mcp/schema.c \
  src/mcp/serve.h src/mcp/serve.c

manual_pages = docs/model-format.md docs/data.md docs/scripts.md docs/generators.md \
  docs/coverage.md docs/failures.md docs/suites.md docs/verifying.md
nodist_libgraphwalker_a_SOURCES += src/mcp/embedded.c
CLEANFILES += src/mcp/embedded.c

src/mcp/embedded.c: src/mcp/local.mk $(manual_pages)
	$(AM_V_GEN)$(MKDIR_P) src/mcp && { echo '#include "mcp/manual.h"' && \
	  echo 'const gw_manual_page gw_manual_pages[] = {' && for file in $(manual_pages); do \
	    echo "{\"$${file##*/}\"," && \
	    $(SED) -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' $(srcdir)/$$file && echo '},' || exit 1; \
	  done && echo '{0}};'; } >$@.new && mv $@.new $@

bin_PROGRAMS += graphwalker-mcp
graphwalker_mcp_SOURCES = src/mcp/main.c
