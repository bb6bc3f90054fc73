bin_PROGRAMS += graphwalker
graphwalker_SOURCES = src/cli/main.c \
  src/cli/adapters.h src/cli/adapters.c \
  src/cli/command.h \
  src/cli/console.h src/cli/console.c \
  src/cli/models.h src/cli/models.c \
  src/cli/requests.h src/cli/requests.c \
  src/cli/report_file.h src/cli/report_file.c \
  src/cli/run_summary.h src/cli/run_summary.c \
  src/cli/signals.h src/cli/signals.c \
  src/cli/walking.h src/cli/walking.c \
  src/cli/check.c src/cli/convert.c src/cli/lists.c src/cli/offline.c \
  src/cli/online.c src/cli/prune.c \
  src/cli/report.c src/cli/run.c src/cli/source.c src/cli/suite.c \
  src/cli/watch.c src/cli/verify.c

# The program that was built but not installed finds the adapters beside itself.
BUILT_SOURCES += adapters
CLEANFILES += adapters
adapters:
	$(AM_V_GEN)rm -f $@ && $(LN_S) $(abs_srcdir)/contrib/adapters $@

# AltWalker looks for the program under this name.
gw_link = $(DESTDIR)$(bindir)/`echo gw | $(SED) '$(transform)'`
install-exec-hook:
	rm -f "$(gw_link)"
	$(LN_S) "`echo graphwalker | $(SED) '$(transform)'`" "$(gw_link)"
uninstall-hook:
	rm -f "$(gw_link)"

examplemodelsdir = $(docdir)/examples/models
dist_examplemodels_DATA = contrib/examples/models/cart.graphml \
  contrib/examples/models/login.json contrib/examples/models/profile.json \
  contrib/examples/models/signup.json
