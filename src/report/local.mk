include src/store/history/local.mk

libgraphwalker_a_SOURCES += include/graphwalker/report.h \
  src/report/dot.c src/report/escape.c src/report/escape.h src/report/formats.h \
  src/report/failure_blocks.c src/report/failure_blocks.h \
  src/report/graphviz.c src/report/junit.c src/report/markdown.c src/report/mermaid.c \
  src/report/picture.c src/report/picture.h src/report/report.c src/report/section.c \
  src/report/section.h src/report/shortfalls.c src/report/svg.c src/report/svg.h \
  src/report/wording.c src/report/wording.h \
  include/graphwalker/suite_ticket.h src/report/suite_ticket.c \
  include/graphwalker/walk_json.h src/report/walk_json.c \
  src/report/page/chart.c src/report/page/models.c src/report/page/page.c \
  src/report/page/markup.c src/report/page/page.h src/report/page/tables.c

page_files = src/report/page/report.css src/report/page/report.js
EXTRA_DIST += $(page_files)
nodist_libgraphwalker_a_SOURCES += src/report/page/embedded.c
CLEANFILES += src/report/page/embedded.c

# Each file becomes the string gw_page_<its extension>.
src/report/page/embedded.c: src/report/local.mk $(page_files)
	$(AM_V_GEN)$(MKDIR_P) src/report/page && for file in $(page_files); do \
	  echo "const char gw_page_$${file##*.}[] =" && \
	  $(SED) -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' $(srcdir)/$$file && echo ';' || exit 1; \
	done >$@.new && mv $@.new $@
