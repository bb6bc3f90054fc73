include src/store/history/local.mk

libgraphwalker_a_SOURCES += include/graphwalker/report.h \
  src/report/dot.c src/report/escape.c src/report/escape.h src/report/formats.h \
  src/report/walks.c src/report/walks.h \
  src/report/graphviz.c src/report/junit.c src/report/live.c \
  src/report/markdown.c src/report/mermaid.c \
  src/report/picture.c src/report/picture.h src/report/report.c src/report/section.c \
  src/report/section.h src/report/shortfalls.c src/report/svg.c src/report/svg.h \
  src/report/wording.c src/report/wording.h \
  include/graphwalker/suite_ticket.h src/report/suite_ticket.c \
  include/graphwalker/walk_json.h src/report/walk_json.c \
  src/report/page/banner.c src/report/page/steps.c \
  src/report/page/chart.c src/report/page/models.c src/report/page/page.c \
  src/report/page/markup.c src/report/page/page.h src/report/page/tables.c

# Each script comes after those that it imports.
page_scripts = src/report/page/script/dom.js src/report/page/script/camera.js \
  src/report/page/script/gestures.js src/report/page/script/viewer.js \
  src/report/page/script/choice.js src/report/page/script/search.js \
  src/report/page/script/live.js src/report/page/script/main.js
page_style = src/report/page/report.css
EXTRA_DIST += $(page_scripts) $(page_style)
nodist_libgraphwalker_a_SOURCES += src/report/page/embedded.c
CLEANFILES += src/report/page/embedded.c

# Without their imports, the scripts are one module.
page_as_string = $(SED) -e '/^import /d' -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/'
src/report/page/embedded.c: src/report/local.mk $(page_scripts) $(page_style)
	$(AM_V_GEN)$(MKDIR_P) src/report/page && (cd $(srcdir) && \
	  echo 'const char gw_page_css[] =' && $(page_as_string) $(page_style) && echo ';' && \
	  echo 'const char gw_page_js[] =' && $(page_as_string) $(page_scripts) && echo ';') \
	  >$@.new && mv $@.new $@
